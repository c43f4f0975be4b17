package phrase

import (
	"github.com/targum-mt/targum/decoder/internal/engine"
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

// effort is the beam of each step.
type effort struct{ options, cells, joins, hypotheses engine.Beam }

// effortFor turns the one number that users set into beams.
func effortFor(popLimit int, m *engine.Model) effort {
	if popLimit >= engine.Exhaustive {
		return effort{engine.Everything, engine.Everything, engine.Everything, engine.Everything}
	}
	width := m.Width(popLimit)
	return effort{
		options:    engine.Beam{Width: width},
		cells:      engine.Beam{Width: 1.4 * width, Limit: popLimit},
		joins:      engine.Beam{Width: 1.3 * width, Limit: popLimit/3 + 1},
		hypotheses: engine.Beam{Width: 1.1 * width, Limit: popLimit/4 + 1},
	}
}

// prune returns the cells within the beam, in the same memory. best is their best estimate.
func prune(b engine.Beam, cells []cell, best float32) []cell {
	return keep(cells, cutoff(b, cells, best))
}

// cutoff is the least estimate that the beam keeps among cells.
func cutoff(b engine.Beam, cells []cell, best float32) float32 {
	if len(cells) <= b.Limit {
		return best - b.Width
	}
	h := b.Histogram(best)
	for i := range cells {
		h.Add(cells[i].estimate)
	}
	return h.Threshold(b.Limit)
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
