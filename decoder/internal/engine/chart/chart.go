// Package chart searches with rules that have gaps: a hierarchical grammar
// (Chiang 2007), or fragments of the input's tree (Liu et al. 2006, Eisner 2003).
//
// It works in two passes. The first only matches rules, by CKY or against the
// tree, into a graph whose nodes are spans and whose edges are source sides.
// Its best inside and outside scores, without the language model's context, say
// how much each node matters. The second is cube pruning over that graph, bottom
// up: an edge's rules and the items at its tails span a cube, and a node takes
// the cells above a threshold, in a beam that is narrower for nodes that matter less.
package chart

import (
	"github.com/targum-mt/targum/decoder/internal/engine"
	"github.com/targum-mt/targum/decoder/internal/source"
	"github.com/targum-mt/targum/internal/kernel/reuse"
	"github.com/targum-mt/targum/internal/model"
	"github.com/targum-mt/targum/internal/model/feature"
	"github.com/targum-mt/targum/lm"
	"github.com/targum-mt/targum/store/rules"
	"github.com/targum-mt/targum/store/vocab"
)

// An Engine searches with a model's rules, which may have gaps.
type Engine struct {
	engine.Model
	Constants Constants // a search copies them when it is made

	maxSpan     int // the most words that a hierarchical rule may cover. Glue covers more
	sourceWords int // the size of the source vocabulary, after which the labels are numbered
	abilities   engine.Abilities
}

// New returns the engine for a hierarchical model, or for one of trees.
func New(p *model.Parts) *Engine {
	e := &Engine{
		Model:       engine.NewModel(p),
		Constants:   fitted,
		maxSpan:     p.MaxSpan,
		sourceWords: p.SourceWords.Len(),
		abilities:   engine.OfRules,
	}
	if p.Kind == model.TreeToTree {
		e.abilities |= engine.TargetTrees
	}
	return e
}

// Abilities are those of every search over rules, and target trees if the rules have them.
func (e *Engine) Abilities(engine.Options) engine.Abilities { return e.abilities }

// MaxWords keeps the number of nodes within 16 bits.
func (*Engine) MaxWords() int { return model.MaxWords }

// NewSearch returns scratch that, once warm, allocates nothing.
func (e *Engine) NewSearch() engine.Search {
	s := &search{engine: e, grammar: e.NewGrammar()}
	s.lmWeight = e.LMWeight(0)
	s.mismatchWeight = e.Features.Weight(feature.Mismatch, 0)
	s.recoveryWeight = s.lmWeight * e.Constants.Recovery
	s.Nested = true
	return s
}

// A search is one worker's scratch.
type search struct {
	engine.Result

	engine                   *Engine
	lmWeight, mismatchWeight float32
	recoveryWeight           float32 // of the backoffs at the end of an item or rule

	effort       effort
	allowance    engine.Allowance // of cells
	maxEdges     int              // of a node
	alternatives bool
	words        []source.Word
	guard        *source.Guard
	constraints  constraints
	grammar      engine.Grammar
	table        *engine.Table // the one that is being matched

	nodes   []node // tails before heads
	edges   []edge
	groups  []group
	slots   []int32 // the groups, hashed by their trie node
	options []option
	parts   []part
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
	inside, outside float32 // the best estimates for its own words, and for the rest of the sentence
}

// A stretch is a part of one of the search's slices.
type stretch struct{ from, to int32 }

// An edge is a source side that matches a node, with the node at each of its gaps.
type edge struct {
	estimate float32 // of its best rule, with the inside of its tails
	group    int32
	tails    [rules.MaxGaps]uint16
	gaps     uint8
}

// edgeCost is the bytes that an edge takes up. cellCost is those of a cell, on average,
// in the items and the forest that come of it.
const edgeCost, cellCost = 100, 300

// Run matches the rules against the sentence's tree or, if it has none, against every span.
func (s *search) Run(sentence source.Sentence, o *engine.Options) *engine.Result {
	s.start(sentence, o)
	if sentence.Tree == nil {
		s.parse()
	} else {
		s.match(sentence.Tree)
	}
	s.allowance = engine.NewAllowance(o, cellCost, s.estimateOutside())
	for n := range s.nodes {
		s.fill(&s.nodes[n])
	}
	s.Counts.Options = len(s.options)
	s.Counts.Hypotheses = len(s.items)
	s.Counts.Probes = s.joiner.Probes
	goal := s.goal()
	s.Goal = s.emit(goal, goal.items.from, int32(sentence.From))
	return &s.Result
}

// goal is the node of the whole sentence.
func (s *search) goal() *node { return &s.nodes[len(s.nodes)-1] }

func (s *search) start(sentence source.Sentence, o *engine.Options) {
	s.Reset()
	s.guard = &sentence.Guard
	s.words, s.alternatives = sentence.Own(), o.Alternatives
	popLimit := o.PopLimit
	if sentence.Tree != nil && popLimit < engine.Exhaustive {
		popLimit = popLimit/4 + 1 // a tree has two nodes a word, and nearly all of them get a whole beam
	}
	s.effort = s.engine.effortFor(popLimit)
	spans := len(s.words) * max(1, min(s.engine.maxSpan, len(s.words)))
	edges := engine.NewAllowance(o, edgeCost, float32(spans))
	s.maxEdges = edges.Next(1)
	s.constraints.load(s.words)
	s.grammar.Load(sentence)
	s.joiner.Reset(s.engine.LMs[0].Model)
	s.joiner.Probes = 0
	s.nodes, s.edges, s.groups, s.options = s.nodes[:0], s.edges[:0], s.groups[:0], s.options[:0]
	s.parts, s.items, s.arcs, s.gaps = s.parts[:0], s.items[:0], s.arcs[:0], s.gaps[:0]
	s.slots = reuse.Zeros(s.slots, firstSlots)
	s.glue = s.made(s.grammar.Make(glueTarget, feature.FromGlue))
}

// The targets of the rules that every grammar has. As in Moses, the sentence's markers count as words.
var (
	glueTarget     = []uint32{rules.Gap(0, 0), rules.Gap(1, 0)}
	beginTarget    = []uint32{vocab.Begin}
	endTarget      = []uint32{rules.Gap(0, 0), vocab.End}
	sentenceTarget = []uint32{vocab.Begin, rules.Gap(0, 0), vocab.End}
)

// join makes an edge from a group and its tails, without checking the constraints.
func (s *search) join(group int32, tails ...uint16) edge {
	e := edge{estimate: s.groups[group].best, group: group, gaps: uint8(len(tails))}
	for k, tail := range tails {
		e.tails[k] = tail
		e.estimate += s.nodes[tail].inside
	}
	return e
}

func (s *search) marker(target []uint32, tails ...uint16) edge {
	return s.join(s.made(s.grammar.Make(target, feature.FromMarker)), tails...)
}

// addNode makes a node of one or more edges, and drops those that fall outside its beam.
func (s *search) addNode(start, end int, label uint32, edges ...edge) uint16 {
	n := node{start: int32(start), end: int32(end), label: label, inside: engine.Hopeless, outside: engine.Hopeless}
	for i := range edges {
		n.inside = max(n.inside, edges[i].estimate)
	}
	n.edges.from = int32(len(s.edges))
	for i := range edges {
		if edges[i].estimate >= n.inside-s.effort.edges {
			s.edges = append(s.edges, edges[i])
		}
	}
	kept := engine.Cut(s.edges[n.edges.from:], s.maxEdges, func(e edge) float32 { return e.estimate })
	n.edges.to = n.edges.from + int32(len(kept))
	s.edges = s.edges[:n.edges.to]
	s.nodes = append(s.nodes, n)
	return uint16(len(s.nodes) - 1)
}

// estimateOutside works down from the goal, which is the last node. It returns the sum of the nodes' shares.
func (s *search) estimateOutside() (shares float32) {
	s.goal().outside = 0
	for i := len(s.nodes) - 1; i >= 0; i-- {
		n := &s.nodes[i]
		if s.share(n) <= 0 {
			continue
		}
		shares += s.share(n)
		for _, e := range s.edges[n.edges.from:n.edges.to] {
			for _, id := range e.tails[:e.gaps] {
				tail := &s.nodes[id]
				tail.outside = max(tail.outside, n.outside+e.estimate-tail.inside)
			}
		}
	}
	return shares
}
