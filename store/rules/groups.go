package rules

import (
	"math"
	"slices"

	"github.com/targum-mt/targum/store/trie"
)

// partSize is how many trie nodes, used or not, make one part of a table.
const partSize = 2048

// Parts is the number of parts in which Groups lists the table.
func (t *Table) Parts() int {
	nodes := len(t.roots)
	for i := range t.levels {
		nodes += t.levels[i].Nodes()
	}
	return (nodes + partSize - 1) / partSize
}

// Groups decodes the groups of one part whose source side keep accepts, or all
// if it is nil. Their target words point into the table.
func (t *Table) Groups(part int, keep func(source []uint32) bool) (groups []Group) {
	var source []uint32
	for at := part * partSize; at < (part+1)*partSize; at++ {
		var n Node
		source, n = t.nodeAt(at, source[:0])
		if n.HasRules() && (keep == nil || keep(source)) {
			groups = append(groups, t.group(slices.Clone(source), n))
		}
	}
	return groups
}

// nodeAt counts through the roots and then each level, and spells out the node that it arrives at.
func (t *Table) nodeAt(at int, source []uint32) ([]uint32, Node) {
	if at < len(t.roots) {
		return append(source, uint32(at)), t.Root(uint32(at))
	}
	at -= len(t.roots)
	depth := 0
	for ; depth < len(t.levels) && at >= t.levels[depth].Nodes(); depth++ {
		at -= t.levels[depth].Nodes()
	}
	if depth == len(t.levels) || !t.levels[depth].Used(uint32(at)) {
		return source, Node{}
	}
	n, edge := Node{uint32(at), t.levels[depth].Edge(uint32(at)).Value}, trie.Edge{Parent: uint32(at)}
	for ; depth >= 0; depth-- {
		edge = t.levels[depth].Edge(edge.Parent)
		source = append(source, edge.Word)
	}
	source = append(source, edge.Parent)
	slices.Reverse(source)
	return source, n
}

func (t *Table) group(source []uint32, n Node) Group {
	count, first, record := t.Block(n)
	g := Group{source, math.Float32frombits(t.blocks[n.block()+2]), make([]Rule, count)}
	width := (len(t.narrow) + len(t.wide)) / t.Len()
	scores := make([]float32, count*width)
	for i := range g.Rules {
		number := first + uint32(i)
		g.Rules[i] = Rule{
			Target:     record.Target(),
			Scores:     scores[i*width:][:width],
			Reordering: *t.Reordering(record),
			Links:      t.Links(number),
			Prepared:   Prepared{record.Score(), t.LM(number), record.Backoff(), record.State()},
		}
		t.AddScores(g.Rules[i].Scores, number)
		record = record.Next()
	}
	return g
}
