package align

import (
	"slices"

	"github.com/targum-mt/targum/internal/kernel"
	"github.com/targum-mt/targum/internal/parallel"
	"github.com/targum-mt/targum/internal/progress"
	"github.com/targum-mt/targum/store/trie"
)

// A pair is one worker's view of a sentence pair.
type pair struct {
	words  [2][]uint32
	probes []trie.Probe
	cells  []uint32 // by source position, then target position
	grids  [2]grid
}

// A grid is one direction: a row for each generated word, and a column for each
// word that may have generated it. Column 0 is the start of the sentence, and
// generates nothing; neither does the padding on the right.
type grid struct {
	rows, columns, width int
	// links and null come to a method as translation probabilities, and leave as posteriors.
	links, null []float32
	scratch     []float32
}

func zeros(s []float32, n int) []float32 {
	s = slices.Grow(s[:0], n)[:n]
	clear(s)
	return s
}

func (g *grid) row(j int) []float32 { return g.links[j*g.width:][:g.width] }

// load looks up the translation probabilities of pair i.
func (m *model) load(p *pair, i int) {
	source, target := m.sides[sourceSide].Sentence(i), m.sides[targetSide].Sentence(i)
	p.words = [2][]uint32{source, target}
	for side, words := range p.words {
		g := &p.grids[side]
		g.rows, g.columns = len(words), len(p.words[1-side])
		g.width = kernel.Pad(g.columns + 1)
		g.links, g.null = zeros(g.links, g.rows*g.width), g.null[:0]
		for _, word := range words {
			g.null = append(g.null, m.null[side][word])
		}
	}
	p.cells = slices.Grow(p.cells[:0], len(source)*len(target))[:len(source)*len(target)]
	p.probes = p.probes[:0]
	for _, f := range source {
		for _, e := range target {
			probe := m.index.Locate(e, f)
			m.index.Prefetch(probe)
			p.probes = append(p.probes, probe)
		}
	}
	for k, probe := range p.probes {
		_, cell, found := m.index.Find(probe)
		if !found {
			cell = 0
		}
		p.cells[k] = cell
	}
	across := &p.grids[targetSide]
	for s := range source {
		row, column := p.grids[sourceSide].row(s)[1:], across.links[s+1:]
		for t, cell := range p.cells[s*len(target):][:len(target)] {
			row[t], column[t*across.width] = m.probs[cell][sourceSide], m.probs[cell][targetSide]
		}
	}
}

// expect is the E step.
func (m *model) expect(posteriors method, stage *progress.Stage) *counts {
	// Each worker counts for itself, but only so many copies of a large table are worth their memory.
	const budget, cellBytes = 1 << 30, 8
	idle := make(chan *counts, min(parallel.Workers(), max(2, budget/cellBytes/len(m.cells))))
	for range cap(idle) {
		idle <- m.newCounts()
	}
	pairs := m.sides[sourceSide].Len()
	jumpStride := pairs/jumpSample + 1
	parallel.For(m.blocks(), func(p *pair, block int) {
		c := <-idle
		from, to := parallel.Part(block, pairs, blockSize)
		for i := from; i < to; i++ {
			m.load(p, i)
			for side := range p.grids {
				var jumps *jumpCounts
				if i%jumpStride == 0 {
					jumps = &c.jumps[side]
				}
				posteriors(&p.grids[side], m.jumps[side], jumps)
			}
			c.observe(p)
		}
		idle <- c
		stage.Add(to - from)
	})
	total := <-idle
	for len(idle) > 0 {
		total.add(<-idle)
	}
	return total
}

// dissent is how much a link counts that only one direction is sure of. Each
// direction gives a word one partner, so pure agreement would starve all parts
// of a compound's translation but one.
const dissent = 0.2

// observe counts each link as far as both directions believe in it.
func (c *counts) observe(p *pair) {
	targets, across := len(p.words[targetSide]), &p.grids[targetSide]
	for s := range p.words[sourceSide] {
		row, column := p.grids[sourceSide].row(s)[1:], across.links[s+1:]
		for t, cell := range p.cells[s*targets:][:targets] {
			a, b := row[t], column[t*across.width]
			c.cells[cell] += countOf(float32(a*b) + float32(dissent*(float32(a*a)+float32(b*b))))
		}
	}
	c.cells[0] = 0
	for side, words := range p.words {
		for j, word := range words {
			c.null[side][word] += countOf(max(p.grids[side].null[j], 0))
		}
	}
}

// unlinked is the partner of a word that nothing generated.
const unlinked = -1

// leastPosterior is what a link needs in order to be chosen.
const leastPosterior = 0.4

// appendBest appends, for each row, the position with the highest posterior, if that is high enough.
func (g *grid) appendBest(best []int) []int {
	for j := range g.rows {
		partner, most := unlinked, float32(leastPosterior)
		for i, posterior := range g.row(j)[1 : g.columns+1] {
			if posterior > most {
				partner, most = i, posterior
			}
		}
		best = append(best, partner)
	}
	return best
}
