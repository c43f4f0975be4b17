package corpus

import "slices"

// A sampler keeps every stride-th pair of a stream of unknown length.
type sampler struct {
	stride int
	pairs  []Pair
}

// The sample is one pair in sampleShare, up to maxSample.
const (
	maxSample   = 1000
	sampleShare = 10
)

func (s *sampler) offer(index int, pair Pair) {
	if index%s.stride != 0 {
		return
	}
	s.pairs = append(s.pairs, pair)
	if len(s.pairs) == 2*maxSample {
		for i := range maxSample {
			s.pairs[i] = s.pairs[2*i]
		}
		s.stride, s.pairs = 2*s.stride, slices.Delete(s.pairs, maxSample, len(s.pairs))
	}
}

func (s *sampler) take(total int) (pairs []Pair, indexes []int) {
	size := min(maxSample, total/sampleShare)
	for i := range size {
		at := i * len(s.pairs) / size
		pairs, indexes = append(pairs, s.pairs[at]), append(indexes, at*s.stride)
	}
	return pairs, indexes
}
