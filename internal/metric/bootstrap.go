package metric

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/targum-mt/targum/internal/run/parallel"
)

// Resamples is how many corpora the bootstrap draws.
const Resamples = 1000

// Resample scores corpora that are drawn from some sentences with replacement (Koehn 2004). One
// seed draws the same sentences for every system, which pairs their scores.
func (m Metric) Resample(sentences []Stats, seed uint64) []float64 {
	scores := make([]float64, Resamples)
	parallel.Each(Resamples, func(i int) {
		random, total := rand.New(rand.NewPCG(seed, uint64(i))), m.Zero()
		for range sentences {
			total.Add(sentences[random.IntN(len(sentences))], 1)
		}
		scores[i] = m.Score(total)
	})
	return scores
}

// Interval holds the middle 95% of resampled scores.
func Interval(scores []float64) [2]float64 {
	sorted, tail := slices.Sorted(slices.Values(scores)), len(scores)/40
	return [2]float64{sorted[tail], sorted[len(sorted)-1-tail]}
}

// PValue is the chance of so large a difference, either way, between two systems that are equally
// good. It takes their paired resamples, and moves the differences of those to a mean of zero.
func PValue(difference float64, a, b []float64) float64 {
	mean := 0.0
	for i := range a {
		mean += (a[i] - b[i]) / float64(len(a))
	}
	extreme := 1
	for i := range a {
		if math.Abs(a[i]-b[i]-mean) >= math.Abs(difference) {
			extreme++
		}
	}
	return float64(extreme) / float64(len(a)+1)
}
