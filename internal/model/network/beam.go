package network

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/targum-mt/targum/store/vocab"
)

// A Hypothesis is a finished translation.
type Hypothesis struct {
	Pieces []uint32
	// Attention has, for each piece, its weight on each source piece. It is nil if the network has none.
	Attention [][]float32
	// LogProbability is that of the pieces and the end marker. Score is LogProbability divided by their number.
	LogProbability, Score float32
}

// beam is the scratch of search.
type beam struct {
	links      []link
	live       []int32 // the link of each row
	candidates []candidate
	attention  []float32
	finished   []Hypothesis
}

// A link is the last piece of a partial translation. Its parent is the link before it, or -1.
type link struct {
	piece          uint32
	parent         int32
	attention      int32 // where its weights start
	logProbability float32
}

type candidate struct {
	logProbability float32
	row, column    int32
}

// Beam returns up to width translations, best first, which the next call reuses. The
// beam narrows by one for each that ends, so a width of one is greedy search.
func (s *Session) Beam(source []uint32, width int) []Hypothesis {
	s.search(source, 1, func(length int) []candidate {
		s.candidates = s.candidates[:0]
		for row := range s.live {
			s.offer(row, length, width-len(s.finished))
		}
		return s.candidates
	})
	slices.SortStableFunc(s.finished, func(a, b Hypothesis) int { return cmp.Compare(b.Score, a.Score) })
	return s.finished
}

// Sample draws n translations, each piece from among the k likeliest. The next call reuses them.
func (s *Session) Sample(source []uint32, n, k int, random *rand.Rand) []Hypothesis {
	var drawn []candidate
	s.search(source, n, func(length int) []candidate {
		drawn = drawn[:0]
		for row := range s.live {
			s.candidates = s.candidates[:0]
			s.offer(row, length, k)
			// The Gumbel-max trick: with this noise added, each candidate is the greatest with its own probability.
			for i := range s.candidates {
				s.exps[i] = s.candidates[i].logProbability - float32(math.Log(random.ExpFloat64()))
			}
			noisy := s.exps[:len(s.candidates)]
			drawn = append(drawn, s.candidates[slices.Index(noisy, slices.Max(noisy))])
		}
		return drawn
	})
	return s.finished
}

// search starts with so many empty rows. At each step, choose picks the candidates that extend the rows of that length.
func (s *Session) search(source []uint32, rows int, choose func(length int) []candidate) {
	const frequent = 1500
	s.begin(source, frequent, Partners, nil)
	s.links = append(s.links[:0], link{piece: vocab.Begin, parent: -1})
	s.live, s.attention, s.finished = s.live[:0], s.attention[:0], s.finished[:0]
	s.origins, s.pieces = s.origins[:0], s.pieces[:0]
	for range rows {
		s.live = append(s.live, 0)
		s.origins = append(s.origins, Origin{Parent: Start})
		s.pieces = append(s.pieces, vocab.Begin)
	}
	for length := 0; len(s.live) > 0; length++ {
		s.Read(s.next(), &s.embedded, s.pieces)
		s.predict()
		chosen, old := choose(length), len(s.live)
		s.origins, s.pieces = s.origins[:0], s.pieces[:0]
		for _, c := range chosen {
			piece := s.shortlist[c.column]
			if piece == vocab.End {
				s.finish(s.live[c.row], length, c.logProbability)
				continue
			}
			s.live = append(s.live, int32(len(s.links)))
			s.links = append(s.links, link{piece, s.live[c.row], int32(len(s.attention)), c.logProbability})
			s.attention = append(s.attention, s.now.Weights.Row(int(c.row))...)
			s.origins = append(s.origins, Origin{Parent: int(c.row)})
			s.pieces = append(s.pieces, piece)
		}
		s.live = slices.Delete(s.live, 0, old)
	}
}

// Longest is the most pieces in the translation of a source with so many pieces.
func Longest(source int) int { return 3*source + 8 }

// offer merges the continuations of a row that has length pieces into s.candidates, which keeps the best n in order.
func (s *Session) offer(row, length, n int) {
	logits := s.logits.Row(row)[:len(s.shortlist)]
	before := s.links[s.live[row]].logProbability - s.logSum(row)
	first, least := int(vocab.End), float32(math.Inf(-1))
	switch length {
	case 0:
		first++
	case Longest(len(s.source[0])):
		logits = logits[:first+1]
	}
	for column := first; column < len(logits); column++ {
		if len(s.candidates) == n {
			least = s.candidates[n-1].logProbability
		}
		for column < len(logits) && before+logits[column] <= least {
			column++
		}
		if column == len(logits) || length == 0 && s.model.Target.IsInner(s.shortlist[column]) {
			continue
		}
		c := candidate{before + logits[column], int32(row), int32(column)}
		at := min(len(s.candidates), n-1)
		s.candidates = append(s.candidates[:at], c)
		for ; at > 0 && s.candidates[at-1].logProbability < c.logProbability; at-- {
			s.candidates[at], s.candidates[at-1] = s.candidates[at-1], c
		}
	}
}

func (s *Session) finish(last int32, length int, logProbability float32) {
	h := Hypothesis{
		Pieces:         make([]uint32, length),
		LogProbability: logProbability,
		Score:          logProbability / float32(length+1),
	}
	if s.Attention != NoAttention {
		h.Attention = make([][]float32, length)
	}
	for i := length - 1; i >= 0; i, last = i-1, s.links[last].parent {
		h.Pieces[i] = s.links[last].piece
		if h.Attention != nil {
			h.Attention[i] = s.attention[s.links[last].attention:][:len(s.source[0])]
		}
	}
	s.finished = append(s.finished, h)
}
