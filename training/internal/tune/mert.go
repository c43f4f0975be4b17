package tune

import (
	"math"
	"math/rand/v2"

	"github.com/targum-mt/targum/internal/model/feature"
	"github.com/targum-mt/targum/internal/run/parallel"
)

// A round makes so many climbs, each of so many sweeps over the directions.
const climbs, sweeps = 12, 3

// mert climbs from the centre and from random points around it, and returns
// the mean of the local maxima. The objective is so rough that any one of them is largely chance. Their mean
// generalises better, especially as each climb sees its own half of the sentences.
func (p *pool) mert(r region, seed, round uint64) feature.Vector {
	summits := make([]feature.Vector, climbs)
	parallel.For(len(summits), func(s *lineSearch, i int) {
		random := rand.New(rand.NewPCG(seed, round<<32|uint64(i)))
		start := r.centre
		if i > 0 {
			start = moved(start, r.randomDirection(random), r.radius/2)
		}
		half := p.half(rand.New(rand.NewPCG(^seed, round<<32|uint64(i/2))), i%2)
		summits[i] = s.climb(half, r, start, random)
	})
	return mean(summits)
}

// half returns one of the two halves of a random split.
func (p *pool) half(random *rand.Rand, which int) *pool {
	half := &pool{Scorer: p.Scorer}
	for place, i := range random.Perm(len(p.sentences)) {
		if place%2 == which || len(p.sentences) == 1 {
			half.sentences = append(half.sentences, p.sentences[i])
		}
	}
	return half
}

// climb searches along each axis and as many random directions, in random order.
func (s *lineSearch) climb(p *pool, r region, weights feature.Vector, random *rand.Rand) feature.Vector {
	score := math.Inf(-1)
	for range sweeps {
		for _, i := range random.Perm(2 * len(r.free)) {
			direction := make(feature.Vector, len(weights))
			if i < len(r.free) {
				direction[r.free[i]] = 1
			} else {
				direction = r.randomDirection(random)
			}
			least, most := r.chord(weights, direction)
			if !(least < most) {
				continue
			}
			from, to := moved(weights, direction, least), moved(weights, direction, most)
			x, reached := s.best(p, from, to, -least/(most-least))
			if reached > score {
				weights, score = moved(weights, direction, least+float64(x*(most-least))), reached
			}
		}
	}
	return weights
}
