package engine

import (
	"math"

	"github.com/targum-mt/targum/internal/model/feature"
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

// Hopeless is below every real score, and stays finite in sums.
const Hopeless = float32(-1e30)

// HashFactor is 2^64 divided by the golden ratio. A product with it has well-mixed high bits (Fibonacci hashing).
const HashFactor = 0x9E3779B97F4A7C15

// Width is the unit of the beams' widths at a pop limit. The scores of the best n candidates spread about as the
// fourth root of n. With the factor 0.7, a beam's width and its limit cut at about the same candidate.
func (m *Model) Width(popLimit int) float32 {
	return float32(0.7 * m.Scale * math.Sqrt(math.Sqrt(float64(popLimit))))
}

// scaleOf sums the absolute weights of the first language model and of the table whose weights are largest.
// The language model counts a little more, because its scores vary more among the options of a span.
func scaleOf(features feature.List) float64 {
	const lmSpread = 1.2
	const least = 1e-6 // keeps the widths above 0 when all weights are 0
	lm := lmSpread*math.Abs(float64(features.Weight(feature.LanguageModel, 0))) + least
	scale := lm
	for _, f := range features {
		if f.Type != feature.Table {
			continue
		}
		sum := lm
		for _, weight := range f.Weights {
			sum += math.Abs(float64(weight))
		}
		scale = max(scale, sum)
	}
	return scale
}

// bins is the resolution of a Histogram: finer than the estimates are, and few enough to clear for each stack.
const bins = 64

// A Histogram finds a beam's threshold without sorting.
type Histogram struct {
	counts      [bins]int32
	best, scale float32
}

// Histogram returns an empty histogram for candidates that score at most best.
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
