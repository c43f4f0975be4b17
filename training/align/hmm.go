package align

import (
	"github.com/targum-mt/targum/internal/kernel"
	"github.com/targum-mt/targum/training/corpus"
)

// model1 lets every word, and no word, generate a word with equal prior probability.
func model1(g *grid, _ *jumps, _ *jumpCounts) {
	g.scratch = zeros(g.scratch, g.width)
	for j := range g.rows {
		row := g.row(j)
		total := kernel.Blend(row, 0, row, row, 1, row) + g.null[j]
		kernel.Blend(row, 0, row, row, 1/total, row)
		g.null[j] /= total
	}
}

const (
	nullProbability = 0.2
	// jumpFloor is added to every jump's share, so that none is ruled out.
	jumpFloor = 0.002
	// reach is beyond any jump between two columns of a grid.
	reach = (corpus.MaxLength + 2*kernel.Lanes) / kernel.Lanes * kernel.Lanes
	// jumpSample is how many pairs suffice to estimate the few jump weights.
	jumpSample = 25_000
)

// jumps holds the weight of each jump d at reach+d, and mirrored at reach-d.
type jumps struct{ forward, mirrored [2 * reach]float32 }

type jumpCounts [2 * reach]count

func initialJumps() *jumps {
	var c jumpCounts
	for d := 1 - reach; d < reach; d++ {
		c[reach+d] = countOf(1 / float32(1+max(d-1, 1-d)))
	}
	j := new(jumps)
	j.estimate(&c)
	return j
}

// estimate changes nothing if nothing was counted.
func (j *jumps) estimate(c *jumpCounts) {
	var total count
	for _, n := range c {
		total += n
	}
	for i := 1; i < len(c) && total > 0; i++ {
		j.forward[i] = float32(c[i])/float32(total) + jumpFloor
		j.mirrored[len(c)-i] = j.forward[i]
	}
}

// hmm is the forward-backward algorithm. The state is the last column that
// generated a word. The next word comes from no word with probability p0, and
// the state stays; or else from column i with probability ∝ jumps(i - state):
//
//	α[j][i] = t(j|i) Σ_k α[j-1][k] leave[k] jumps(i-k) + α[j-1][i] p0 t(j|null)
//
// The last jump is to the column after the sentence. Each row is scaled to sum
// to 1, so long pairs cannot underflow. The jumps taken go to counts, if not nil.
func hmm(g *grid, jumps *jumps, counts *jumpCounts) {
	const p0 = nullProbability
	w, states := g.width, g.columns+1
	g.scratch = zeros(g.scratch, (2*g.rows+11)*w+g.rows+1)
	rest := g.scratch
	take := func(n int) (part []float32) {
		part, rest = rest[:n], rest[n:]
		return part
	}
	leave, alpha, beta, step := take(w), take(w), take(w), take(w)
	leaving, arriving, scales := take(g.rows*w), take(g.rows*w), take(g.rows+1)
	padded, taken, allTaken := take(3*w), take(2*w), take(2*w)
	onward := padded[w : 2*w]

	for k := range states {
		step[k] = 1
	}
	kernel.Combine(leave, step[:states], jumps.mirrored[:], reach-1, -1) // to columns 1 to states
	for k := range leave {
		leave[k] = step[k] * (1 - p0) / leave[k]
	}

	alpha[0], scales[0] = 1, 1
	for j := range g.rows {
		from, to := leaving[j*w:][:w], arriving[j*w:][:w]
		kernel.Blend(from, scales[j], alpha, leave, 0, alpha)
		kernel.Combine(to, from[:states], jumps.forward[:], reach, -1)
		scales[j+1] = 1 / kernel.Blend(alpha, 1, to, g.row(j), p0*g.null[j]*scales[j], alpha)
	}

	kernel.Blend(beta, 1, leave, jumps.mirrored[reach-states:], 0, beta)
	ending := 1 / kernel.Blend(step, scales[g.rows], alpha, beta, 0, beta)
	kernel.Blend(beta, 0, beta, beta, ending, beta)
	for j := g.rows - 1; j >= 0; j-- {
		row, stay := g.row(j), p0*g.null[j]*scales[j+1]
		kernel.Blend(onward, scales[j+1], row, beta, 0, beta)
		g.null[j] = 1 - kernel.Blend(row, 1, arriving[j*w:], onward, 0, row)
		if counts != nil {
			kernel.Combine(taken, leaving[j*w:][:states], padded, 0, 1)
			kernel.Blend(allTaken, 1, taken, jumps.forward[reach-w:], 1, allTaken)
		}
		kernel.Combine(step, onward[:states], jumps.mirrored[:], reach, -1)
		kernel.Blend(beta, 1, step, leave, stay, beta)
	}
	if counts != nil {
		for i, n := range allTaken {
			counts[reach-w+i] += countOf(n)
		}
	}
}
