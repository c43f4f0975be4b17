package tune

import (
	"math"
	"slices"

	"github.com/targum-mt/targum/internal/model/feature"
	"github.com/targum-mt/targum/internal/run/parallel"
)

// grid tries evenly spaced values of each weight in turn, on a grid that gets finer with each sweep.
func (p *pool) grid(r region) feature.Vector {
	const steps = 6 // each way
	weights := r.centre
	for span := r.radius / 2; span > r.radius/10; span /= 2 {
		for _, f := range r.free {
			var points [2*steps + 1]feature.Vector
			var gains [len(points)]float64
			parallel.Each(len(points), func(i int) { // the nearest first, since the first of equals wins
				points[i] = slices.Clone(weights)
				points[i][f] += float32(span * float64((i+1)/2*(1-i%2*2)) / steps)
				gains[i] = p.Gain(p.choose(points[i], nil))
			})
			weights = points[slices.Index(gains[:], slices.Max(gains[:]))]
		}
	}
	return weights
}

// maximumEntropy makes each list's best translation as probable as it can, by generalised iterative scaling
// (Darroch and Ratcliff 1972):
//
//	λ_f += log(observed_f / expected_f) / C
//
// That needs features which are not negative and sum to at most C, so each counts from its least value in the list,
// in units of its mean range.
func (p *pool) maximumEntropy(r region) feature.Vector {
	const iterations, sharpness = 150, 4
	size, gains := len(r.centre), p.gains(nil, r.centre)
	least := make([]feature.Vector, len(p.sentences))
	units := make([]float64, size)
	observed := make([]float64, size)
	for i := range p.sentences {
		c := &p.sentences[i]
		least[i] = make(feature.Vector, size)
		for _, f := range r.free {
			least[i][f] = slices.Min(c.row(f))
			units[f] += float64(slices.Max(c.row(f))-least[i][f]) / float64(len(p.sentences))
			observed[f] += float64(c.feature(f, int(argmax(gains[i]))) - least[i][f])
		}
	}
	bound := 0.0
	for i := range p.sentences {
		for k := range gains[i] {
			sum := 0.0
			for _, f := range r.free {
				sum += float64(p.sentences[i].feature(f, k)-least[i][f]) / units[f]
			}
			bound = max(bound, sum)
		}
	}
	weights, expected := moved(r.centre, r.centre, sharpness-1), make([]feature.Vector, len(p.sentences))
	for range iterations {
		parallel.For(len(p.sentences), func(s *odds, i int) {
			s.shares(&p.sentences[i], weights)
			expected[i] = s.weigh(expected[i], &p.sentences[i], r.free)
		})
		for _, f := range r.free {
			sum := 0.0
			for i := range expected {
				sum += float64(expected[i][f] - least[i][f])
			}
			weights[f] += float32(math.Log((observed[f]+1)/(max(sum, 0)+1)) / (bound * units[f]))
		}
	}
	return r.with(weights)
}
