package extract

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/targum-mt/targum/internal/run/parallel"
	"github.com/targum-mt/targum/internal/text/tree"
	"github.com/targum-mt/targum/training/internal/align"
	"github.com/targum-mt/targum/training/internal/corpus"
)

// PartnersFromLinks sets Partners to the frontier: a node's partner is the span that its words link to, if that has
// no link from outside the node, which is to say it misses the node's complement span. The root's is the
// whole sentence. With target trees, it grows over unlinked words to the lowest constituent, if there is one.
func (b *Bitext) PartnersFromLinks() {
	b.Partners = make([][]Span, b.Pairs())
	parallel.For(b.Pairs(), func(s *Sentence, pair int) {
		source, target := b.words(pair)
		s.Load(len(source), len(target), b.Links[pair])
		partners := make([]Span, len(b.Source.Trees[pair]))
		for i := range partners {
			span := spanOf(&b.Source.Trees[pair][i])
			partner := s.Core(span)
			if i == 0 {
				partner = Span{0, uint8(len(target))}
			} else if b.Target.Trees != nil && !partner.empty() {
				partner = lowestOver(b.Target.Trees[pair], partner)
			}
			if !partner.empty() && s.keepsTo(partner, span) {
				partners[i] = partner
			}
		}
		b.Partners[pair] = partners
	})
}

func lowestOver(nodes tree.Tree, span Span) (lowest Span) {
	for i := range nodes {
		if s := spanOf(&nodes[i]); s.covers(span) {
			lowest = s
		}
	}
	return lowest
}

// pairUp gives a source node a partner, unless it has one, or the two would not nest as other pairs do.
func pairUp(nodes tree.Tree, partners []Span, node int, partner Span) bool {
	for i, other := range partners {
		if other.empty() {
			continue
		}
		above := i < node && int32(node) < nodes[i].Next
		below := node < i && int32(i) < nodes[node].Next
		nests := above && other.covers(partner) || below && partner.covers(other)
		apart := !above && !below && !other.meets(partner)
		if i == node || !nests && !apart {
			return false
		}
	}
	partners[node] = partner
	return true
}

// leastAgreement is the share of two nodes' link posteriors that must lie between them.
const leastAgreement = 0.7

// PartnersFromMatrix sets Partners by the posteriors of all links, not only the chosen ones. It
// pairs the nodes that keep the greatest share of their posteriors between them first.
func (b *Bitext) PartnersFromMatrix(aligner *align.Aligner) {
	type candidate struct {
		share   float32
		node    int
		partner Span
	}
	b.Partners = make([][]Span, b.Pairs())
	aligner.EachMatrix(b.Corpus, func(pair int, matrix [][]float32) {
		nodes, all := b.Source.Trees[pair], Pair{spanOf(&b.Source.Trees[pair][0]), spanOf(&b.Target.Trees[pair][0])}
		before := make([][corpus.MaxTokens + 1]float32, len(matrix)+1)
		for s, row := range matrix {
			for t, posterior := range row {
				before[s+1][t+1] = posterior + before[s][t+1] + before[s+1][t] - before[s][t]
			}
		}
		mass := func(s, t Span) float32 {
			return before[s.End][t.End] - before[s.Start][t.End] - before[s.End][t.Start] + before[s.Start][t.Start]
		}
		candidates := []candidate{{2, 0, all.Target}}
		for i := range nodes {
			for j := range b.Target.Trees[pair] {
				s, t := spanOf(&nodes[i]), spanOf(&b.Target.Trees[pair][j])
				const prior = 0.1 // or two nodes with next to no links would agree
				share := mass(s, t) / (mass(s, all.Target) + mass(all.Source, t) - mass(s, t) + prior)
				if share >= leastAgreement {
					candidates = append(candidates, candidate{share, i, t})
				}
			}
		}
		slices.SortStableFunc(candidates, func(x, y candidate) int { return cmp.Compare(y.share, x.share) })
		b.Partners[pair] = make([]Span, len(nodes))
		for _, c := range candidates {
			pairUp(nodes, b.Partners[pair], c.node, c.partner)
		}
	})
}

// PartnersFromFile sets Partners from a line of i-j for each pair as it was given, where i and j count
// the nodes of its two trees in prefix order from 0.
func (b *Bitext) PartnersFromFile(path string) error {
	lines, err := align.ReadNumbered(path, b.Given)
	if err != nil {
		return err
	}
	b.Partners = make([][]Span, b.Pairs())
	for pair, given := range b.Places {
		source, target := b.Source.Trees[pair], b.Target.Trees[pair]
		b.Partners[pair] = make([]Span, len(source))
		for _, l := range lines[given] {
			i, j := numbered(source, l.Source), numbered(target, l.Target)
			if i < 0 || j < 0 {
				return fmt.Errorf("%s:%d: %d-%d names a node that its trees lack", path, given+1, l.Source, l.Target)
			}
			partner := spanOf(&target[j])
			if b.Partners[pair][i] != partner && !pairUp(source, b.Partners[pair], i, partner) {
				return fmt.Errorf("%s:%d: %d-%d crosses or repeats another link", path, given+1, l.Source, l.Target)
			}
		}
	}
	return nil
}

// numbered finds the node with a number, or the next one if that has merged with it or lost its tokens.
func numbered(nodes tree.Tree, number uint16) int {
	return slices.IndexFunc(nodes, func(n tree.Node) bool { return int(n.Number) >= int(number) })
}
