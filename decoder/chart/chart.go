// Package chart searches with rules that have gaps: a hierarchical grammar
// (Chiang 2007), or fragments of the input's tree (Liu et al. 2006, Eisner 2003).
//
// It works in two passes. The first only matches rules, by CKY or against the
// tree, into a graph whose nodes are spans and whose edges are source sides.
// Its best inside and outside scores, without the language model's context, say
// how much each node matters. The second is cube pruning over that graph, bottom
// up: an edge's rules and the items at its tails span a cube, and a node takes
// the cells above a threshold, in a beam that is the narrower the less it matters.
package chart

import (
	"github.com/targum-mt/targum/decoder/feature"
	"github.com/targum-mt/targum/decoder/forest"
	"github.com/targum-mt/targum/decoder/search"
	"github.com/targum-mt/targum/internal/reuse"
	"github.com/targum-mt/targum/internal/tree"
	"github.com/targum-mt/targum/lm"
	"github.com/targum-mt/targum/store/rules"
	"github.com/targum-mt/targum/store/vocab"
)

// A Model is all that search reads.
type Model struct {
	search.Model
	// MaxSpan is the most words that a hierarchical rule may cover. Glue covers more.
	MaxSpan int
	// SourceWords is the size of the source vocabulary, after which the labels are numbered.
	SourceWords int
}

// MaxWords is the longest input.
const MaxWords = 256

// A Search is one worker's scratch. Once warm, it allocates nothing.
type Search struct {
	search.Result

	model        *Model
	effort       effort
	alternatives bool
	lmWeight     float32
	words        []search.Word
	constraints  constraints

	nodes   []node // tails before heads
	edges   []edge
	groups  []group
	slots   []int32 // the groups, hashed by their trie node
	options []option
	parts   []part
	maker   search.Maker
	glue    int32 // the group that joins two gaps in order
	cky     cky
	matcher matcher

	joiner     lm.Joiner
	cells      []cell
	candidates []candidate
	fresh      []item // the current node's
	ranking    []uint64
	items      []item
	arcs       []arc
	states     []int32 // fresh, hashed by state
	gaps       []feature.Span
	symbols    []uint32
}

// A node is a span, or a constituent of the input.
type node struct {
	start, end      int32
	label           uint32
	edges, items    stretch
	inside, outside float32 // the best estimates of it, and of all around it
}

// A stretch is a part of one of the Search's slices.
type stretch struct{ from, to int32 }

// An edge is a source side that matches a node, with the node at each of its gaps.
type edge struct {
	estimate float32 // of its best rule, with the inside of its tails
	group    int32
	tails    [rules.MaxGaps]uint16
	gaps     uint8
}

// Reset starts a new forest. With alternatives it will hold every derivation
// that search finds, and otherwise only the best.
func (s *Search) Reset(m *Model, popLimit int, alternatives bool) {
	s.model, s.effort, s.alternatives, s.lmWeight = m, effortFor(popLimit, m.Weights), alternatives, m.LMWeight()
	s.Forest.Reset()
	s.maker.Reset()
	s.Steps, s.gaps = s.Steps[:0], s.gaps[:0]
}

// Run translates from 1 to MaxWords words and returns the goal of their forest. If
// syntax is nil, rules match any span. The positions in its steps count from offset.
func (s *Search) Run(words []search.Word, syntax tree.Tree, offset int) forest.Node {
	s.words = words
	s.constraints.load(words)
	s.joiner.Reset(s.model.LM)
	s.nodes, s.edges, s.groups, s.options, s.parts, s.items, s.arcs = s.nodes[:0], s.edges[:0], s.groups[:0], s.options[:0], s.parts[:0], s.items[:0], s.arcs[:0]
	s.slots = reuse.Zeros(s.slots, firstSlots)
	s.glue = s.made(s.maker.Make(&s.model.Model, glueTarget, feature.FromGlue, s.model.Weights[feature.Glue]))
	if syntax == nil {
		s.parse()
	} else {
		s.match(syntax)
	}
	s.estimateOutside()
	for n := range s.nodes {
		s.fill(&s.nodes[n])
	}
	s.Counts.Add(search.Counts{Words: len(words), Options: len(s.options), Hypotheses: len(s.items), Probes: s.joiner.Probes})
	s.joiner.Probes = 0
	goal := &s.nodes[len(s.nodes)-1]
	return s.emit(goal, goal.items.from, int32(offset))
}

// The targets of the rules that every grammar has. As in Moses, the sentence's markers count as words.
var (
	glueTarget     = []uint32{rules.Gap(0, 0), rules.Gap(1, 0)}
	beginTarget    = []uint32{vocab.Begin}
	endTarget      = []uint32{rules.Gap(0, 0), vocab.End}
	sentenceTarget = []uint32{vocab.Begin, rules.Gap(0, 0), vocab.End}
)

// join makes an edge of a group that needs no check.
func (s *Search) join(group int32, tails ...uint16) edge {
	e := edge{estimate: s.groups[group].best, group: group, gaps: uint8(len(tails))}
	for k, tail := range tails {
		e.tails[k], e.estimate = tail, e.estimate+s.nodes[tail].inside
	}
	return e
}

func (s *Search) marker(target []uint32, tails ...uint16) edge {
	return s.join(s.made(s.maker.Make(&s.model.Model, target, feature.FromMarker, 0)), tails...)
}

// addNode makes a node of one or more edges, less those that its beam could not hold.
func (s *Search) addNode(start, end int, label uint32, edges ...edge) uint16 {
	n := node{start: int32(start), end: int32(end), label: label, inside: search.Hopeless, outside: search.Hopeless}
	for i := range edges {
		n.inside = max(n.inside, edges[i].estimate)
	}
	n.edges.from = int32(len(s.edges))
	for i := range edges {
		if edges[i].estimate >= n.inside-s.effort.edges {
			s.edges = append(s.edges, edges[i])
		}
	}
	n.edges.to = int32(len(s.edges))
	s.nodes = append(s.nodes, n)
	return uint16(len(s.nodes) - 1)
}

// estimateOutside works down from the goal, which is the last node.
func (s *Search) estimateOutside() {
	s.nodes[len(s.nodes)-1].outside = 0
	for i := len(s.nodes) - 1; i >= 0; i-- {
		n := &s.nodes[i]
		if s.share(n) <= 0 {
			continue
		}
		for _, e := range s.edges[n.edges.from:n.edges.to] {
			for _, id := range e.tails[:e.gaps] {
				tail := &s.nodes[id]
				tail.outside = max(tail.outside, n.outside+e.estimate-tail.inside)
			}
		}
	}
}
