package phrase

import (
	"github.com/targum-mt/targum/decoder/internal/engine"
	"github.com/targum-mt/targum/internal/kernel/reuse"
	"github.com/targum-mt/targum/internal/model/feature"
)

// estimateFuture collects the options and finds the future cost of each gap: its
// best option, or the best sum over a split. A gap either ends the sentence or
// lies within the distortion limit, so the tables grow linearly.
func (s *search) estimateFuture() {
	n := len(s.words)
	s.options, s.optionRules = s.options[:0], s.optionRules[:0]
	s.width = max(s.longest, s.limit) + 1
	s.inner = reuse.Resized(s.inner, (n+1)*s.width)
	s.tails = reuse.Resized(s.tails, n+1)
	s.tails[n], s.inner[n*s.width] = 0, 0
	for start := n - 1; start >= 0; start-- {
		inner := s.inner[start*s.width:][:min(s.width, n-start+1)]
		tail := engine.Hopeless
		inner[0] = 0
		for length := 1; length < len(inner); length++ {
			inner[length] = engine.Hopeless
		}
		for length := 1; length <= min(n-start, s.longest); length++ {
			if length > 1 && !s.span(start, length).matched {
				continue
			}
			own := s.collect(start, length, inner[length]).best[feature.Monotone]
			for rest, cost := range s.inner[(start+length)*s.width:][:len(inner)-length] {
				inner[length+rest] = max(inner[length+rest], own+cost)
			}
			tail = max(tail, own+s.tails[start+length])
		}
		s.tails[start] = tail
	}
}

// futureCost is the estimate for translating [start, end) in order.
func (s *search) futureCost(start, end int) float32 {
	if end == len(s.words) {
		return s.tails[start]
	}
	return s.inner[start*s.width+end-start]
}
