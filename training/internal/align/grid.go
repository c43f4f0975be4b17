package align

import (
	"math"

	"github.com/targum-mt/targum/internal/kernel"
	"github.com/targum-mt/targum/internal/kernel/reuse"
	"github.com/targum-mt/targum/store"
	"github.com/targum-mt/targum/training/internal/corpus"
)

// sides are the two sides of some pairs. Both sentences of a pair are empty, or neither.
type sides [2]*corpus.Side

func (b sides) pairs() int { return b[sourceSide].Len() }

// sampled picks one pair in stride by its words, so that empty pairs around it change nothing.
func (b sides) sampled(i, stride int) bool {
	var hash uint32
	for _, word := range b[sourceSide].Sentence(i) {
		hash = (hash + word) * 0x9E3779B1
	}
	return int(hash>>8)%stride == 0
}

// occurrences lists, for each word of a side, the pair of each of its occurrences.
func (b sides) occurrences(side int) [][]uint32 {
	sizes := make([]int, len(b[side].Words))
	for _, word := range b[side].Text {
		sizes[word]++
	}
	lists, all := make([][]uint32, len(sizes)), store.Make[uint32](len(b[side].Text))
	for word, size := range sizes {
		lists[word], all = all[:0], all[size:]
	}
	for i := range b.pairs() {
		for _, word := range b[side].Sentence(i) {
			lists[word] = append(lists[word], uint32(i))
		}
	}
	return lists
}

// A pair is one worker's view of a sentence pair.
type pair struct {
	lookup lookup
	hits   []hit
	likely []observation
	grids  [2]grid
}

// A grid is one direction: a row for each generated word, and a column for each
// given word. Column 0 is the start of the sentence, and generates nothing;
// neither does the padding on the right.
type grid struct {
	words, given []uint32
	width        int
	// links and null come to a model as translation probabilities, and leave as posteriors.
	links, null []float32

	scratch []float32
	climber climber
}

func (g *grid) row(j int) []float32 { return g.links[j*g.width:][:g.width] }

// reset makes g the grid of two sentences that have no cell.
func (g *grid) reset(words, given []uint32, d *direction) {
	g.words, g.given, g.width = words, given, kernel.Pad(len(given)+1)
	g.links, g.null = reuse.Resized(g.links, len(words)*g.width), g.null[:0]
	clear(g.row(0))
	for i := range given {
		g.links[i+1] = floor
	}
	for filled := g.width; filled < len(g.links); {
		filled += copy(g.links[filled:], g.links[:filled])
	}
	for _, word := range words {
		g.null = append(g.null, d.null[word])
	}
}

// load looks up the translation probabilities of pair i, unless it is empty.
func (a *Aligner) load(p *pair, text sides, i int) bool {
	source, target := text[sourceSide].Sentence(i), text[targetSide].Sentence(i)
	if len(source) == 0 {
		return false
	}
	p.hits = a.lexicon.lookUp(&p.lookup, source, target)
	probs := a.lexicon.probs
	down, across := &p.grids[sourceSide], &p.grids[targetSide]
	down.reset(source, target, &a.directions[sourceSide])
	across.reset(target, source, &a.directions[targetSide])
	for _, h := range p.hits {
		down.links[int(h.source)*down.width+int(h.target)+1] = probs[2*h.cell+sourceSide]
		across.links[int(h.target)*across.width+int(h.source)+1] = probs[2*h.cell+targetSide]
	}
	return true
}

// unlinked is the partner of a word that nothing generated.
const unlinked = -1

// appendBest appends, for each row, the position with the highest posterior,
// if that exceeds least; or, if least is 0, the posterior of no word.
func (g *grid) appendBest(best []int, least float32) []int {
	for j := range g.words {
		partner, most := unlinked, least
		if least == 0 {
			most = g.null[j]
		}
		for i, posterior := range g.row(j)[1 : len(g.given)+1] {
			if posterior > most {
				partner, most = i, posterior
			}
		}
		best = append(best, partner)
	}
	return best
}

// A product multiplies many small numbers without underflow, and takes few logarithms. The zero value is 1.
type product struct{ factor, logs float64 }

func (p *product) times(x float64) {
	if p.factor == 0 {
		p.factor = 1
	}
	p.factor *= x
	if p.factor < 1e-150 || p.factor > 1e150 {
		p.factor, p.logs = 1, p.logs+math.Log(p.factor)
	}
}

func (p *product) log() float64 {
	p.times(1)
	return p.logs + math.Log(p.factor)
}
