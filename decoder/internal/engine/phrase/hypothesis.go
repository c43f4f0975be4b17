package phrase

import (
	"math/bits"

	"github.com/targum-mt/targum/decoder/internal/engine"
	"github.com/targum-mt/targum/internal/kernel/reuse"
	"github.com/targum-mt/targum/internal/model/feature"
	"github.com/targum-mt/targum/lm"
)

// A hypothesis stands for the partial translations that have the same coverage, last position and language-model
// states. They may still differ in their last rule's forward reordering scores, so it keeps the best score for each
// orientation that may come next.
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

// refine replaces the estimate of each joined cell with one from its exact score, and returns the best.
func (s *search) refine(rows []row, cells []cell) float32 {
	optionRecovery, futureRecovery := s.constants.OptionRecovery, s.constants.FutureRecovery
	best := engine.Hopeless
	for i := range cells {
		c, j := &cells[i], &s.joins[i]
		r := &rows[c.row]
		from := &s.hypotheses[r.hypothesis]
		first := j.Gain + optionRecovery*from.state.Backoff - futureRecovery*j.Right.Backoff
		later := s.later.refinement(i, c.option, from.later.backoff, optionRecovery, futureRecovery)
		c.estimate = r.estimate + s.options[c.option].estimate[r.orientation] + s.weights.lm*first + later
		best = max(best, c.estimate)
	}
	return best
}

// recombine turns the joined cells within the beam into hypotheses. Cells with the same state share one.
func (s *search) recombine(rows []row, cells []cell) {
	best := s.refine(rows, cells)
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
		key := j.Right.Key()
		hash := (key + later.key + m.after.window<<40 + uint64(m.end)<<52 + uint64(m.swap)<<36) * engine.HashFactor
		var h *hypothesis
		for at := int(hash >> (64 - size)); ; at = (at + 1) & (len(s.slots) - 1) {
			if s.slots[at] == 0 {
				s.slots[at] = int32(len(s.hypotheses))
				h = s.addHypothesis(m, &j.Right, later.laterState)
				h.state.Backoff += s.optionRules[c.option].Record.Backoff()
				s.later.keep(i)
				break
			}
			h = &s.hypotheses[s.slots[at]]
			if h.endsLike(m) && h.state.Key() == key && h.later.key == later.key {
				break
			}
		}
		s.link(h, r, c.option, j.Gain, later.score)
	}
}

// endsLike says whether a move into h's stack leads to h's coverage and position.
func (h *hypothesis) endsLike(m *move) bool {
	return h.window == m.after.window && h.end == m.end && h.swap == m.swap
}

// addHypothesis adds the hypothesis that a move leads to, as yet with no arcs.
func (s *search) addHypothesis(m *move, state *lm.State, later laterState) *hypothesis {
	s.hypotheses = append(s.hypotheses, hypothesis{
		score:      byOrientation{engine.Hopeless, engine.Hopeless, engine.Hopeless},
		end:        m.end,
		neighbours: m.neighbours,
		arcs:       -1,
		coverage:   m.after,
		state:      *state,
		later:      later,
	})
	return &s.hypotheses[len(s.hypotheses)-1]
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
