package phrase

import (
	"math"

	"github.com/targum-mt/targum/decoder/feature"
	"github.com/targum-mt/targum/internal/kernel"
)

// These steer the search and never enter a score. They were fitted for score
// against time on four corpora's development sets, and the optimum is flat.
const (
	// A history's backoffs are paid in advance, but its next word usually wins
	// part of them back. These are the shares to expect: from a word not yet
	// chosen, from a known option, and on top of a bigram that was found.
	futureRecovery, optionRecovery, bigramRecovery = 0.6, 0.8, 0.7
	// bigramPromise is what else longer n-grams add to a bigram that was found, in log10.
	bigramPromise = 0.2
	// detour scales the jumps still to come, which also cost reordering scores.
	detour = 1.5
)

// Exhaustive is the pop limit from which nothing is pruned.
const Exhaustive = 1_000_000

// A beam keeps about limit candidates at most (histogram pruning), and only
// those within width of the best (threshold pruning).
type beam struct {
	width float32
	limit int
}

// effort is the beam of each step.
type effort struct{ options, cells, joins, hypotheses beam }

// effortFor turns the one number that users set into beams. Widths are in
// units of the model's probability weights, whose scale is arbitrary.
func effortFor(popLimit int, weights feature.Vector) effort {
	if popLimit >= Exhaustive {
		all := beam{1e20, math.MaxInt32}
		return effort{all, all, all, all}
	}
	scale := 1.2*math.Abs(float64(weights[feature.LM])) + 1e-6
	for _, w := range weights[feature.Table:] {
		scale += math.Abs(float64(w))
	}
	width := float32(0.7 * scale * math.Sqrt(math.Sqrt(float64(popLimit))))
	return effort{
		options:    beam{width: width},
		cells:      beam{1.4 * width, popLimit},
		joins:      beam{1.3 * width, popLimit/3 + 1},
		hypotheses: beam{1.1 * width, popLimit/4 + 1},
	}
}

const bins = 64

// A histogram finds a beam's threshold without sorting.
type histogram struct {
	counts      [bins]int32
	best, scale float32
}

func (b beam) histogram(best float32) histogram { return histogram{best: best, scale: bins / b.width} }

func (h *histogram) add(score float32) {
	h.counts[min(uint(int((h.best-score)*h.scale)), bins-1)]++
}

// threshold is the lower edge of the bin in which the count reaches limit. A beam of one is greedy.
func (h *histogram) threshold(limit int) float32 {
	if limit == 1 {
		return h.best
	}
	bin := 0
	for ; bin < bins && limit > 0; bin++ {
		limit -= int(h.counts[bin])
	}
	return h.best - float32(bin)/h.scale
}

// prune returns the cells within the beam, in the same memory. best is their best estimate.
func (b beam) prune(cells []cell, best float32) []cell {
	return keep(cells, b.threshold(cells, best))
}

// threshold is the least estimate that the beam keeps among cells.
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

// keep drops the cells below threshold, unless none would be left.
func keep(cells []cell, threshold float32) []cell {
	kept := 0
	for _, c := range cells {
		cells[kept] = c
		kept += kernel.OneIf(c.estimate >= threshold)
	}
	return cells[:max(kept, 1)]
}
