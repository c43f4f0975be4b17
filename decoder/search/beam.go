package search

import (
	"math"

	"github.com/targum-mt/targum/decoder/feature"
)

// Exhaustive is the pop limit from which nothing is pruned.
const Exhaustive = 1_000_000

// A Beam keeps about Limit candidates at most (histogram pruning), and only
// those within Width of the best (threshold pruning).
type Beam struct {
	Width float32
	Limit int
}

// Everything is the beam that prunes nothing.
var Everything = Beam{1e20, math.MaxInt32 / 64}

// Width is the measure of the beams at a pop limit. It is in units of the
// model's probability weights, whose scale is arbitrary.
func Width(popLimit int, weights feature.Vector) float32 {
	scale := 1.2*math.Abs(float64(weights[feature.LM])) + 1e-6
	for _, w := range weights[feature.Table:] {
		scale += math.Abs(float64(w))
	}
	return float32(0.7 * scale * math.Sqrt(math.Sqrt(float64(popLimit))))
}

const bins = 64

// A Histogram finds a beam's threshold without sorting.
type Histogram struct {
	counts      [bins]int32
	best, scale float32
}

// Histogram starts to count candidates, of which the best has that score.
func (b Beam) Histogram(best float32) Histogram { return Histogram{best: best, scale: bins / b.Width} }

// Add counts a candidate.
func (h *Histogram) Add(score float32) {
	h.counts[min(uint(int((h.best-score)*h.scale)), bins-1)]++
}

// Threshold is the lower edge of the bin in which the count reaches limit. A beam of one is greedy.
func (h *Histogram) Threshold(limit int) float32 {
	if limit == 1 {
		return h.best
	}
	bin := 0
	for ; bin < bins && limit > 0; bin++ {
		limit -= int(h.counts[bin])
	}
	return h.best - float32(bin)/h.scale
}
