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

// around returns the neighbours of the last span, which c covers. If hierarchical, they are
// the neighbours of the whole translated block that contains the span.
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
	best       byOrientation // its best option's estimate, plus the future cost
	future     float32       // the future cost of the words that remain after it, with their jumps
	start, end int32
	from, to   int32 // its options
	neighbours
	after coverage
}

// A moveList is a slot in the cache of moves. It has those of the last coverage that hashed to it.
type moveList struct {
	coverage
	from, to int32
}

// movesFrom returns the range of s.moves that may follow a coverage. All its hypotheses share them,
// so each must still check the length of its own jump.
func (s *search) movesFrom(c coverage) (from, to int32) {
	cached := &s.moveLists[(c.window>>1^c.window>>7)%uint64(len(s.moveLists))]
	if cached.coverage != c || cached.to == 0 {
		from = int32(len(s.moves))
		s.addMoves(c)
		*cached = moveList{c, from, int32(len(s.moves))}
	}
	return cached.from, cached.to
}

// addMoves adds a move for each span with options that the distortion limit, the ordered words and the zones allow.
func (s *search) addMoves(c coverage) {
	var total float32
	for start, end := range c.gaps(len(s.words)) {
		total += s.futureCost(start, end)
	}
	gap, zone := int(c.gap), s.openZone(c)
	seenOrdered, previous := false, -1 // among the untranslated words so far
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
			passedOrdered, skipped := seenOrdered, previous
			seenOrdered = seenOrdered || s.words[start].Ordered
			previous = start
			if s.opener(start) != zone {
				continue
			}
			for end := start + 1; end <= last; end++ {
				if passedOrdered && s.words[end-1].Ordered || !s.mayTake(end-1, skipped, gap) {
					break
				}
				sp := s.span(start, end-start)
				if sp.from == sp.to {
					continue
				}
				after := c.with(start, end)
				future := left + s.futureCost(end, gapEnd) - s.jumpCost*float32(after.jumpsLeft(end, len(s.words)))
				s.moves = append(s.moves, move{
					best:       byOrientation{sp.best[0] + future, sp.best[1] + future, sp.best[2] + future},
					future:     future,
					start:      int32(start),
					end:        int32(end),
					from:       sp.from,
					to:         sp.to,
					neighbours: after.around(start, end, s.engine.hierarchical),
					after:      after,
				})
			}
		}
	}
}

// jumpsLeft is the least distortion that it takes to finish a sentence of n words from a position:
// back to the first gap, and then over the words that are translated beyond it.
func (c coverage) jumpsLeft(position, n int) int {
	gap := int(c.gap)
	if gap == n {
		return 0
	}
	return max(position-gap, gap-position) + bits.OnesCount64(c.window)
}
