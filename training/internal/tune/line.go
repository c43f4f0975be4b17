package tune

import (
	"math"
	"slices"

	"github.com/targum-mt/targum/internal/metric"
	"github.com/targum-mt/targum/internal/model/feature"
)

// A line is a candidate's score as the weights go from one point, at x = 0, to another, at x = 1.
type line struct {
	first, last float32
	candidate   int32
}

func (l line) at(x float32) float32 { return l.first + float32(x*(l.last-l.first)) }

// A change is what happens to the statistics where a sentence's best candidate changes.
type change struct{ from, to metric.Stats }

// A lineSearch is one goroutine's scratch for Och's line search.
type lineSearch struct {
	firsts, lasts []float32
	lines         []line
	changes       []change
	crossings     []uint64 // the bits of an x, which sort as x does, above an index into changes
}

// best returns the x that gives the pool its highest gain between two points,
// and that gain. Among equals, it takes the interval nearest to here.
func (s *lineSearch) best(p *pool, from, to feature.Vector, here float64) (x, score float64) {
	total := p.Zero()
	s.changes, s.crossings = s.changes[:0], s.crossings[:0]
	for i := range p.sentences {
		c := &p.sentences[i]
		s.firsts, s.lasts = c.scores(s.firsts, from), c.scores(s.lasts, to)
		total.Add(c.statsOf(s.envelope(c)), 1)
	}
	slices.Sort(s.crossings)
	// Narrower intervals are artefacts of rounding: no weights would land in them.
	const narrowest = 1e-5
	left, score := 0.0, math.Inf(-1)
	consider := func(right float64) {
		middle := (left + right) / 2
		if right-left > narrowest {
			if gain := p.Gain(total); gain > score || gain == score && math.Abs(middle-here) < math.Abs(x-here) {
				x, score = middle, gain
			}
		}
		left = right
	}
	for _, crossing := range s.crossings {
		consider(float64(math.Float32frombits(uint32(crossing >> 32))))
		total.Add(s.changes[uint32(crossing)].from, -1)
		total.Add(s.changes[uint32(crossing)].to, 1)
	}
	consider(1)
	return x, score
}

// envelope records the crossings of one sentence's upper envelope, and returns
// the candidate that is best at 0. It needs no sort: as in quickhull, most lines
// are discarded by their first comparison.
func (s *lineSearch) envelope(c *candidates) int32 {
	firsts, lasts := s.firsts, s.lasts[:len(s.firsts)]
	i, j := argmax(firsts), argmax(lasts)
	a, b := line{firsts[i], lasts[i], i}, line{firsts[j], lasts[j], j}
	if a.last < b.last {
		x := meeting(a, b)
		lines, height := s.lines[:0], a.at(x)
		for k, first := range firsts {
			if l := (line{first, lasts[k], int32(k)}); l.at(x) > height {
				lines = append(lines, l)
			}
		}
		s.lines = lines
		s.between(a, b, lines, c)
	}
	return i
}

func argmax(scores []float32) (best int32) {
	highest := scores[0]
	for i, score := range scores {
		if score > highest {
			best, highest = int32(i), score
		}
	}
	return best
}

// meeting is where b, which ends higher, overtakes a.
func meeting(a, b line) float32 {
	lead := max(a.first-b.first, 0)
	return lead / (lead + (b.last - a.last))
}

// between records the crossings from a to b, two lines of the envelope, given
// the lines that may come between them. It reorders those.
func (s *lineSearch) between(a, b line, lines []line, c *candidates) {
	x := meeting(a, b)
	var top line
	above, height := 0, a.at(x)
	highest := height
	for i, l := range lines {
		if y := l.at(x); y > height && a.last < l.last && l.last < b.last {
			lines[above], lines[i] = l, lines[above]
			above++
			if y > highest {
				top, highest = l, y
			}
		}
	}
	if above > 0 {
		s.between(a, top, lines[:above], c)
		s.between(top, b, lines[:above], c)
	} else if from, to := c.statsOf(a.candidate), c.statsOf(b.candidate); !slices.Equal(from, to) {
		s.crossings = append(s.crossings, uint64(math.Float32bits(x))<<32|uint64(len(s.changes)))
		s.changes = append(s.changes, change{from, to})
	}
}
