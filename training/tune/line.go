package tune

import (
	"cmp"
	"math"
	"slices"

	"github.com/targum-mt/targum/decoder/feature"
	"github.com/targum-mt/targum/internal/metric"
)

// A line is a candidate's score along weights + x·direction.
type line struct {
	slope, intercept float32
	candidate        int32
}

// A crossing is a point where a sentence's best candidate changes.
type crossing struct {
	x        float64
	from, to *metric.BLEUStats
}

// A lineSearch is one goroutine's scratch for Och's line search.
type lineSearch struct {
	slopes, intercepts []float32
	lines              []line
	crossings          []crossing
}

// best returns the step along direction that gives the pool its highest BLEU, and that BLEU.
func (s *lineSearch) best(p pool, weights, direction feature.Vector) (step, score float64) {
	var total metric.BLEUStats
	s.crossings = s.crossings[:0]
	for i := range p {
		s.slopes, s.intercepts = p[i].scores(s.slopes, direction), p[i].scores(s.intercepts, weights)
		total.Add(&p[i].stats[s.envelope(p[i].stats)])
	}
	slices.SortFunc(s.crossings, func(a, b crossing) int { return cmp.Compare(a.x, b.x) })
	// Narrower intervals are artefacts of rounding: no weights would land in them.
	const narrowest = 1e-5
	score = -1
	for i, left := 0, math.Inf(-1); i <= len(s.crossings); i++ {
		right := math.Inf(1)
		if i < len(s.crossings) {
			right = s.crossings[i].x
		}
		if right-left > narrowest {
			x := inside(left, right)
			if here := total.Score(); here > score || here == score && math.Abs(x) < math.Abs(step) {
				step, score = x, here
			}
		}
		if i < len(s.crossings) {
			total.Sub(s.crossings[i].from)
			total.Add(s.crossings[i].to)
		}
		left = right
	}
	return step, score
}

// inside picks a point of an interval: 0 if it can, to stay put.
func inside(left, right float64) float64 {
	const margin = 0.05
	switch {
	case left < 0 && 0 < right:
		return 0
	case math.IsInf(left, -1):
		return right - margin
	case math.IsInf(right, 1):
		return left + margin
	}
	return (left + right) / 2
}

// envelope records the crossings of one sentence's upper envelope, and returns
// the candidate that is best far to the left. It needs no sort: as in quickhull,
// most lines are discarded by their first comparison.
func (s *lineSearch) envelope(stats []metric.BLEUStats) int32 {
	first := line{s.slopes[0], s.intercepts[0], 0}
	left, top, right := first, first, first
	for i, slope := range s.slopes {
		l := line{slope, s.intercepts[i], int32(i)}
		if slope <= left.slope && (slope < left.slope || l.intercept > left.intercept) {
			left = l
		}
		if slope >= right.slope && (slope > right.slope || l.intercept > right.intercept) {
			right = l
		}
		if l.intercept > top.intercept {
			top = l
		}
	}
	s.lines = slices.Grow(s.lines[:0], len(s.slopes))[:len(s.slopes)]
	for _, ends := range [...][2]line{{left, top}, {top, right}} {
		if ends[0].slope < ends[1].slope {
			x, height := meeting(ends[0], ends[1])
			n := 0
			for i, slope := range s.slopes {
				s.lines[n] = line{slope, s.intercepts[i], int32(i)}
				if s.lines[n].at(x) > height {
					n++
				}
			}
			s.between(ends[0], ends[1], s.lines[:n], stats)
		}
	}
	return left.candidate
}

func (l line) at(x float64) float64 { return float64(l.intercept) + float64(x*float64(l.slope)) }

func meeting(a, b line) (x, height float64) {
	x = (float64(a.intercept) - float64(b.intercept)) / (float64(b.slope) - float64(a.slope))
	return x, a.at(x)
}

// between records the crossings from a to b, two lines of the envelope, given
// the lines that may come between them. It reorders those.
func (s *lineSearch) between(a, b line, lines []line, stats []metric.BLEUStats) {
	x, height := meeting(a, b)
	var top line
	above, highest := 0, height
	for i, l := range lines {
		if y := l.at(x); y > height && a.slope < l.slope && l.slope < b.slope {
			lines[above], lines[i] = l, lines[above]
			above++
			if y > highest {
				top, highest = l, y
			}
		}
	}
	if above == 0 {
		if stats[a.candidate] != stats[b.candidate] {
			s.crossings = append(s.crossings, crossing{x, &stats[a.candidate], &stats[b.candidate]})
		}
		return
	}
	s.between(a, top, lines[:above], stats)
	s.between(top, b, lines[:above], stats)
}
