package chart

import (
	"github.com/targum-mt/targum/internal/kernel/reuse"
	"github.com/targum-mt/targum/internal/text/tree"
	"github.com/targum-mt/targum/store/rules"
)

// matcher is the scratch of match.
type matcher struct {
	tree  tree.Tree
	nodes []uint16 // of each constituent
	root  int32    // the constituent being matched
	edges []edge
	edge  edge
}

// match makes a node of each constituent, with the fragments that match there. So that every
// tree translates, a constituent's children can also be glued in order, and a word be copied.
func (s *search) match(syntax tree.Tree) {
	m := &s.matcher
	m.tree, m.nodes = syntax, reuse.Resized(m.nodes, len(syntax))
	for m.root = int32(len(syntax) - 1); m.root >= 0; m.root-- {
		c := &syntax[m.root]
		m.edges, m.edge = m.edges[:0], edge{}
		for i := range s.grammar.Tables {
			s.table = &s.grammar.Tables[i]
			s.descend(place{}, m.root)
		}
		switch first := m.root + 1; {
		case first == c.Next && len(m.edges) == 0:
			m.edges = append(m.edges, s.wordEdge(int(c.Start)))
		case first == c.Next:
		case syntax[first].Next == c.Next: // an only child's translations serve as they are
			child := &s.nodes[m.nodes[first]]
			m.edges = append(m.edges, s.edges[child.edges.from:child.edges.to]...)
		default:
			glued, child := m.nodes[first], syntax[first].Next
			for ; syntax[child].Next < c.Next; child = syntax[child].Next {
				joined := s.join(s.glue, glued, m.nodes[child])
				glued = s.addNode(int(c.Start), int(syntax[child].End), c.Label|tree.Partial, joined)
			}
			m.edges = append(m.edges, s.join(s.glue, glued, m.nodes[child]))
		}
		m.nodes[m.root] = s.addNode(int(c.Start), int(c.End), c.Label, m.edges...)
	}
	s.addNode(0, len(s.words), 0, s.marker(sentenceTarget, m.nodes[0]))
}

// A place is a trie node, and the number of symbols that lead to it.
type place struct {
	rules.Node
	symbols int
}

func (s *search) step(p place, symbol uint32) place {
	table := s.table.Table
	switch {
	case p.symbols == 0:
		return place{table.Root(symbol), 1}
	case p.Extends():
		return place{table.Child(table.Seek(p.Node, p.symbols, symbol), p.symbols), p.symbols + 1}
	}
	return place{symbols: 1}
}

// descend tries a constituent as its words, as a gap, and as the start of more structure.
func (s *search) descend(p place, at int32) {
	m, words := &s.matcher, s.engine.sourceWords
	c := &m.tree[at]
	q := s.step(p, s.words[c.Start].Source)
	for position := c.Start + 1; position < c.End && q.Node != (rules.Node{}); position++ {
		q = s.step(q, s.words[position].Source)
	}
	s.proceed(q, at)
	if k := m.edge.gaps; at != m.root && k < rules.MaxGaps {
		before := m.edge.estimate
		m.edge.tails[k] = m.nodes[at]
		m.edge.gaps++
		m.edge.estimate += s.nodes[m.nodes[at]].inside
		s.proceed(s.step(p, rules.SourceLabelled(words, c.Label)), at)
		m.edge.gaps, m.edge.estimate = k, before
	}
	if at+1 < c.Next {
		q = s.step(p, rules.SourceOpen(words, c.Label))
		if q.Extends() {
			s.descend(q, at+1)
		}
	}
}

// proceed goes on after a constituent: to the end of the fragment, or out to the next constituent.
func (s *search) proceed(p place, done int32) {
	m := &s.matcher
	next, root := m.tree[done].Next, &m.tree[m.root]
	if next == root.Next {
		if p.HasRules() {
			m.edges = s.appendEdge(m.edges, m.edge, p.Node, int(root.Start), int(root.End))
		}
		return
	}
	for depth := m.tree[done].Depth; depth > m.tree[next].Depth; depth-- {
		p = s.step(p, rules.SourceClose)
	}
	if p.Extends() {
		s.descend(p, next)
	}
}
