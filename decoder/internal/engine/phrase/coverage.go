package phrase

import (
	"iter"
	"math/bits"
)

// A coverage is the set of translated source words. All before gap are
// translated; bit i of window says whether word gap+i is. The distortion limit
// keeps every translated word within one machine word of the gap.
type coverage struct {
	window uint64
	gap    int32
}

func (c coverage) with(start, end int) coverage {
	window := c.window | (1<<uint(end-start)-1)<<uint(start-int(c.gap))
	filled := bits.TrailingZeros64(^window)
	return coverage{window >> uint(filled), c.gap + int32(filled)}
}

func (c coverage) covers(position int) bool {
	return position < int(c.gap) || c.window>>uint(position-int(c.gap))&1 != 0
}

// around returns the neighbours of the last span, which c covers. If hierarchical, they are those of the whole translated block that it is part of.
func (c coverage) around(start, end int, hierarchical bool) neighbours {
	for hierarchical && c.covers(end) {
		end++
	}
	for hierarchical && start > int(c.gap) && c.covers(start-1) {
		start--
	}
	if c.covers(start - 1) {
		start = -1
	}
	return neighbours{int32(end), int32(start)}
}

// gaps yields the untranslated stretches of a sentence of n words.
func (c coverage) gaps(n int) iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) {
		for start, window := int(c.gap), c.window; start < n; {
			open := bits.TrailingZeros64(window)
			if window == 0 {
				open = n - start
			}
			if !yield(start, start+open) {
				return
			}
			passed := open + bits.TrailingZeros64(^(window >> uint(open)))
			start, window = start+passed, window>>uint(passed)
		}
	}
}

// A move translates one more span from some coverage.
type move struct {
	best       byOrientation // its best option's estimate, plus future
	future     float32       // the estimate for all that is left afterwards
	start, end int32
	from, to   int32 // its options
	neighbours
	after coverage
}

// A moveList is the moves of the coverage that was last seen in its slot.
type moveList struct {
	coverage
	from, to int32
}

// movesFrom returns the legal moves, but for the test of their jump, which
// depends on the hypothesis. All hypotheses of a coverage share them.
func (s *search) movesFrom(c coverage) (from, to int32) {
	cached := &s.moveLists[(c.window>>1^c.window>>7)%uint64(len(s.moveLists))]
	if cached.coverage == c && cached.to > 0 {
		return cached.from, cached.to
	}
	from = int32(len(s.moves))
	var total float32
	for start, end := range c.gaps(len(s.words)) {
		total += s.futureCost(start, end)
	}
	gap, zone, waiting, previous := int(c.gap), s.openZone(c), false, -1
	for gapStart, gapEnd := range c.gaps(len(s.words)) {
		others := total - s.futureCost(gapStart, gapEnd)
		for start := gapStart; start < gapEnd; start++ {
			last := min(gapEnd, start+s.longest)
			if start > gap {
				last = min(last, gap+s.limit)
			}
			if last <= start {
				break
			}
			left := others + s.futureCost(gapStart, start)
			// Once an ordered word has been passed over, no move may take another.
			passed, skipped := waiting, previous
			waiting, previous = waiting || s.words[start].Ordered, start
			if s.opener(start) != zone {
				continue
			}
			for end := start + 1; end <= last && (!passed || !s.words[end-1].Ordered) && s.mayTake(end-1, skipped, gap); end++ {
				sp := s.span(start, end-start)
				if sp.from == sp.to {
					continue
				}
				after := c.with(start, end)
				// The least that is still to be jumped: to the gap, then over what is translated beyond it.
				jumps := bits.OnesCount64(after.window) + max(end-int(after.gap), int(after.gap)-end)
				if int(after.gap) == len(s.words) {
					jumps = 0
				}
				future := left + s.futureCost(end, gapEnd) - s.jumpCost*float32(jumps)
				s.moves = append(s.moves, move{
					best:   byOrientation{sp.best[0] + future, sp.best[1] + future, sp.best[2] + future},
					future: future, start: int32(start), end: int32(end), from: sp.from, to: sp.to, neighbours: after.around(start, end, s.engine.hierarchical), after: after,
				})
			}
		}
	}
	*cached = moveList{c, from, int32(len(s.moves))}
	return cached.from, cached.to
}
