package phrase

import (
	"math"

	"github.com/targum-mt/targum/decoder/feature"
)

// K is temporary.
var K = [...]float32{
	0:  0.6,  // recovery
	1:  1.0,  // cell beam
	2:  0.8,  // bigram beam
	3:  0.6,  // hyp beam
	4:  0.5,  // bigram limit
	5:  0.25, // hyp limit
	6:  1,    // exit
	7:  1,    // entry
	8:  1.0,  // options
	9:  0.5,  // bigram recovery
	10: 0,    // bigram bonus
	11: 1,    // gain scale
	12: 1,    // jump
	13: 0, 14: 0, 15: 0, 16: 0, 17: 0,
}

// A beam keeps about limit candidates at most (histogram pruning), and only
// those within width of the best (threshold pruning).
type beam struct {
	width float32
	limit int
}

// effort is the beam of each step.
type effort struct {
	options                  float32
	cells, joins, hypotheses beam
}

// Exhaustive is the pop limit from which nothing is pruned.
const Exhaustive = 1_000_000

// effortFor turns the one number that users set into beams. Widths are in
// units of the model's probability weights, whose scale is arbitrary.
func effortFor(popLimit int, weights feature.Vector) effort {
	if popLimit >= Exhaustive {
		all := beam{-hopeless / 1e9, math.MaxInt}
		return effort{all.width, all, all, all}
	}
	scale := math.Abs(float64(weights[feature.LM])) + 1e-6
	for _, w := range weights[feature.Table:] {
		scale += math.Abs(float64(w))
	}
	width := float32(scale * math.Log(float64(popLimit)+1) / 2)
	share := func(part float32) int { return int(part*float32(popLimit)) + 1 }
	return effort{width * K[8], beam{width * K[1], popLimit}, beam{width * K[2], share(K[4])}, beam{width * K[3], share(K[5])}}
}

const bins = 64

// A histogram finds a beam's threshold without sorting.
type histogram struct {
	counts      [bins]int32
	best, scale float32
}

func (b beam) histogram(best float32) histogram { return histogram{best: best, scale: bins / b.width} }

func (h *histogram) add(score float32) {
	h.counts[uint(min(int((h.best-score)*h.scale), bins-1))%bins]++
}

// threshold is the lower edge of the bin in which the count reaches limit.
func (h *histogram) threshold(limit int) float32 {
	bin := 0
	for ; bin < bins && limit > 0; bin++ {
		limit -= int(h.counts[bin])
	}
	return h.best - float32(bin)/h.scale
}

// threshold is the least estimate that the beam keeps among cells, of which best is the best.
func (b beam) threshold(cells []cell, best float32) float32 {
	if len(cells) <= b.limit {
		return best - b.width
	}
	h := b.histogram(best)
	for i := range cells {
		h.add(cells[i].estimate)
	}
	return h.threshold(b.limit)
}
