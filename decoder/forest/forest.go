// Package forest is the hypergraph that a search leaves behind, and the lazy
// extraction of its best derivations with distinct yields (algorithm 3 of Huang
// and Chiang 2005, made unique as in Huang, Knight and Joshi 2006).
package forest

// A Node stands for all derivations of one search state.
type Node int32

// None is the tail of an edge that lacks one.
const None Node = -1

// The symbols of a yield are words, or these two for the yields of the edge's tails.
const (
	FirstTail  = ^uint32(0)
	SecondTail = ^uint32(1)
)

// NoLabel marks an edge that only joins its tails.
const NoLabel = -1

// A Forest is built bottom-up: the edges into a node, then the node. Its memory is reused after Reset.
type Forest struct {
	edges   []edge
	symbols []uint32
	nodes   []node
	seen    yieldSet
}

type edge struct {
	tails    [2]Node
	score    float32
	label    int32
	from, to int32 // its yield, in symbols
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
	ranks [2]int32
	yield yield
}

// Reset empties f.
func (f *Forest) Reset() {
	f.edges, f.symbols, f.nodes = f.edges[:0], f.symbols[:0], f.nodes[:0]
	f.seen.reset()
}

// AddEdge adds an edge into the node that AddNode will make next. Its yield is
// the symbols of before, then those of after.
func (f *Forest) AddEdge(tails [2]Node, score float32, label int32, before, after []uint32) {
	from := int32(len(f.symbols))
	f.symbols = append(append(f.symbols, before...), after...)
	f.edges = append(f.edges, edge{tails, score, label, from, int32(len(f.symbols))})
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
	best := f.derive(n.from, [2]int32{})
	for e := n.from + 1; e < n.to; e++ {
		if d := f.derive(e, [2]int32{}); d.score > best.score {
			best = d
		}
	}
	best.yield = f.yieldOf(&best)
	n.found = append(n.found[:0], best)
	return Node(id)
}

// Concatenate makes a node for the yields of a followed by those of b.
func (f *Forest) Concatenate(a, b Node) Node {
	f.AddEdge([2]Node{a, b}, 0, NoLabel, []uint32{FirstTail, SecondTail}, nil)
	return f.AddNode()
}

func (f *Forest) derive(e int32, ranks [2]int32) derivation {
	d := derivation{score: float64(f.edges[e].score), edge: e, ranks: ranks}
	for i, tail := range &f.edges[e].tails {
		if tail != None {
			d.score += f.nodes[tail].found[ranks[i]].score
		}
	}
	return d
}

// AppendLabels appends the labels of a derivation that Best has found, tails before heads.
func (f *Forest) AppendLabels(labels []int32, n Node, rank int) []int32 {
	d := &f.nodes[n].found[rank]
	e := &f.edges[d.edge]
	for i, tail := range &e.tails {
		if tail != None {
			labels = f.AppendLabels(labels, tail, int(d.ranks[i]))
		}
	}
	if e.label != NoLabel {
		labels = append(labels, e.label)
	}
	return labels
}
