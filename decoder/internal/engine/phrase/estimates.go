package phrase

import (
	"slices"

	"github.com/targum-mt/targum/decoder/internal/engine"
	"github.com/targum-mt/targum/internal/model/feature"
)

// estimates copies out the options and the future costs. Positions count from offset.
func (s *search) estimates(offset int) *engine.Estimates {
	n := len(s.words)
	e := &engine.Estimates{ToEnd: slices.Clone(s.tails[:n])}
	for start := range n {
		var costs []float32
		for length := 1; length < min(s.width, n-start+1); length++ {
			costs = append(costs, s.futureCost(start, start+length))
		}
		e.FutureCosts = append(e.FutureCosts, costs)
		for length := 1; length <= s.longest; length++ {
			where := feature.Span{Start: int32(offset + start), End: int32(offset + start + length)}
			sp := s.span(start, length)
			for i := sp.from; i < sp.to; i++ {
				step := feature.Step{Span: where, Rule: s.optionRules[i]}
				estimate := s.options[i].estimate[feature.Monotone]
				e.Options = append(e.Options, engine.Option{Step: step, Estimate: estimate})
			}
		}
	}
	return e
}
