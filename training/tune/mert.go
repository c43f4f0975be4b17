package tune

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/targum-mt/targum/decoder/feature"
	"github.com/targum-mt/targum/internal/parallel"
)

// A round makes so many climbs, each of so many sweeps over the directions.
const climbs, sweeps = 12, 3

// A region is the ball of weights in which the pool is trusted. Far from the
// weights that made the lists, the decoder finds translations that they lack.
type region struct {
	centre feature.Vector
	radius float64
	free   []int // the weights that may move
}

// optimize climbs from the centre and from random points around it, and returns
// the mean of the summits. One summit of so rough a surface owes much to chance;
// their mean carries over better, the more so as each climb sees its own half of the sentences.
func (p pool) optimize(centre feature.Vector, reach float64, seed, round uint64) feature.Vector {
	r := region{centre: normalized(centre), free: p.free(len(centre))}
	r.radius = reach * math.Sqrt(r.dot(r.centre, r.centre))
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
	mean := r.centre
	for i, summit := range summits {
		mean = moved(mean, moved(summit, mean, -1), 1/float64(i+1))
	}
	return normalized(mean)
}

// half returns one of the two halves of a random split.
func (p pool) half(random *rand.Rand, which int) (half pool) {
	for place, i := range random.Perm(len(p)) {
		if place%2 == which || len(p) == 1 {
			half = append(half, p[i])
		}
	}
	return half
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

// climb searches along each axis and as many random directions, in random order.
func (s *lineSearch) climb(p pool, r region, weights feature.Vector, random *rand.Rand) feature.Vector {
	score := 0.0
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
			x, reached := s.best(p, moved(weights, direction, least), moved(weights, direction, most), -least/(most-least))
			if reached > score {
				weights, score = moved(weights, direction, least+float64(x*(most-least))), reached
			}
		}
	}
	return weights
}

// chord returns the steps along a unit direction at which weights leave the region.
func (r region) chord(weights, direction feature.Vector) (least, most float64) {
	offset := moved(weights, r.centre, -1)
	along := r.dot(offset, direction)
	half := math.Sqrt(float64(along*along) - r.dot(offset, offset) + float64(r.radius*r.radius))
	return -along - half, -along + half
}

func (r region) dot(a, b feature.Vector) (sum float64) {
	for _, f := range r.free {
		sum += float64(a[f] * b[f])
	}
	return sum
}

func (r region) randomDirection(random *rand.Rand) feature.Vector {
	direction := make(feature.Vector, len(r.centre))
	for _, f := range r.free {
		direction[f] = float32(random.NormFloat64())
	}
	length := float32(math.Sqrt(r.dot(direction, direction)))
	for _, f := range r.free {
		direction[f] /= length
	}
	return direction
}

func moved(weights, direction feature.Vector, step float64) feature.Vector {
	sum := make(feature.Vector, len(weights))
	for i := range sum {
		sum[i] = weights[i] + float32(float32(step)*direction[i])
	}
	return sum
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
