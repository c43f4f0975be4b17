package phrase

import (
	"math/bits"

	"github.com/targum-mt/targum/decoder/feature"
	"github.com/targum-mt/targum/decoder/search"
	"github.com/targum-mt/targum/internal/reuse"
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
	state   lm.State
	factors lm.Fragment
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

func (s *Search) emptyHypothesis(factors lm.Fragment, score float32) hypothesis {
	h := hypothesis{neighbours: neighbours{0, -1}, arcs: -1, state: s.model.LM.Begin(), factors: factors}
	score += s.lmWeight * h.state.Backoff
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
func (s *Search) recombine(rows []row, cells []cell) {
	best := search.Hopeless
	for i := range cells {
		c, j := &cells[i], &s.joins[i]
		r := &rows[c.row]
		c.estimate = r.estimate + s.options[c.option].estimate[r.orientation] +
			s.lmWeight*(j.Gain+optionRecovery*s.hypotheses[r.hypothesis].state.Backoff-futureRecovery*j.Right.Backoff) +
			s.factors.refine(&s.factors.joins[i], s.hypotheses[r.hypothesis].factors, c.option)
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
		m, factors := &s.moves[r.move], &s.factors.joins[i]
		swap, key := m.swap, j.Right.Key()
		var h *hypothesis
		hash := (key + factors.fragment.Hash() + m.after.window<<40 + uint64(m.end)<<52 + uint64(swap)<<36) * 0x9E3779B97F4A7C15
		for at := int(hash >> (64 - size)); ; at = (at + 1) & (len(s.slots) - 1) {
			if s.slots[at] == 0 {
				s.slots[at] = int32(len(s.hypotheses))
				s.hypotheses = append(s.hypotheses, hypothesis{byOrientation{search.Hopeless, search.Hopeless, search.Hopeless}, m.end, m.neighbours, -1, m.after, j.Right, factors.fragment})
				h = &s.hypotheses[len(s.hypotheses)-1]
				h.state.Backoff += s.optionRules[c.option].Record.Backoff()
				break
			}
			if h = &s.hypotheses[s.slots[at]]; h.window == m.after.window && h.end == m.end && h.swap == swap && h.state.Key() == key && h.factors == factors.fragment {
				break
			}
		}
		s.link(h, r, c.option, j.Gain, factors.score)
	}
}

// link adds to h the arc of an option in a row.
func (s *Search) link(h *hypothesis, r *row, option int32, gain, factors float32) {
	from, record := &s.hypotheses[r.hypothesis], s.optionRules[option].Record
	w, reordering := (*[feature.Table]float32)(s.model.Weights), s.model.Rules.Reordering(record)
	score := record.Score() + factors + s.lmWeight*gain + w[feature.Backward+r.orientation]*reordering[r.orientation] -
		w[feature.Distortion]*float32(from.jump(&s.moves[r.move]))
	total := from.score[r.orientation] + score
	for next := range h.score {
		h.score[next] = max(h.score[next], total+w[feature.Forward+next]*reordering[feature.Orientations+next])
	}
	s.arcs = append(s.arcs, arc{score, gain, r.hypothesis, r.move, option, h.arcs})
	h.arcs = int32(len(s.arcs) - 1)
}
