package align

import (
	"math"

	"github.com/targum-mt/targum/internal/kernel"
	"github.com/targum-mt/targum/internal/kernel/reuse"
)

// In the models of this file each word chooses its partner by itself:
//
//	p(words | given) = Π_j  p0 t(j|null) + (1-p0) Σ_i a(i|j) t(j|i)

// independent computes their posteriors. prior fills in a(i|j) for a row.
func (g *grid) independent(p0 float32, prior func(j int, a []float32)) float64 {
	g.scratch = reuse.Zeros(g.scratch, g.width)
	var likelihood product
	for j := range g.words {
		prior(j, g.scratch[1:len(g.given)+1])
		row := g.row(j)
		total := kernel.Blend(row, 1-p0, row, g.scratch, 0, row) + float32(p0*g.null[j])
		kernel.Blend(row, 0, row, row, 1/total, row)
		g.null[j] *= p0 / total
		likelihood.times(float64(total))
	}
	return likelihood.log()
}

// model1 makes every given word, and no word, equally likely.
type model1 struct{}

func (model1) posteriors(g *grid, _ *direction, _ *positionCounts) float64 {
	return g.independent(1/float32(len(g.given)+1), func(j int, a []float32) {
		for i := 0; j == 0 && i < len(a); i++ {
			a[i] = 1 / float32(len(a))
		}
	})
}

// strayProbability is p0 for both forms of Model 2.
const strayProbability = 0.08

// opposite is the position among n that lies on the diagonal with position j among m. Positions count from 0.
func opposite(j, m, n int) int { return (2*j + 1) * n / (2 * m) }

// model2 has a table of the distances from the diagonal.
type model2 struct{}

func (model2) offset(g *grid, j, i int) choice {
	centre := opposite(j, len(g.words), len(g.given))
	return choice{offsets, min(len(g.given), lengthRows) - 1, i - centre, -centre, len(g.given) - 1 - centre}
}

func (m model2) posteriors(g *grid, d *direction, counts *positionCounts) float64 {
	t := &d.tables[offsets]
	logLikelihood := g.independent(strayProbability, func(j int, a []float32) {
		c := m.offset(g, j, 0)
		scale := float32(1 / t.mass(c.row, c.from, c.to))
		for i := range a {
			a[i] = t.weight(c.row, c.from+i) * scale
		}
	})
	for j := 0; counts != nil && j < len(g.words); j++ {
		c := m.offset(g, j, 0)
		d.offer(counts, c, float64(1-g.null[j]))
		for i, posterior := range g.row(j)[1 : len(g.given)+1] {
			d.take(counts, offsets, c.row, c.from+i, float64(posterior))
		}
	}
	return logLikelihood
}

// diagonal has a(i|j) ∝ exp(-tension × the distance of the two relative positions).
type diagonal struct{}

const firstTension, maxTension = 4, 40

func distance(g *grid, j, i int) float64 {
	return math.Abs((float64(i)+0.5)/float64(len(g.given)) - (float64(j)+0.5)/float64(len(g.words)))
}

// prior makes two geometric series, one on each side of the diagonal.
func (diagonal) prior(g *grid, tension float64, j int, a []float32) {
	centre, ratio, total := opposite(j, len(g.words), len(a)), math.Exp(-tension/float64(len(a))), 0.0
	type span struct{ from, to, step int }
	for _, series := range [...]span{{centre, centre + 1, 1}, {centre - 1, -1, -1}, {centre + 1, len(a), 1}} {
		weight := math.Exp(-tension * distance(g, j, series.from))
		for i := series.from; i != series.to; i += series.step {
			a[i], total, weight = float32(weight), total+weight, weight*ratio
		}
	}
	for i := range a {
		a[i] /= float32(total)
	}
}

func (m diagonal) posteriors(g *grid, d *direction, counts *positionCounts) float64 {
	type moments struct{ mean, square float64 }
	var priors []moments
	logLikelihood := g.independent(strayProbability, func(j int, a []float32) {
		m.prior(g, float64(d.tension), j, a)
		var prior moments
		for i, p := range a {
			x := distance(g, j, i)
			prior = moments{prior.mean + float64(p)*x, prior.square + float64(p)*x*x}
		}
		priors = append(priors, prior)
	})
	for j := 0; counts != nil && j < len(g.words); j++ {
		linked, found := float64(1-g.null[j]), 0.0
		for i, posterior := range g.row(j)[1 : len(g.given)+1] {
			found += float64(posterior) * distance(g, j, i)
		}
		counts.slope[0] += countOf(linked*priors[j].mean - found)
		counts.slope[1] -= countOf(linked * (priors[j].square - priors[j].mean*priors[j].mean))
	}
	return logLikelihood
}
