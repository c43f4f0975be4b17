package align

import (
	"github.com/targum-mt/targum/internal/kernel"
	"github.com/targum-mt/targum/internal/kernel/reuse"
	"github.com/targum-mt/targum/store/vocab"
)

// hmm has the last column that generated a word for its state. The next word comes from no word
// with probability p0, and the state stays; or else from column i, by a jump:
//
//	α[j][i] = t(j|i) (1-p0) Σ_k α[j-1][k] jump(k, i) + α[j-1][i] p0 t(j|null)
//
// The last jump is to the column after the sentence. Frequent words have jumps of their own (He 2007).
type hmm struct{}

const nullProbability = 0.2

// jump is the choice of the jump from column k to column i.
func (hmm) jump(g *grid, k, i int) choice {
	row := vocab.Begin
	if k > 0 {
		row = g.given[k-1]
		if int(row) >= jumpRows {
			row = vocab.Unknown
		}
	}
	return choice{jumps, int(row), i - k, 1 - k, len(g.given) + 1 - k}
}

// posteriors is the forward-backward algorithm. Each row is scaled to sum to 1, so long pairs cannot underflow.
func (m hmm) posteriors(g *grid, d *direction, counts *positionCounts) float64 {
	const p0 = nullProbability
	rows, states, w := len(g.words), len(g.given)+1, g.width
	g.scratch = reuse.Zeros(g.scratch, (3*rows+2*states+5)*w+2*rows+1)
	rest := g.scratch
	take := func(n int) (part []float32) {
		part, rest = rest[:n], rest[n:]
		return part
	}
	outOf, into, exit, beta, step := take(states*w), take(states*w), take(w), take(w), take(w)
	alphas, arriving, onward, scales, column := take((rows+1)*w), take(rows*w), take(rows*w), take(rows+1), take(rows)

	t := &d.tables[jumps]
	for k := range states {
		c := m.jump(g, k, 0)
		weights, scale := t.weights[c.row*t.width:][:t.width], (1-p0)/float32(t.mass(c.row, c.from, c.to))
		row := outOf[k*w:][:states]
		for i := 1; i < len(row); i++ {
			row[i] = weights[t.column(i-k)] * scale
			into[i*w+k] = row[i]
		}
		exit[k] = weights[t.column(states-k)] * scale
	}

	// The α before row j is alphas[j] × scales[j].
	var likelihood product
	alphas[0], scales[0] = 1, 1
	for j := range rows {
		alpha, to := alphas[j*w:][:w], arriving[j*w:][:w]
		kernel.Combine(to, alpha[:states], outOf, 0, w)
		sum := kernel.Blend(alphas[(j+1)*w:][:w], scales[j], to, g.row(j), p0*g.null[j]*scales[j], alpha)
		scales[j+1] = 1 / sum
		likelihood.times(float64(sum))
	}
	ending := kernel.Blend(step, scales[rows], alphas[rows*w:], exit, 0, exit)
	likelihood.times(float64(ending))
	if counts != nil {
		for k, n := range step[:states] {
			d.count(counts, m.jump(g, k, states), float64(n/ending))
		}
	}

	kernel.Blend(beta, 0, exit, exit, 1/ending, exit)
	for j := rows - 1; j >= 0; j-- {
		row, ahead, stay := g.row(j), onward[j*w:][:w], p0*g.null[j]*scales[j+1]
		kernel.Blend(ahead, scales[j+1], row, beta, 0, beta)
		g.null[j] = 1 - kernel.Blend(row, scales[j], arriving[j*w:], ahead, 0, row)
		kernel.Combine(step, ahead[:states], into, 0, w)
		kernel.Blend(beta, 1, step, ones[:], stay, beta)
	}

	for k := 0; counts != nil && k < states; k++ {
		for j := range column {
			column[j] = alphas[j*w+k] * scales[j]
		}
		kernel.Combine(step, column, onward, 0, w)
		c := m.jump(g, k, 0)
		d.offer(counts, c, float64(kernel.Blend(step, 1, step, outOf[k*w:], 0, step)))
		for i := 1; i < states; i++ {
			d.take(counts, jumps, c.row, i-k, float64(step[i]))
		}
	}
	return likelihood.log()
}

var ones = func() (all [MaxLength + kernel.Lanes]float32) {
	for i := range all {
		all[i] = 1
	}
	return all
}()
