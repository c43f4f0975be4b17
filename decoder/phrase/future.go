package phrase

import "github.com/targum-mt/targum/decoder/feature"

// hopeless is below every real score, and stays finite in sums.
const hopeless = float32(-1e30)

// estimateFuture collects the options and finds what each gap is worth: its
// best option, or the best sum over a split. A gap either ends the sentence or
// lies within the distortion limit, so the tables grow linearly.
func (s *Search) estimateFuture(words []Word) {
	n := len(words)
	s.options, s.optionRules = s.options[:0], s.optionRules[:0]
	s.width = max(s.longest, s.limit) + 1
	s.inner = resized(s.inner, (n+1)*s.width)
	s.heads, s.tails, s.entry, s.exit = resized(s.heads, n+1), resized(s.tails, n+1), resized(s.entry, n+1), resized(s.exit, n+1)
	s.heads[0], s.tails[n], s.entry[n], s.exit[0], s.inner[0] = 0, 0, 0, 0, 0
	for end := 1; end <= n; end++ {
		s.heads[end], s.exit[end], s.inner[end*s.width] = hopeless, hopeless, 0
		for length := 1; length <= min(end, s.width-1); length++ {
			start, best := end-length, hopeless
			for first := 1; first < min(length, s.longest+1); first++ {
				best = larger(best, s.span(start, first).best[feature.Monotone]+s.inner[(start+first)*s.width+length-first])
			}
			if length <= s.longest {
				own := s.collect(start, length, words[start], best).best[feature.Monotone]
				best, s.heads[end] = larger(best, own), larger(s.heads[end], s.heads[start]+own)
			}
			s.inner[start*s.width+length] = best
		}
		s.exit[end] = (s.exit[end] - s.heads[end]) * K[6]
	}
	s.exit[n] = 0
	for start := n - 1; start >= 0; start-- {
		monotone, other := hopeless, hopeless
		for length := 1; length <= min(n-start, s.longest); length++ {
			best, rest := &s.span(start, length).best, s.tails[start+length]
			monotone = larger(monotone, best[feature.Monotone]+rest)
			other = larger(other, larger(best[feature.Swap], best[feature.Discontinuous])+rest)
		}
		s.tails[start], s.entry[start] = monotone, (other-monotone)*K[7]
	}
}

// worth is the estimate for translating [start, end) in order.
func (s *Search) worth(start, end int) float32 {
	if end == s.length {
		return s.tails[start]
	}
	return s.inner[start*s.width+end-start]
}

// gapWorth also counts the cost of entering and leaving the gap out of order.
func (s *Search) gapWorth(start, end int) float32 {
	if start == end {
		return 0
	}
	return s.entry[start] + s.worth(start, end) + s.exit[end]
}

// larger is max without its care for NaN and -0, which costs several instructions.
func larger(a, b float32) float32 {
	if a > b {
		return a
	}
	return b
}

func resized[T any](s []T, n int) []T {
	if cap(s) < n {
		return make([]T, n, 2*n)
	}
	return s[:n]
}
