package render

import (
	"cmp"
	"slices"
	"strings"

	"github.com/targum-mt/targum/internal/model/feature"
	"github.com/targum-mt/targum/internal/text/markup"
)

// Tag returns the translations of a run's plain text with its tags put back by their alignments, and
// those of its insets within the tags. If it keeps the alignments, they are then of the run's own piece.
// It leaves out the unsound ones, but if the best is one it returns that alone.
func Tag(
	run *markup.Run, list []Translation, insets [][]Translation, keepAlignment bool,
) (_ []Translation, sound bool) {
	var tagged []Translation
	for rank := range max(len(list), longest(insets)) {
		t, sound := tag(run, atRank(list, rank), insets, rank, keepAlignment)
		switch {
		case sound:
			tagged = append(tagged, t)
		case rank == 0:
			return []Translation{t}, false
		}
	}
	return tagged, true
}

func tag(
	run *markup.Run, plain Translation, insets [][]Translation, rank int, keepAlignment bool,
) (t Translation, sound bool) {
	texts := make([]string, len(insets))
	for i, inset := range insets {
		texts[i] = atRank(inset, rank).Text
	}
	rendering := run.Render(plain.Text, plain.Alignment.Words, plain.Alignment.Phrases, texts)
	t.Text = rendering.Text
	if plain.Features != nil {
		t.Features = make(feature.Vector, len(plain.Features))
	}
	if keepAlignment {
		t.Alignment = new(Alignment)
	}
	t.include(plain, rank, 0, 0)
	t.Alignment.move(run.Source, rendering.Target)
	for i, inset := range insets {
		t.include(atRank(inset, rank), rank, run.Insets[i].Start, rendering.Insets[i])
	}
	if keepAlignment && len(insets) > 0 {
		t.Alignment.sortByTarget()
	}
	return t, rendering.IsSound()
}

// Assemble makes translations of a document from those of its pieces, of which the copied ones have none.
// The n-th takes the n-th of each piece, or its last.
func Assemble(pieces []markup.Piece, lists [][]Translation, features feature.List, o Options) []Translation {
	documents := make([]Translation, longest(lists))
	for rank := range documents {
		whole := &documents[rank]
		if o.Features || o.Explanation {
			whole.Features = make(feature.Vector, features.Values())
		}
		if o.Alignment {
			whole.Alignment = new(Alignment)
		}
		assemble(whole, pieces, lists, rank)
	}
	return documents
}

func assemble(whole *Translation, pieces []markup.Piece, lists [][]Translation, rank int) {
	var text strings.Builder
	read := 0
	for i, piece := range pieces {
		part := Translation{Text: piece.Raw}
		if lists[i] != nil {
			part = atRank(lists[i], rank)
		}
		whole.include(part, rank, read, text.Len())
		text.WriteString(part.Text)
		read += len(piece.Raw)
	}
	whole.Text = text.String()
}

// longest returns the length of the longest list, and at least 1.
func longest(lists [][]Translation) int {
	length := 1
	for _, list := range lists {
		length = max(length, len(list))
	}
	return length
}

// atRank returns the translation of a rank, or else the last.
func atRank(list []Translation, rank int) Translation { return list[min(rank, len(list)-1)] }

// include adds to t, of a rank in its list, all but the text of a part that starts at these offsets.
func (t *Translation) include(part Translation, rank, source, target int) {
	t.Score += part.Score
	for f, value := range part.Features {
		t.Features[f] += value
	}
	if t.Alignment != nil && part.Alignment != nil {
		t.Alignment.add(part.Alignment, source, target)
	}
	if part.Tree != "" {
		t.Tree = strings.TrimPrefix(t.Tree+" "+part.Tree, " ")
	}
	if rank == 0 {
		t.Explanation += part.Explanation
		t.Hypergraph = t.Hypergraph.followedBy(part.Hypergraph)
	}
}

func (a *Alignment) sortByTarget() {
	for _, links := range [...][]Link{a.Phrases, a.Words} {
		slices.SortStableFunc(links, func(x, y Link) int { return x.Target.Start - y.Target.Start })
	}
}

// followedBy returns the graph of two texts, and uses up both. Either may be nil.
func (g *Hypergraph) followedBy(next *Hypergraph) *Hypergraph {
	if g == nil || g.Nodes == 0 {
		return cmp.Or(next, g)
	}
	if next == nil || next.Nodes == 0 {
		return g
	}
	first, tokens := g.Nodes, int32(len(g.Tokens))
	for _, e := range next.Edges {
		e.Head += first
		for i := range e.Tails {
			e.Tails[i] += first
		}
		if e.Rule != "" {
			e.Span = [2]int32{e.Span[0] + tokens, e.Span[1] + tokens}
		}
		g.Edges = append(g.Edges, e)
	}
	goal := first + next.Nodes
	g.Edges = append(g.Edges, Hyperedge{Head: goal, Tails: []int{first - 1, goal - 1}})
	g.Tokens, g.Nodes = append(g.Tokens, next.Tokens...), goal+1
	return g
}
