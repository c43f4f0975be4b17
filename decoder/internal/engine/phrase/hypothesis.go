package phrase

import (
	"math/bits"

	"github.com/targum-mt/targum/decoder/internal/engine"
	"github.com/targum-mt/targum/internal/kernel/reuse"
	"github.com/targum-mt/targum/internal/model/feature"
	"github.com/targum-mt/targum/lm"
)

// A hypothesis is all partial translations that no continuation can tell
// apart, but for their last rule's forward reordering scores. Those are folded
// in: it keeps the best score for each orientation that may come next.
type hypothesis struct {
	score byOrientation
	end   int32 // of its last span
	neighbours
	arcs int32 // the head of its list of arcs, or -1
	coverage
	state lm.State
	later laterState
}

// neighbours say where a monotone span would start, and where a swapped one would end, or -1 if none can.
type neighbours struct{ monotone, swap int32 }

// An arc is one way to reach a hypothesis.
type arc struct {
	score        float32 // of this step alone, without its forward reordering score
	gain         float32 // the language model's, unweighted
	from         int32
	move, option int32
	next         int32
}

func (s *search) emptyHypothesis() hypothesis {
	later, score := s.later.start()
	h := hypothesis{neighbours: neighbours{0, -1}, arcs: -1, state: s.lm.Begin(), later: later}
	score += s.weights.lm * h.state.Backoff
	h.score = byOrientation{score, score, score}
	return h
}

func (h *hypothesis) jump(m *move) int32 { return max(m.start-h.end, h.end-m.start) }

func (h *hypothesis) orientation(m *move) feature.Orientation {
	orientation := feature.Discontinuous
	if m.end == h.swap {
		orientation = feature.Swap
	}
	if m.start == h.monotone {
		orientation = feature.Monotone
	}
	return orientation
}

// recombine turns the joined cells within the beam into hypotheses.
func (s *search) recombine(rows []row, cells []cell) {
	best := engine.Hopeless
	for i := range cells {
		c, j := &cells[i], &s.joins[i]
		r := &rows[c.row]
		c.estimate = r.estimate + s.options[c.option].estimate[r.orientation] +
			s.weights.lm*(j.Gain+optionRecovery*s.hypotheses[r.hypothesis].state.Backoff-futureRecovery*j.Right.Backoff) +
			s.later.refinement(i, &s.hypotheses[r.hypothesis], c.option)
		best = max(best, c.estimate)
	}
	threshold := min(cutoff(s.effort.hypotheses, cells, best), best)

	size := bits.Len(uint(len(cells))) + 1
	s.slots = reuse.Zeros(s.slots, 1<<size)
	for i := range cells {
		c := &cells[i]
		if c.estimate < threshold {
			continue
		}
		r, j := &rows[c.row], &s.joins[i]
		m, later := &s.moves[r.move], &s.later.joins[i]
		swap, key := m.swap, j.Right.Key()
		var h *hypothesis
		hash := (key + later.key + m.after.window<<40 + uint64(m.end)<<52 + uint64(swap)<<36) * 0x9E3779B97F4A7C15
		for at := int(hash >> (64 - size)); ; at = (at + 1) & (len(s.slots) - 1) {
			if s.slots[at] == 0 {
				s.slots[at] = int32(len(s.hypotheses))
				s.hypotheses = append(s.hypotheses, hypothesis{
					score: byOrientation{engine.Hopeless, engine.Hopeless, engine.Hopeless}, arcs: -1,
					end: m.end, neighbours: m.neighbours, coverage: m.after, state: j.Right, later: later.laterState,
				})
				s.later.keep(i)
				h = &s.hypotheses[len(s.hypotheses)-1]
				h.state.Backoff += s.optionRules[c.option].Record.Backoff()
				break
			}
			if h = &s.hypotheses[s.slots[at]]; h.window == m.after.window && h.end == m.end && h.swap == swap && h.state.Key() == key && h.later.key == later.key {
				break
			}
		}
		s.link(h, r, c.option, j.Gain, later.score)
	}
}

// link adds to h the arc of an option in a row.
func (s *search) link(h *hypothesis, r *row, option int32, gain, later float32) {
	from, rule := &s.hypotheses[r.hypothesis], &s.optionRules[option]
	w, reordering := &s.weights, rule.Reordering()
	score := rule.Record.Score() + later + w.lm*gain + w.backward[r.orientation]*reordering[r.orientation] -
		w.distortion*float32(from.jump(&s.moves[r.move]))
	total := from.score[r.orientation] + score
	for next := range h.score {
		h.score[next] = max(h.score[next], total+w.forward[next]*reordering[feature.Orientations+next])
	}
	s.arcs = append(s.arcs, arc{score, gain, r.hypothesis, r.move, option, h.arcs})
	h.arcs = int32(len(s.arcs) - 1)
}
