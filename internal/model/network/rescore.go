package network

import (
	"math"
	"slices"

	"github.com/targum-mt/targum/internal/kernel"
	"github.com/targum-mt/targum/store/vocab"
)

// trie is the scratch of Score. A row is a prefix that some targets share.
type trie struct {
	order  []int // the targets that have not ended, sorted
	rows   []int // of each target
	shares kernel.Matrix
	share  []int32 // for each column of the shortlist: 1 + its row in shares, or 0
	sums   []float32
}

// Score adds to each score the log probability of a target. It takes the targets a position at a time, in one batch,
// with a row for each distinct prefix. A target that falls more than margin behind the best at some position
// gets minus infinity.
func (s *Session) Score(scores []float32, source []uint32, targets [][]uint32, margin float32) {
	const frequent, partners = 100, 12 // a short list will do: it only normalises the targets' own pieces
	s.begin(source, frequent, partners, targets)
	s.readAll(targets)
	s.order, s.rows = s.order[:0], s.rows[:0]
	for i := range targets {
		s.order = append(s.order, i)
		s.rows = append(s.rows, 0)
	}
	slices.SortFunc(s.order, func(a, b int) int { return slices.Compare(targets[a], targets[b]) })
	s.origins = append(s.origins[:0], Origin{Parent: Start})
	s.pieces = append(s.pieces[:0], vocab.Begin)
	for position := 0; len(s.order) > 0; position++ {
		gates := s.next()
		for row, piece := range s.pieces {
			copy(gates.Row(row), s.shares.Row(int(s.share[s.columns[piece]-1]-1)))
		}
		s.predict()
		s.sums = s.sums[:0]
		for row := range s.origins {
			s.sums = append(s.sums, s.logSum(row))
		}
		best := float32(math.Inf(-1))
		for _, i := range s.order {
			piece := vocab.End
			if position < len(targets[i]) {
				piece = targets[i][position]
			}
			scores[i] += s.logits.Row(s.rows[i])[s.columns[piece]-1] - s.sums[s.rows[i]]
			best = max(best, scores[i])
		}
		going := s.order[:0]
		s.origins, s.pieces = s.origins[:0], s.pieces[:0]
		for _, i := range s.order {
			switch last := len(s.origins) - 1; {
			case position == len(targets[i]):
				continue
			case scores[i] < best-margin:
				scores[i] = float32(math.Inf(-1))
				continue
			case last < 0 || s.origins[last].Parent != s.rows[i] || s.pieces[last] != targets[i][position]:
				s.origins = append(s.origins, Origin{Parent: s.rows[i]})
				s.pieces = append(s.pieces, targets[i][position])
			}
			going = append(going, i)
			s.rows[i] = len(s.origins) - 1
		}
		s.order = going
	}
}

// readAll computes each distinct piece's contribution to the gates once. That saves a third of each row's work.
func (s *Session) readAll(targets [][]uint32) {
	s.share = append(s.share[:0], make([]int32, len(s.shortlist))...)
	s.pieces = s.pieces[:0]
	note := func(pieces ...uint32) {
		for _, piece := range pieces {
			if share := &s.share[s.columns[piece]-1]; *share == 0 {
				s.pieces = append(s.pieces, piece)
				*share = int32(len(s.pieces))
			}
		}
	}
	note(vocab.Begin)
	for _, target := range targets {
		note(target...)
	}
	s.shares.Resize(len(s.pieces), 4*s.Hidden)
	s.Read(s.shares, &s.embedded, s.pieces)
}
