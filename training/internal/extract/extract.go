// Package extract finds the spans of a sentence pair that translate each other:
// those with a link inside and none that leaves (Och and Ney 2004). Each kind of rule is a Grammar on top of them.
package extract

import (
	"github.com/targum-mt/targum/internal/model/feature"
	"github.com/targum-mt/targum/training/internal/align"
)

// A Span is the positions from Start up to but not including End.
type Span struct{ Start, End uint8 }

// A Pair is a source span and a target span that are consistent with the links.
type Pair struct{ Source, Target Span }

// A Sentence answers questions about one pair's links. Its memory is reused by Load.
type Sentence struct {
	// For each position: the span of the other side that it links to; empty if none.
	ofSource, ofTarget []Span
	linked             []bool // by source and target position, with a border
	width              int
}

var nowhere = Span{Start: 255}

func (s Span) empty() bool { return s.End == 0 }

func (s Span) len() int { return int(s.End - s.Start) }

func (s Span) holds(position uint8) bool { return position-s.Start < s.End-s.Start }
func (s Span) covers(o Span) bool        { return s.Start <= o.Start && o.End <= s.End }
func (s Span) meets(o Span) bool         { return s.Start < o.End && o.Start < s.End }
func (p Pair) covers(o Pair) bool        { return p.Source.covers(o.Source) && p.Target.covers(o.Target) }

func (s Span) union(o Span) Span { return Span{min(s.Start, o.Start), max(s.End, o.End)} }

func filled(spans []Span, n int) []Span {
	spans = spans[:0]
	for range n {
		spans = append(spans, nowhere)
	}
	return spans
}

// Load sets the pair: its numbers of source and target words, and its links.
func (s *Sentence) Load(sources, targets int, links []align.Link) {
	s.ofSource = filled(s.ofSource, sources)
	s.ofTarget = filled(s.ofTarget, targets)
	s.width = targets + 2
	s.linked = append(s.linked[:0], make([]bool, (sources+2)*s.width)...)
	s.linked[0], s.linked[len(s.linked)-1] = true, true // the sentences' corners count as links
	for _, l := range links {
		s.ofSource[l.Source] = s.ofSource[l.Source].union(Span{uint8(l.Target), uint8(l.Target + 1)})
		s.ofTarget[l.Target] = s.ofTarget[l.Target].union(Span{uint8(l.Source), uint8(l.Source + 1)})
		s.linked[(int(l.Source)+1)*s.width+int(l.Target)+1] = true
	}
}

// Core is the least target span that holds all links of a source span.
func (s *Sentence) Core(source Span) Span {
	core := nowhere
	for _, span := range s.ofSource[source.Start:source.End] {
		core = core.union(span)
	}
	return core
}

// keepsTo says whether all links of a target span lie within a source span.
func (s *Sentence) keepsTo(target, source Span) bool {
	back := source
	for _, span := range s.ofTarget[target.Start:target.End] {
		back = back.union(span)
	}
	return back == source
}

// tight says whether the words at all four edges of p have links.
func (s *Sentence) tight(p Pair) bool {
	return !s.ofSource[p.Source.Start].empty() && !s.ofSource[p.Source.End-1].empty() &&
		!s.ofTarget[p.Target.Start].empty() && !s.ofTarget[p.Target.End-1].empty()
}

// AppendPairs appends every consistent pair with at most limit words a side,
// those with unlinked words at their edges included.
func (s *Sentence) AppendPairs(pairs []Pair, limit int) []Pair {
	for start := range s.ofSource {
		core := nowhere
		for end := start + 1; end <= min(len(s.ofSource), start+limit); end++ {
			core = core.union(s.ofSource[end-1])
			if core.empty() {
				continue
			}
			if int(core.End-core.Start) > limit {
				break
			}
			if source := (Span{uint8(start), uint8(end)}); s.keepsTo(core, source) {
				pairs = s.appendWidened(pairs, source, core, limit)
			}
		}
	}
	return pairs
}

func (s *Sentence) appendWidened(pairs []Pair, source, core Span, limit int) []Pair {
	for start := int(core.Start); ; start-- {
		for end := int(core.End); end-start <= limit; end++ {
			pairs = append(pairs, Pair{source, Span{uint8(start), uint8(end)}})
			if end == len(s.ofTarget) || !s.ofTarget[end].empty() {
				break
			}
		}
		if start == 0 || !s.ofTarget[start-1].empty() {
			return pairs
		}
	}
}

// Orientations returns the word-based orientation of p towards the target word before it, and the one after.
func (s *Sentence) Orientations(p Pair) (backward, forward feature.Orientation) {
	left, right := s.linked[int(p.Source.Start)*s.width:], s.linked[(int(p.Source.End)+1)*s.width:]
	before, after := p.Target.Start, p.Target.End+1
	return orientation(left[before], right[before]), orientation(right[after], left[after])
}

// BlockOrientations is Orientations towards the nearest linked target words, across the source words
// that have no link or are translated by then: the coverage form of hierarchical orientation (Cherry et al. 2012).
func (s *Sentence) BlockOrientations(p Pair) (backward, forward feature.Orientation) {
	reaches := func(source, step, target int, translated uint8) bool {
		for ; !s.linked[(source+1)*s.width+target+1]; source += step {
			if source < 0 || source == len(s.ofSource) {
				return false
			}
			if links := s.ofSource[source]; !links.empty() && links.Start >= translated {
				return false
			}
		}
		return true
	}
	left := int(p.Source.Start) - 1
	right := int(p.Source.End)
	before := int(p.Target.Start) - 1
	after := int(p.Target.End)
	for before >= 0 && s.ofTarget[before].empty() {
		before--
	}
	for after < len(s.ofTarget) && s.ofTarget[after].empty() {
		after++
	}
	return orientation(reaches(left, -1, before, p.Target.Start), reaches(right, 1, before, p.Target.Start)),
		orientation(reaches(right, 1, after, p.Target.End), reaches(left, -1, after, p.Target.End))
}

func orientation(inOrder, swapped bool) feature.Orientation {
	switch {
	case inOrder == swapped:
		return feature.Discontinuous
	case inOrder:
		return feature.Monotone
	}
	return feature.Swap
}
