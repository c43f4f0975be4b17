package tune

import (
	"math/rand/v2"
	"slices"

	"github.com/targum-mt/targum/internal/model/feature"
	"github.com/targum-mt/targum/internal/run/parallel"
)

// miraScale is the sum of the weights' magnitudes at which a unit of score counts as a matched word.
const miraScale = 4

// mira moves the weights, sentence by sentence, until a translation that is good and likely leads one that is bad and
// likely by as much as it is better. These are MIRA's "hope" and "fear". It returns the mean of the weights
// over the steps of a few runs, each of which takes the sentences in its own order.
func (p *pool) mira(r region, seed, round uint64) feature.Vector {
	const runs, epochs, aggressiveness = 2, 20, 0.01
	means := make([]feature.Vector, runs)
	parallel.Each(runs, func(run int) {
		random := rand.New(rand.NewPCG(seed, round<<32|uint64(run)))
		weights, step := moved(r.centre, r.centre, miraScale-1), make(feature.Vector, len(r.centre))
		average, steps := slices.Clone(weights), 1
		var gains [][]float32
		var scores []float32
		for range epochs {
			gains = p.gains(gains, average)
			for _, i := range random.Perm(len(p.sentences)) {
				c := &p.sentences[i]
				scores = c.scores(scores, weights)
				hope, fear := 0, 0
				for k, gain := range gains[i] {
					if scores[k]+gain > scores[hope]+gains[i][hope] {
						hope = k
					}
					if scores[k]-gain > scores[fear]-gains[i][fear] {
						fear = k
					}
				}
				for _, f := range r.free {
					step[f] = c.feature(f, hope) - c.feature(f, fear)
				}
				loss := float64(gains[i][hope] - gains[i][fear] - (scores[hope] - scores[fear]))
				rate := float32(min(aggressiveness, max(loss, 0)/(r.dot(step, step)+1e-9)))
				steps++
				for _, f := range r.free {
					weights[f] += float32(rate * step[f])
					average[f] += (weights[f] - average[f]) / float32(steps)
				}
			}
		}
		means[run] = average
	})
	return r.with(mean(means))
}
