package chart

import (
	"github.com/targum-mt/targum/decoder/internal/engine/forest"
	"github.com/targum-mt/targum/internal/model/feature"
	"github.com/targum-mt/targum/store/rules"
)

// filler is the item that an arc puts in one of its gaps.
func (s *search) filler(a *arc, gap int) int32 {
	return s.nodes[s.edges[a.edge].tails[gap]].items.from + int32(a.ranks[gap])
}

// emit adds to the forest the derivations of an item of a node, and returns the item's forest node.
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
		s.addEdge(n, &s.arcs[i], offset)
	}
	it.node = s.Forest.AddNode()
	return it.node
}

// addEdge adds an arc of a node to the forest. The items in its gaps must be there already.
func (s *search) addEdge(n *node, a *arc, offset int32) {
	e, o := &s.edges[a.edge], &s.options[a.option]
	from := len(s.gaps)
	for _, tail := range e.tails[:e.gaps] {
		s.gaps = append(s.gaps, s.nodes[tail].span(offset))
	}
	step := feature.Step{
		Span:       n.span(offset),
		Rule:       o.Rule,
		LM:         a.gain,
		Gaps:       s.gaps[from:],
		Label:      n.label,
		Mismatches: uint8(a.mismatches),
	}
	var tails [rules.MaxGaps]forest.Node
	gaps := 0
	s.symbols = s.symbols[:0]
	for _, symbol := range o.Record.Target() {
		if rules.IsGap(symbol) {
			s.symbols = append(s.symbols, forest.Tail)
			tails[gaps] = s.items[s.filler(a, rules.GapOf(symbol))].node
			gaps++
		} else if rules.IsWord(symbol) {
			s.symbols = append(s.symbols, symbol)
		}
	}
	s.Forest.AddEdge(tails[:gaps], o.score+s.cost(a), s.symbols, s.Add(step))
}

func (n *node) span(offset int32) feature.Span {
	return feature.Span{Start: offset + n.start, End: offset + n.end}
}
