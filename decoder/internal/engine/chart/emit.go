package chart

import (
	"github.com/targum-mt/targum/decoder/internal/engine/forest"
	"github.com/targum-mt/targum/internal/model/feature"
	"github.com/targum-mt/targum/store/rules"
)

func (s *search) filler(a *arc, gap int) int32 {
	return s.nodes[s.edges[a.edge].tails[gap]].items.from + int32(a.ranks[gap])
}

// emit adds to the forest what leads to an item of a node, and returns the item's place in it.
func (s *search) emit(n *node, id, offset int32) forest.Node {
	it := &s.items[id]
	if it.node != forest.None {
		return it.node
	}
	for i := it.arcs; i >= 0; i = s.arcs[i].next {
		a := &s.arcs[i]
		e := &s.edges[a.edge]
		for gap, tail := range e.tails[:e.gaps] {
			s.emit(&s.nodes[tail], s.filler(a, gap), offset)
		}
	}
	for i := it.arcs; i >= 0; i = s.arcs[i].next {
		a := &s.arcs[i]
		e, o := &s.edges[a.edge], &s.options[a.option]
		step, from := feature.Step{Rule: o.Rule, LM: a.gain}, len(s.gaps)
		for _, tail := range e.tails[:e.gaps] {
			s.gaps = append(s.gaps, feature.Span{Start: offset + s.nodes[tail].start, End: offset + s.nodes[tail].end})
		}
		step.Span, step.Gaps = feature.Span{Start: offset + n.start, End: offset + n.end}, s.gaps[from:]
		step.Label, step.Mismatches = n.label, uint8(a.mismatches)
		var tails [rules.MaxGaps]forest.Node
		gaps := 0
		s.symbols = s.symbols[:0]
		for _, symbol := range o.Record.Target() {
			if rules.IsGap(symbol) {
				s.symbols, tails[gaps] = append(s.symbols, forest.Tail), s.items[s.filler(a, rules.GapOf(symbol))].node
				gaps++
			} else if rules.IsWord(symbol) {
				s.symbols = append(s.symbols, symbol)
			}
		}
		s.Forest.AddEdge(tails[:gaps], o.score+s.cost(a), s.symbols, s.Add(step))
	}
	it.node = s.Forest.AddNode()
	return it.node
}
