package align

import (
	"github.com/targum-mt/targum/internal/parallel"
	"github.com/targum-mt/targum/store"
	"github.com/targum-mt/targum/store/trie"
	"github.com/targum-mt/targum/training/corpus"
)

// A model is the parameters of both directions.
type model struct {
	sides [2]*corpus.Side

	// A cell is a source word (Word) and a target word (Parent) that may translate each other.
	// Cell 0 stands for all other pairs.
	cells []trie.Edge
	index trie.Level   // from words to cell
	probs [][2]float32 // for each cell and side: the probability of that side's word, given the other
	null  [2][]float32 // for each side's words: their probability given no word
	jumps [2]*jumps
}

// A count is an expected number of times, in fixed point.
type count uint64

func countOf(x float32) count { return count(int64(x * (1 << 30))) }

// counts are the expectations of one pass, or of one worker's part of it.
type counts struct {
	cells []count
	null  [2][]count
	jumps [2]jumpCounts
}

func (m *model) newCounts() *counts {
	c := &counts{cells: store.Make[count](len(m.cells))}
	for side, s := range m.sides {
		c.null[side] = make([]count, len(s.Words))
	}
	return c
}

func (c *counts) add(other *counts) {
	sum := func(to, from []count) {
		for i, n := range from {
			to[i] += n
		}
	}
	sum(c.cells, other.cells)
	for side := range c.null {
		sum(c.null[side], other.null[side])
		sum(c.jumps[side][:], other.jumps[side][:])
	}
}

// start lists the words that occur together, and makes the first EM step, in
// which all links of a pair are equally likely. It goes by source word, so that
// one dense row is all the lookup that it needs.
func (m *model) start() error {
	source, target := m.sides[sourceSide], m.sides[targetSide]
	sentences := sentencesByWord(source)
	type entry struct {
		word  uint32
		count count
	}
	type scratch struct {
		row  []count
		seen []uint32
	}
	rows := make([][]entry, len(source.Words))
	parallel.For(len(rows), func(s *scratch, word int) {
		if s.row == nil {
			s.row, s.seen = make([]count, len(target.Words)), make([]uint32, len(target.Words)+1)
		}
		seen := 0
		for _, i := range sentences[word] {
			words := target.Sentence(int(i))
			share := countOf(1 / float32(len(words)*len(source.Sentence(int(i)))))
			for _, e := range words {
				s.seen[seen] = e
				seen += int((s.row[e] - 1) >> 63) // one more if it is new
				s.row[e] += share
			}
		}
		rows[word] = make([]entry, seen)
		for i, e := range s.seen[:seen] {
			rows[word][i], s.row[e] = entry{e, s.row[e]}, 0
		}
	})
	total := 1
	for _, row := range rows {
		total += len(row)
	}
	m.cells = store.Make[trie.Edge](total)
	c, at := m.newCounts(), 1
	for word, row := range rows {
		for _, e := range row {
			m.cells[at], c.cells[at] = trie.Edge{Word: uint32(word), Parent: e.word}, e.count
			at++
		}
	}
	return m.maximize(c)
}

// sentencesByWord lists, for each word, the sentence of each of its occurrences.
func sentencesByWord(side *corpus.Side) [][]uint32 {
	sizes := make([]int, len(side.Words))
	for _, word := range side.Text {
		sizes[word]++
	}
	lists, all := make([][]uint32, len(sizes)), store.Make[uint32](len(side.Text))
	for word, size := range sizes {
		lists[word], all = all[:0], all[size:]
	}
	for i := range side.Len() {
		for _, word := range side.Sentence(i) {
			lists[word] = append(lists[word], uint32(i))
		}
	}
	return lists
}

const (
	negligible = 1e-4 // a cell stays only if one of its probabilities reaches this
	floor      = 1e-7 // of every translation probability
)

// maximize sets the parameters from counts. It drops the cells that neither
// direction believes in, so that the table soon fits the cache.
func (m *model) maximize(c *counts) error {
	var totals [2][]float32
	for side, s := range m.sides {
		totals[side] = make([]float32, len(s.Words))
		m.null[side] = normalized(c.null[side])
		m.jumps[side].estimate(&c.jumps[side])
	}
	for i, cell := range m.cells {
		totals[sourceSide][cell.Word] += float32(int64(c.cells[i]))
		totals[targetSide][cell.Parent] += float32(int64(c.cells[i]))
	}
	if m.probs == nil {
		m.probs = store.Make[[2]float32](len(m.cells))
	}
	m.probs[0] = [2]float32{floor, floor}
	kept := 1
	for i, cell := range m.cells {
		n := float32(int64(c.cells[i]))
		p := [2]float32{sourceSide: n / totals[targetSide][cell.Parent], targetSide: n / totals[sourceSide][cell.Word]}
		if p[0] >= negligible || p[1] >= negligible {
			cell.Value = uint32(kept)
			m.cells[kept], m.probs[kept] = cell, [2]float32{p[0] + floor, p[1] + floor}
			kept++
		}
	}
	m.cells, m.probs = m.cells[:kept], m.probs[:kept]
	var err error
	m.index, _, err = trie.Build(m.cells[1:], len(totals[targetSide]), len(totals[sourceSide]))
	return err
}

// normalized makes a distribution of counts, in which nothing is impossible.
func normalized(counts []count) []float32 {
	prior := countOf(0.01)
	var total float64
	for _, n := range counts {
		total += float64(n + prior)
	}
	probs := make([]float32, len(counts))
	for i, n := range counts {
		probs[i] = float32(float64(n+prior) / total)
	}
	return probs
}
