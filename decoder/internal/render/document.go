package render

import (
	"cmp"
	"slices"
	"strings"

	"github.com/targum-mt/targum/internal/model/feature"
	"github.com/targum-mt/targum/internal/text/markup"
)

// A Part is the translations of some of a document. Those of a piece that is copied are none.
type Part struct {
	List    []Translation
	Unsound bool // one of them has an element without text, or a placeholder out of its turn
}

// at returns the translation of a rank, or else the last.
func (p Part) at(rank int) Translation { return p.List[min(rank, len(p.List)-1)] }

// join returns a part with room for the longest list among parts, and for so many translations at least.
func join(parts []Part, least int) Part {
	var whole Part
	for _, part := range parts {
		least = max(least, len(part.List))
		whole.Unsound = whole.Unsound || part.Unsound
	}
	whole.List = make([]Translation, least)
	return whole
}

// Tag returns the translations of a run's plain text with its tags put back by their alignments, and
// those of its insets within the tags. If it keeps the alignments, they are then of the run's own piece.
func Tag(run *markup.Run, list []Translation, insets []Part, keepAlignment bool) Part {
	tagged := join(insets, len(list))
	for rank := range tagged.List {
		plain := Part{List: list}.at(rank)
		texts := make([]string, len(insets))
		for i, inset := range insets {
			texts[i] = inset.at(rank).Text
		}
		rendering := run.Render(plain.Text, plain.Alignment.Words, plain.Alignment.Phrases, texts)
		tagged.Unsound = tagged.Unsound || !rendering.IsSound()

		t := &tagged.List[rank]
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
			t.include(inset.at(rank), rank, run.Insets[i].Start, rendering.Insets[i])
		}
		if len(insets) > 0 && keepAlignment {
			t.Alignment.sortByTarget()
		}
	}
	return tagged
}

// Assemble makes translations of a document from those of its pieces. The n-th takes the n-th of each, or its last.
func Assemble(pieces []markup.Piece, parts []Part, features feature.List, o Options) Part {
	document := join(parts, 1)
	for rank := range document.List {
		whole := &document.List[rank]
		if o.Features || o.Explanation {
			whole.Features = make(feature.Vector, features.Values())
		}
		if o.Alignment {
			whole.Alignment = new(Alignment)
		}
		var text strings.Builder
		read := 0
		for i, piece := range pieces {
			part := Translation{Text: piece.Raw}
			if parts[i].List != nil {
				part = parts[i].at(rank)
			}
			whole.include(part, rank, read, text.Len())
			text.WriteString(part.Text)
			read += len(piece.Raw)
		}
		whole.Text = text.String()
	}
	return document
}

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
