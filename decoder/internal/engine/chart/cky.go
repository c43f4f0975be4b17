package chart

import (
	"github.com/targum-mt/targum/internal/kernel/reuse"
	"github.com/targum-mt/targum/internal/model"
	"github.com/targum-mt/targum/store/rules"
)

// cky is the scratch of parse.
type cky struct {
	spans   []int32                    // by start, then length: the span's node, or -1
	pending [model.MaxWords + 1][]edge // the edges from the current start, by their end
	start   int
	last    int // the farthest end that a rule from start may have
	edge    edge
}

func (s *search) spanNode(start, end int) *int32 {
	return &s.cky.spans[start*min(s.engine.maxSpan, len(s.words))+end-start-1]
}

// parse makes a node of each span that a rule matches, and glues them from left to right. It takes the
// starts from right to left, so that a walk through the trie finds all later spans complete (Sennrich 2014).
func (s *search) parse() {
	c, n := &s.cky, len(s.words)
	longest := min(s.engine.maxSpan, n)
	c.spans = reuse.Resized(c.spans, n*longest)
	for c.start = n - 1; c.start >= 0; c.start-- {
		c.last, c.edge = min(n, c.start+longest), edge{}
		s.extendFrom(s.words[c.start].Source, c.start+1)
		if len(c.pending[c.start+1]) == 0 {
			c.pending[c.start+1] = append(c.pending[c.start+1], s.wordEdge(c.start))
		}
		for end := c.start + 1; end <= c.last; end++ {
			if len(c.pending[end]) == 0 {
				*s.spanNode(c.start, end) = -1
				continue
			}
			id := s.addNode(c.start, end, 0, c.pending[end]...)
			*s.spanNode(c.start, end) = int32(id)
			c.pending[end] = c.pending[end][:0]
			c.edge = edge{estimate: s.nodes[id].inside, gaps: 1, tails: [rules.MaxGaps]uint16{id}}
			s.extendFrom(rules.SourceGap, end)
		}
	}
	s.gluePrefixes(longest)
}

// gluePrefixes makes a node for each prefix of the sentence, of a shorter prefix and one span, and then the goal.
func (s *search) gluePrefixes(longest int) {
	c, n := &s.cky, len(s.words)
	prefixes := s.addNode(0, 0, 0, s.marker(beginTarget))
	for end := 1; end <= n; end++ {
		edges := c.pending[0][:0]
		for start := max(0, end-longest); start < end; start++ {
			if id := *s.spanNode(start, end); id >= 0 {
				edges = append(edges, s.join(s.glue, prefixes+uint16(start), uint16(id)))
			}
		}
		c.pending[0] = edges
		s.addNode(0, end, 0, edges...)
	}
	s.addNode(0, n, 0, s.marker(endTarget, prefixes+uint16(n)))
}

// extendFrom matches the rules of every table whose first symbol has matched up to a position.
func (s *search) extendFrom(symbol uint32, position int) {
	for i := range s.grammar.Tables {
		s.table = &s.grammar.Tables[i]
		s.extend(s.table.Root(symbol), 1, position)
	}
}

// extend goes on from a trie node of so many symbols, which has matched up to a position with the gaps in c.edge.
func (s *search) extend(at rules.Node, symbols, position int) {
	c, table := &s.cky, s.table.Table
	if at.HasRules() {
		c.pending[position] = s.appendEdge(c.pending[position], c.edge, at, c.start, position)
	}
	if !at.Extends() || position == c.last {
		return
	}
	word := table.Seek(at, symbols, s.words[position].Source)
	gap := table.Seek(at, symbols, rules.SourceGap)
	s.extend(table.Child(word, symbols), symbols+1, position+1)
	at = table.Child(gap, symbols)
	if at == (rules.Node{}) {
		return
	}
	k, before := c.edge.gaps, c.edge.estimate
	c.edge.gaps++
	for end := position + 1; end <= c.last; end++ {
		if id := *s.spanNode(position, end); id >= 0 {
			c.edge.tails[k] = uint16(id)
			c.edge.estimate = before + s.nodes[id].inside
			s.extend(at, symbols+1, end)
		}
	}
	c.edge.gaps, c.edge.estimate = k, before
}
