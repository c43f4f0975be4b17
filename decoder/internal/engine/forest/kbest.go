package forest

import "math"

// Best returns the score of the derivation of n that has the given rank, from
// 0, among those with distinct yields; or false if there are not that many, or over 65,535.
func (f *Forest) Best(id Node, rank int) (score float64, ok bool) {
	n := &f.nodes[id]
	for len(n.found) <= rank {
		if !n.opened {
			f.open(id)
		}
		if len(n.frontier) == 0 || rank >= math.MaxUint16 {
			return 0, false
		}
		f.advance(n)
		if len(n.frontier) > 0 {
			d := n.frontier[0]
			d.yield = f.yieldOf(&d)
			if f.Repeats || f.seen.add(id, d.yield) {
				n.found = append(n.found, d)
			}
		}
	}
	return n.found[rank].score, true
}

// open fills the frontier with the best derivation through each edge.
func (f *Forest) open(id Node) {
	n := &f.nodes[id]
	n.opened, n.frontier = true, n.frontier[:0]
	for e := n.from; e < n.to; e++ {
		n.push(f.derive(e, ranks{}))
	}
	f.seen.add(id, n.found[0].yield)
}

// advance replaces the top of the frontier with its successors. A rank grows
// only while all later ones are 0, so that each derivation has one predecessor.
func (f *Forest) advance(n *node) {
	top := n.frontier[0]
	replaced := false
	tails := f.tailsOf(top.edge)
	for i := len(tails) - 1; i >= 0 && (i == len(tails)-1 || top.ranks[i+1] == 0); i-- {
		ranks := top.ranks
		ranks[i]++
		if _, ok := f.Best(tails[i], int(ranks[i])); !ok {
			continue
		}
		d := f.derive(top.edge, ranks)
		if replaced {
			n.push(d)
		} else {
			n.sink(d)
			replaced = true
		}
	}
	if !replaced {
		last := n.frontier[len(n.frontier)-1]
		n.frontier = n.frontier[:len(n.frontier)-1]
		if len(n.frontier) > 0 {
			n.sink(last)
		}
	}
}

func (n *node) push(d derivation) {
	n.frontier = append(n.frontier, d)
	heap, i := n.frontier, len(n.frontier)-1
	for ; i > 0 && heap[(i-1)/2].score < d.score; i = (i - 1) / 2 {
		heap[i] = heap[(i-1)/2]
	}
	heap[i] = d
}

// sink puts d in place of the top.
func (n *node) sink(d derivation) {
	heap, i := n.frontier, 0
	for child := 1; child < len(heap); child = 2*i + 1 {
		if child+1 < len(heap) && heap[child+1].score > heap[child].score {
			child++
		}
		if heap[child].score <= d.score {
			break
		}
		heap[i] = heap[child]
		i = child
	}
	heap[i] = d
}
