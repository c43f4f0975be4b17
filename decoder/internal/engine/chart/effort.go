package chart

import (
	"github.com/targum-mt/targum/decoder/internal/engine"
)

// recovery is the share of its last backoffs that a run of words can expect to win back from what follows it. Like
// the beams, it steers the search and never enters a score. All were fitted on pairs held out of two training sets.
const recovery = 0.9

// effort is the beams of a node on the best path.
type effort struct {
	cells, items engine.Beam
	edges        float32 // how far an edge may fall short of its node's best
	reach        float32 // how far the best path through a node may fall short of the best of all
}

func effortFor(popLimit int, m *engine.Model) effort {
	if popLimit >= engine.Exhaustive {
		return effort{engine.Everything, engine.Everything, engine.Everything.Width, engine.Everything.Width}
	}
	width := m.Width(popLimit)
	return effort{
		cells: engine.Beam{Width: 0.9 * width, Limit: popLimit},
		items: engine.Beam{Width: 0.6 * width, Limit: popLimit / 4},
		edges: 1.1 * width, reach: 1.1 * width,
	}
}

// share is how much of the beams a node gets: 1 on the best path, and at most 0 out of reach.
func (s *search) share(n *node) float32 {
	return min(1, 1-(s.nodes[len(s.nodes)-1].inside-n.inside-n.outside)/s.effort.reach)
}

func narrowed(b engine.Beam, share float32) engine.Beam {
	return engine.Beam{Width: b.Width * share, Limit: int(float32(b.Limit)*share) + 1}
}
