package chart

import (
	"github.com/targum-mt/targum/decoder/internal/engine"
)

// effort is the beams of a node on the best path.
type effort struct {
	cells, items engine.Beam
	edges        float32 // how far an edge may fall short of its node's best
	reach        float32 // how far the best path through a node may fall short of the best of all
}

// effortFor turns the one number that users set into beams.
func (e *Engine) effortFor(popLimit int) effort {
	if popLimit >= engine.Exhaustive {
		return effort{engine.Everything, engine.Everything, engine.Everything.Width, engine.Everything.Width}
	}
	c, width := &e.Constants, e.Width(popLimit)
	return effort{
		cells: engine.Beam{Width: c.CellWidth * width, Limit: popLimit},
		items: engine.Beam{Width: c.ItemWidth * width, Limit: int(float32(popLimit) / c.CellsPerItem)},
		edges: c.EdgeWidth * width,
		reach: c.ReachWidth * width,
	}
}

// share is how much of the beams a node gets: 1 on the best path, and at most 0 out of reach.
func (s *search) share(n *node) float32 {
	shortfall := s.goal().inside - n.inside - n.outside
	return min(1, 1-shortfall/s.effort.reach)
}

func narrowed(b engine.Beam, share float32) engine.Beam {
	return engine.Beam{Width: b.Width * share, Limit: int(float32(b.Limit)*share) + 1}
}
