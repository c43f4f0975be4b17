package phrase

import (
	"github.com/targum-mt/targum/decoder/internal/engine"
	"github.com/targum-mt/targum/internal/kernel"
)

// effort is the beam of each step.
type effort struct{ options, cells, joins, hypotheses engine.Beam }

// effortFor turns the one number that users set into beams.
func (e *Engine) effortFor(popLimit int) effort {
	if popLimit >= engine.Exhaustive {
		return effort{engine.Everything, engine.Everything, engine.Everything, engine.Everything}
	}
	c, width := &e.Constants, e.Width(popLimit)
	joins := int(float32(popLimit)/c.CellsPerJoin) + 1
	hypotheses := int(float32(popLimit)/c.CellsPerHypothesis) + 1
	return effort{
		options:    engine.Beam{Width: c.OptionWidth * width},
		cells:      engine.Beam{Width: c.CellWidth * width, Limit: popLimit},
		joins:      engine.Beam{Width: c.JoinWidth * width, Limit: joins},
		hypotheses: engine.Beam{Width: c.HypothesisWidth * width, Limit: hypotheses},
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

// keep drops the cells below threshold, but always leaves one.
func keep(cells []cell, threshold float32) []cell {
	kept := 0
	for _, c := range cells {
		cells[kept] = c
		kept += kernel.OneIf(c.estimate >= threshold)
	}
	return cells[:max(kept, 1)]
}
