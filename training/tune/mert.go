package tune

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/targum-mt/targum/decoder/feature"
	"github.com/targum-mt/targum/internal/parallel"
)

// optimize climbs from the current weights and from random points around them.
// It returns the mean of the summits that come close to the highest: one summit
// of so rough a surface owes much to chance, and their mean carries over better.
func (p pool) optimize(current feature.Vector, seed, round uint64) feature.Vector {
	type summit struct {
		weights feature.Vector
		score   float64
	}
	summits, free := make([]summit, int(K[2])), p.free(len(current))
	parallel.For(len(summits), func(s *lineSearch, i int) {
		random := rand.New(rand.NewPCG(seed, round<<32|uint64(i)))
		start := normalized(current)
		if i > 0 {
			start = moved(start, randomDirection(random, len(current), free), float64(K[4]))
		}
		summits[i].weights, summits[i].score = s.climb(p, start, free, random)
	})
	highest := 0.0
	for _, s := range summits {
		highest = max(highest, s.score)
	}
	mean := make(feature.Vector, len(current))
	for _, s := range summits {
		for i := 0; i < len(mean) && s.score >= highest-float64(K[5]); i++ {
			mean[i] += s.weights[i]
		}
	}
	mean[feature.Unknown] = current[feature.Unknown]
	return normalized(mean)
}

// free lists the weights to tune: those of features that differ within some
// sentence. The cost of a copied word is fixed.
func (p pool) free(size int) (free []int) {
	for f := range size {
		if f != feature.Unknown && slices.ContainsFunc(p, func(c candidates) bool {
			row := c.features[f*c.width:][:len(c.stats)]
			return slices.Min(row) < slices.Max(row)
		}) {
			free = append(free, f)
		}
	}
	return free
}

// climb searches along each axis and as many random directions, until a whole sweep gains next to nothing.
func (s *lineSearch) climb(p pool, weights feature.Vector, free []int, random *rand.Rand) (feature.Vector, float64) {
	score := 0.0
	for range int(K[8]) {
		before := score
		for _, i := range random.Perm(2 * len(free)) {
			direction := make(feature.Vector, len(weights))
			if i < len(free) {
				direction[free[i]] = 1
			} else {
				direction = randomDirection(random, len(weights), free)
			}
			if step, reached := s.best(p, weights, direction); reached > score {
				weights, score = moved(weights, direction, step), reached
			}
		}
		if score-before < float64(K[3]) {
			break
		}
	}
	return weights, score
}

func randomDirection(random *rand.Rand, size int, free []int) feature.Vector {
	direction := make(feature.Vector, size)
	for _, f := range free {
		direction[f] = float32(random.NormFloat64())
	}
	return normalized(direction)
}

func moved(weights, direction feature.Vector, step float64) feature.Vector {
	sum := make(feature.Vector, len(weights))
	for i := range sum {
		sum[i] = weights[i] + float32(float32(step)*direction[i])
	}
	return normalized(sum)
}

// normalized scales the tuned weights so that their magnitudes sum to 1, as Moses does.
func normalized(weights feature.Vector) feature.Vector {
	scaled := slices.Clone(weights)
	scaled[feature.Unknown] = 0
	total := 0.0
	for _, w := range scaled {
		total += math.Abs(float64(w))
	}
	for i := 0; i < len(scaled) && total > 0; i++ {
		scaled[i] /= float32(total)
	}
	scaled[feature.Unknown] = weights[feature.Unknown]
	return scaled
}
