// Package forest is the hypergraph that a search leaves behind, and the lazy
// extraction of its best derivations with distinct yields (algorithm 3 of Huang
// and Chiang 2005, made unique as in Huang, Knight and Joshi 2006).
package forest

import "iter"

// A Node stands for all derivations of one search state.
type Node int32

// None is no node.
const None Node = -1

// Tail stands in a yield, among words, for the yield of the edge's next tail.
const Tail = ^uint32(0)

// MaxTails is the most tails of an edge.
const MaxTails = 6

// NoLabel marks an edge that only joins its tails.
const NoLabel = -1

// A Forest is built bottom-up: the edges into a node, then the node. Its memory is reused after Reset.
type Forest struct {
	// Repeats has Best give every derivation, also one with the yield of a better one.
	Repeats bool

	edges   []edge
	tails   []Node
	symbols []uint32
	nodes   []node
	seen    yieldSet
}

type edge struct {
	tails, arity int32 // where they start, and their number
	score        float32
	label        int32
	from, to     int32 // its yield, in symbols
}

type node struct {
	from, to int32 // its edges

	found    []derivation // best first, with distinct yields
	frontier []derivation // a heap; its top is the one that was last taken
	opened   bool
}

// A derivation is an edge with the rank of the derivation used at each tail.
type derivation struct {
	score float64
	edge  int32
	ranks ranks
	yield yield
}

type ranks [MaxTails]uint16

// Reset empties f.
func (f *Forest) Reset() {
	f.edges, f.tails, f.symbols, f.nodes = f.edges[:0], f.tails[:0], f.symbols[:0], f.nodes[:0]
	f.seen.reset()
}

// AddEdge adds an edge into the node that AddNode will make next. Its yield is
// the symbols of before, then those of after.
func (f *Forest) AddEdge(tails []Node, score float32, label int32, before, after []uint32) {
	from := int32(len(f.symbols))
	f.symbols = append(append(f.symbols, before...), after...)
	f.edges = append(f.edges, edge{int32(len(f.tails)), int32(len(tails)), score, label, from, int32(len(f.symbols))})
	f.tails = append(f.tails, tails...)
}

func (f *Forest) tailsOf(e int32) []Node { return f.tails[f.edges[e].tails:][:f.edges[e].arity] }

// AddNode makes a node from the edges added since the last one; there must be some.
func (f *Forest) AddNode() Node {
	id := len(f.nodes)
	if id == cap(f.nodes) {
		f.nodes = append(f.nodes, node{})
	}
	f.nodes = f.nodes[:id+1]
	n := &f.nodes[id]
	n.from, n.to, n.opened = 0, int32(len(f.edges)), false
	if id > 0 {
		n.from = f.nodes[id-1].to
	}
	best := f.derive(n.from, ranks{})
	for e := n.from + 1; e < n.to; e++ {
		if d := f.derive(e, ranks{}); d.score > best.score {
			best = d
		}
	}
	best.yield = f.yieldOf(&best)
	n.found = append(n.found[:0], best)
	return Node(id)
}

// Concatenate makes a node for the yields of a followed by those of b.
func (f *Forest) Concatenate(a, b Node) Node {
	f.AddEdge([]Node{a, b}, 0, NoLabel, []uint32{Tail, Tail}, nil)
	return f.AddNode()
}

func (f *Forest) derive(e int32, ranks ranks) derivation {
	d := derivation{score: float64(f.edges[e].score), edge: e, ranks: ranks}
	for i, tail := range f.tailsOf(e) {
		d.score += f.nodes[tail].found[ranks[i]].score
	}
	return d
}

// AppendLabels appends the labels of a derivation that Best has found, tails before heads.
func (f *Forest) AppendLabels(labels []int32, n Node, rank int) []int32 {
	d := &f.nodes[n].found[rank]
	e := &f.edges[d.edge]
	for i, tail := range f.tailsOf(d.edge) {
		labels = f.AppendLabels(labels, tail, int(d.ranks[i]))
	}
	if e.label != NoLabel {
		labels = append(labels, e.label)
	}
	return labels
}

// An Edge is what Edges tells of one.
type Edge struct {
	Head  Node
	Tails []Node
	Score float32
	Label int32
}

// Edges yields every edge, those into a tail before those into its head.
func (f *Forest) Edges() iter.Seq[Edge] {
	return func(yield func(Edge) bool) {
		for head := range f.nodes {
			for e := f.nodes[head].from; e < f.nodes[head].to; e++ {
				if !yield(Edge{Node(head), f.tailsOf(e), f.edges[e].score, f.edges[e].label}) {
					return
				}
			}
		}
	}
}
