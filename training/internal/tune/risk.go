package tune

import (
	"math"
	"slices"

	"github.com/targum-mt/targum/internal/kernel/reuse"
	"github.com/targum-mt/targum/internal/metric"
	"github.com/targum-mt/targum/internal/model/feature"
	"github.com/targum-mt/targum/internal/run/parallel"
)

// minimumRisk maximises the score of the expected statistics, where a candidate's probability is the softmax of its
// weighted sum (Smith and Eisner 2006; Rosti et al. 2010), less a penalty on the distance from the region's centre.
// That objective is smooth, so Adam climbs it with no random choice.
func (p *pool) minimumRisk(r region) feature.Vector {
	const iterations, rate = 50, 0.06
	const sharpness = 6 // the sum of the weights' magnitudes, which sets how peaked the softmax is
	const pull = 0.02   // the strength of the penalty, for each sentence
	centre := moved(r.centre, r.centre, sharpness-1)
	weights := slices.Clone(centre)
	means, squares := make([]float64, len(centre)), make([]float64, len(centre))
	lists := make([]odds, len(p.sentences))
	expected := make([]metric.Stats, len(p.sentences))
	slopes := make([]feature.Vector, len(p.sentences))
	for step := 1.0; step <= iterations; step++ {
		parallel.Each(len(lists), func(i int) {
			c := &p.sentences[i]
			expected[i] = reuse.Zeros(expected[i], c.size)
			for k, share := range lists[i].shares(c, weights) {
				if share > 0 {
					expected[i].Add(c.statsOf(int32(k)), int64(share*fineness))
				}
			}
		})
		gradient := p.gradientAt(p.Sum(expected))
		parallel.Each(len(lists), func(i int) {
			c, shares := &p.sentences[i], lists[i].values
			average := gradient.dot(expected[i]) / fineness
			for k, share := range shares {
				if share > 0 {
					shares[k] *= float32(gradient.dot(c.statsOf(int32(k))) - average)
				}
			}
			slopes[i] = lists[i].weigh(slopes[i], c, r.free)
		})
		for _, f := range r.free {
			slope := pull * float64(len(slopes)) * float64(centre[f]-weights[f])
			for i := range slopes {
				slope += float64(slopes[i][f])
			}
			means[f] += (slope - means[f]) / min(step, 4)
			squares[f] += (slope*slope - squares[f]) / min(step, 20)
			weights[f] += float32(rate * (1 - step/(iterations+1)) * means[f] / math.Sqrt(squares[f]+1e-12))
		}
	}
	return r.with(weights)
}

// fineness is the unit of expected statistics. No score depends on their scale.
const fineness = 1 << 20

// A statsGradient is the derivative of the metric by each statistic, in words that go from wrong to right.
type statsGradient []float64

func (g statsGradient) dot(stats metric.Stats) (sum float64) {
	for i, n := range stats {
		sum += float64(g[i] * float64(n))
	}
	return sum
}

// gradientAt takes finite differences that are wide enough to round off the corner of the brevity penalty.
func (p *pool) gradientAt(total metric.Stats) (g statsGradient) {
	for i, n := range total {
		step := n/200 + 1
		above, below := n+step, max(n-step, 0) // a count below zero has no score
		total[i] = above
		high := p.Gain(total)
		total[i] = below
		low := p.Gain(total)
		total[i] = n
		g = append(g, (high-low)/float64(above-below)*fineness*p.wordsAPoint())
	}
	return g
}
