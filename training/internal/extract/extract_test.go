package extract

import (
	"math/rand/v2"
	"testing"

	"github.com/targum-mt/targum/internal/model/feature"
	"github.com/targum-mt/targum/training/internal/align"
)

func spansUpTo(n, limit int) (spans []Span) {
	for start := range n {
		for end := start + 1; end <= min(n, start+limit); end++ {
			spans = append(spans, Span{uint8(start), uint8(end)})
		}
	}
	return spans
}

func consistent(p Pair, links []align.Link) (linked bool) {
	for _, l := range links {
		source, target := uint8(l.Source), uint8(l.Target)
		inSource := p.Source.Start <= source && source < p.Source.End
		inTarget := p.Target.Start <= target && target < p.Target.End
		if inSource != inTarget {
			return false
		}
		linked = linked || inSource
	}
	return linked
}

func TestPairsAreExactlyTheConsistentOnes(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 10))
	var s Sentence
	for range 500 {
		sources, targets, limit := 1+random.IntN(8), 1+random.IntN(8), 1+random.IntN(7)
		var links []align.Link
		for range random.IntN(7) {
			source, target := random.IntN(sources), random.IntN(targets)
			links = append(links, align.Link{Source: uint16(source), Target: uint16(target)})
		}
		s.Load(sources, targets, links)
		found := map[Pair]int{}
		for _, p := range s.AppendPairs(nil, limit) {
			found[p]++
		}
		for _, source := range spansUpTo(sources, limit) {
			for _, target := range spansUpTo(targets, limit) {
				if p := (Pair{source, target}); consistent(p, links) {
					found[p]--
				}
			}
		}
		for p, surplus := range found {
			if surplus != 0 {
				t.Fatalf("links %v, limit %d: %v is found %+d times too often", links, limit, p, surplus)
			}
		}
	}
}

func TestOrientations(t *testing.T) {
	var s Sentence // the red car | el coche rojo
	s.Load(3, 3, []align.Link{{Source: 0, Target: 0}, {Source: 1, Target: 2}, {Source: 2, Target: 1}})
	for p, want := range map[Pair][2]feature.Orientation{
		{Span{0, 1}, Span{0, 1}}: {feature.Monotone, feature.Discontinuous},
		{Span{2, 3}, Span{1, 2}}: {feature.Discontinuous, feature.Swap},
		{Span{1, 2}, Span{2, 3}}: {feature.Swap, feature.Discontinuous},
		{Span{1, 3}, Span{1, 3}}: {feature.Monotone, feature.Monotone},
	} {
		if backward, forward := s.Orientations(p); backward != want[0] || forward != want[1] {
			t.Errorf("%v: %v and %v, not %v", p, backward, forward, want)
		}
	}
}

func TestBlockOrientations(t *testing.T) {
	var s Sentence // the very red car goes | el coche muy rojo se va
	s.Load(5, 6, []align.Link{
		{Source: 0, Target: 0}, {Source: 1, Target: 2}, {Source: 2, Target: 3},
		{Source: 3, Target: 1}, {Source: 4, Target: 5},
	})
	for p, want := range map[Pair][2]feature.Orientation{
		{Span{3, 4}, Span{1, 2}}: {feature.Discontinuous, feature.Discontinuous},
		{Span{1, 3}, Span{2, 4}}: {feature.Swap, feature.Monotone},
		{Span{2, 3}, Span{3, 4}}: {feature.Monotone, feature.Monotone},
		{Span{4, 5}, Span{5, 6}}: {feature.Monotone, feature.Monotone},
	} {
		if backward, forward := s.BlockOrientations(p); backward != want[0] || forward != want[1] {
			t.Errorf("%v: %v and %v, not %v", p, backward, forward, want)
		}
	}
}
