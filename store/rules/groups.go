package rules

import (
	"iter"
	"math"
	"slices"
)

// Sources yields every source side that has rules, with its node, shortest
// first. The words are valid only until the next step.
func (t *Table) Sources() iter.Seq2[[]uint32, Node] {
	return func(yield func([]uint32, Node) bool) {
		for word := range uint32(len(t.roots)) {
			if n := t.Root(word); n.HasRules() && !yield([]uint32{word}, n) {
				return
			}
		}
		for depth := range t.levels {
			source := make([]uint32, depth+2)
			for id, edge := range t.levels[depth].All() {
				n := Node{id, edge.Value}
				if !n.HasRules() {
					continue
				}
				for i := depth; i > 0; i-- {
					source[i+1], edge = edge.Word, t.levels[i-1].Edge(edge.Parent)
				}
				source[0], source[1] = edge.Parent, edge.Word
				if !yield(source, n) {
					return
				}
			}
		}
	}
}

// Group decodes the rules of a source side. Their words point into the table.
func (t *Table) Group(source []uint32, n Node) Group {
	count, first, record := t.Block(n)
	g := Group{slices.Clone(source), math.Float32frombits(t.blocks[n.value>>1+2]), make([]Rule, count)}
	width := (len(t.narrow) + len(t.wide)) / t.Len()
	scores := make([]float32, count*width)
	for i := range g.Rules {
		number := first + uint32(i)
		g.Rules[i] = Rule{
			Target: record.Target(), Scores: scores[i*width:][:width], Reordering: *t.Reordering(record), Links: t.Links(number),
			Prepared: Prepared{record.Score(), t.LM(number), record.Backoff(), record.State()},
		}
		t.AddScores(g.Rules[i].Scores, number)
		record = record.Next()
	}
	return g
}

// Groups yields the groups whose source side keep accepts, or all if it is nil, a batch at a time.
func (t *Table) Groups(keep func(source []uint32) bool) iter.Seq[[]Group] {
	const batchSize = 1024
	return func(yield func([]Group) bool) {
		var batch []Group
		for source, n := range t.Sources() {
			if keep != nil && !keep(source) {
				continue
			}
			if batch = append(batch, t.Group(source, n)); len(batch) == batchSize {
				if !yield(batch) {
					return
				}
				batch = nil
			}
		}
		yield(batch)
	}
}
