package tune

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/targum-mt/targum/internal/model/feature"
)

// A region is the ball of weights in which a direct search trusts the pool. Far from the
// weights that made the lists, the decoder finds translations that they lack.
type region struct {
	centre feature.Vector
	radius float64
	free   []int // the weights that may move
	fixed  []int // those that keep their value at any scale
}

// with resets the fixed weights to their values at the centre, which a search at another scale has changed.
func (r region) with(weights feature.Vector) feature.Vector {
	for _, f := range r.fixed {
		weights[f] = r.centre[f]
	}
	return weights
}

func mean(all []feature.Vector) feature.Vector {
	mean := all[0]
	for i, weights := range all {
		mean = moved(mean, moved(weights, mean, -1), 1/float64(i+1))
	}
	return mean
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
func (p *pool) normalized(weights feature.Vector) feature.Vector {
	scaled := slices.Clone(weights)
	for _, f := range p.fixed {
		scaled[f] = 0
	}
	total := 0.0
	for _, w := range scaled {
		total += math.Abs(float64(w))
	}
	for i := 0; i < len(scaled) && total > 0; i++ {
		scaled[i] /= float32(total)
	}
	for _, f := range p.fixed {
		scaled[f] = weights[f]
	}
	return scaled
}
