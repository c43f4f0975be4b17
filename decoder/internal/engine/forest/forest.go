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

// A Forest is built bottom-up: the edges into a node, then the node. Its memory is reused after Reset.
type Forest struct {
	// Repeats has Best give every derivation, also one with the yield of a better one.
	Repeats bool

	edges   []edge
	tails   []Node
	labels  []int32
	symbols []uint32
	nodes   []node
	seen    yieldSet
}

type edge struct {
	score                float32
	tails, labels, yield stretch // its yield is in symbols
}

// A stretch is a part of one of the Forest's slices.
type stretch struct{ from, to int32 }

func appended[T any](all *[]T, more []T) stretch {
	from := len(*all)
	*all = append(*all, more...)
	return stretch{int32(from), int32(len(*all))}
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
	f.edges, f.tails, f.labels, f.symbols, f.nodes = f.edges[:0], f.tails[:0], f.labels[:0], f.symbols[:0], f.nodes[:0]
	f.Repeats = false
	f.seen.reset()
}

// AddEdge adds an edge into the node that AddNode will make next. Its labels say what it stands for.
func (f *Forest) AddEdge(tails []Node, score float32, yield []uint32, labels ...int32) {
	f.edges = append(f.edges, edge{
		score:  score,
		tails:  appended(&f.tails, tails),
		labels: appended(&f.labels, labels),
		yield:  appended(&f.symbols, yield),
	})
}

func (f *Forest) tailsOf(e int32) []Node { return f.tails[f.edges[e].tails.from:f.edges[e].tails.to] }
func (f *Forest) labelsOf(e int32) []int32 {
	return f.labels[f.edges[e].labels.from:f.edges[e].labels.to]
}
func (f *Forest) symbolsOf(e int32) []uint32 {
	return f.symbols[f.edges[e].yield.from:f.edges[e].yield.to]
}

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
	f.AddEdge([]Node{a, b}, 0, []uint32{Tail, Tail})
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
	for i, tail := range f.tailsOf(d.edge) {
		labels = f.AppendLabels(labels, tail, int(d.ranks[i]))
	}
	return append(labels, f.labelsOf(d.edge)...)
}

// An Edge is a view of one of the forest's edges.
type Edge struct {
	Head   Node
	Tails  []Node
	Score  float32
	Labels []int32
}

// Edges yields every edge, those into a tail before those into its head.
func (f *Forest) Edges() iter.Seq[Edge] {
	return func(yield func(Edge) bool) {
		for head := range f.nodes {
			for e := f.nodes[head].from; e < f.nodes[head].to; e++ {
				if !yield(Edge{Node(head), f.tailsOf(e), f.edges[e].score, f.labelsOf(e)}) {
					return
				}
			}
		}
	}
}
