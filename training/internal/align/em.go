package align

import (
	"fmt"
	"math"
	"sync"

	"github.com/targum-mt/targum/internal/kernel"
	"github.com/targum-mt/targum/internal/kernel/reuse"
	"github.com/targum-mt/targum/internal/run/job"
	"github.com/targum-mt/targum/internal/run/parallel"
	"github.com/targum-mt/targum/internal/run/progress"
	"github.com/targum-mt/targum/store"
	"github.com/targum-mt/targum/training/internal/corpus"
)

// A trainer improves an Aligner by expectation maximisation.
type trainer struct {
	*Aligner
	recipe
	text      sides
	seeds     [2]*seed       // until Model 1 is over
	cells     []cell         // the lexicon's entries
	spellings [2][]signature // of the stems; only for a joint recipe
}

func newTrainer(c *corpus.Corpus, method Method) *trainer {
	t := &trainer{Aligner: &Aligner{Method: method}, recipe: method.recipe()}
	parallel.Each(2, func(side int) {
		t.stems[side] = chooseStems(sides{c.Source, c.Target}[side], t.joint)
		t.spellings[side] = signatures(t.stems[side], t.joint)
	})
	t.text = t.stemmed(c)
	_, fertility := t.last().(fertile)
	var classes [2][]uint8
	if fertility {
		parallel.Each(2, func(side int) { classes[side] = Classes(t.text[side], classCount) })
	}
	for side := range t.directions {
		t.directions[side] = newDirection(classes[side], classes[1-side])
	}
	return t
}

// An iteration is one step of EM. It returns the log likelihood that it started from.
type iteration struct {
	name  string
	pairs int // for its progress, if it goes by pairs
	run   func(job.Job, string, *progress.Stage) ([2]count, error)
}

func (t *trainer) iterations() (all []iteration) {
	for i := range t.seeding {
		run := func(j job.Job, step string, _ *progress.Stage) ([2]count, error) {
			logLikelihood, err := t.iterateSeeds(j, step)
			if err == nil && i == t.seeding-1 {
				err = t.maximize(t.harvest())
			}
			return logLikelihood, err
		}
		all = append(all, iteration{fmt.Sprint("ibm1 ", i+1), 0, run})
	}
	for at, p := range t.phases {
		for i := range p.iterations {
			var next model
			if i == p.iterations-1 && at+1 < len(t.phases) {
				next = t.phases[at+1].model
			}
			run := func(j job.Job, step string, stage *progress.Stage) ([2]count, error) {
				total := sync.OnceValue(func() *counts { return t.newCounts(len(t.cells)) })
				expect := func(share job.Share) ([][]count, error) {
					return t.expect(p.model, next, share, stage).arrays(), nil
				}
				err := job.Spread(j, step, expect, func(_ job.Share, arrays [][]count) { total().add(arrays) })
				if err != nil {
					return [2]count{}, err
				}
				return total().logLikelihood, t.maximize(total())
			}
			all = append(all, iteration{fmt.Sprint(p.name, " ", i+1), t.text.pairs(), run})
		}
	}
	return all
}

// run reports, for each iteration, the perplexity of the parameters that it started from.
func (t *trainer) run(j job.Job, report func(*progress.Stage, [2]float64)) error {
	iterations := t.iterations()
	done, err := t.resume(j)
	if done > 0 {
		j.Printf("%-14s resuming after %s", "align", iterations[done-1].name)
	}
	for ; done < len(iterations) && err == nil; done++ {
		var logLikelihood [2]count
		it := iterations[done]
		stage := j.Start("align "+it.name, it.pairs)
		// The first counts are of all words that share a pair, and quicker to make again than to write.
		if logLikelihood, err = it.run(j, fmt.Sprint("em", done+1), stage); err == nil && done > 0 {
			err = job.Checkpoint(j, func() snapshot { return t.snapshot(done + 1) })
		}
		stage.Close()
		if err == nil {
			var perplexity [2]float64
			for side, sum := range logLikelihood {
				perplexity[side] = math.Exp(-sum.value() / float64(max(1, t.text[side].Tokens())))
			}
			report(stage, perplexity)
		}
	}
	return err
}

// A count is an expected number of times, in fixed point.
type count int64

const one count = 1 << 28

func countOf[T float32 | float64](x T) count { return count(x * T(one)) }

func (c count) value() float64 { return float64(c) / float64(one) }

func addAll(to, from []count) {
	for i, n := range from {
		to[i] += n
	}
}

// counts are the expectations of one pass, or of one worker's part of it.
type counts struct {
	cells         []count // by cell, then side
	null          [2][]count
	positions     [2]positionCounts
	logLikelihood [2]count
}

func (t *trainer) newCounts(cells int) *counts {
	c := &counts{cells: store.Make[count](2 * cells)}
	for side := range c.null {
		c.null[side] = make([]count, t.stems[side].Len())
		c.positions[side] = t.directions[side].newCounts()
	}
	return c
}

// arrays lists all of c, in place.
func (c *counts) arrays() [][]count {
	arrays := [][]count{c.cells, c.logLikelihood[:]}
	for side := range c.null {
		arrays = append(arrays, c.null[side], c.positions[side].slope[:])
		for _, t := range c.positions[side].tallies {
			arrays = append(arrays, t.taken, t.offered, t.offeredBelow)
		}
	}
	return arrays
}

func (c *counts) add(arrays [][]count) {
	for i, array := range c.arrays() {
		addAll(array, arrays[i])
	}
}

// jumpSample is how many pairs suffice to estimate the HMM's jumps.
const jumpSample = 50_000

// expect is the E step. If a fertility model comes next, it also counts the best links as that model sees them.
func (t *trainer) expect(m, next model, share job.Share, stage *progress.Stage) *counts {
	// Each worker counts for itself, but only so many copies of a large table are worth their memory.
	const budget, cellBytes = 1 << 30, 16
	idle := make(chan *counts, min(parallel.Workers(), max(2, budget/cellBytes/(len(t.cells)+1))))
	for range cap(idle) {
		idle <- t.newCounts(len(t.cells))
	}
	pairs, stride := t.text.pairs(), 1
	if m == (hmm{}) {
		stride += pairs / jumpSample
	}
	parallel.For(share.Len(parallel.Parts(pairs, blockSize)), func(p *pair, block int) {
		c := <-idle
		from, to := parallel.Part(share.Part(block), pairs, blockSize)
		for i := from; i < to; i++ {
			if !t.load(p, t.text, i) {
				continue
			}
			for side := range p.grids {
				g, d, positions := &p.grids[side], &t.directions[side], &c.positions[side]
				if t.text.sampled(i, stride) {
					c.logLikelihood[side] += countOf(m.posteriors(g, d, positions))
				} else {
					c.logLikelihood[side] += countOf(m.posteriors(g, d, nil))
				}
				if successor, ok := next.(fertile); ok {
					successor.prime(g, d, positions)
				}
			}
			c.observe(p, t.joint)
		}
		idle <- c
		stage.Add(to - from)
	})
	total := <-idle
	for len(idle) > 0 {
		total.add((<-idle).arrays())
	}
	return total
}

// lesson is how much a link counts for one direction when only the other is sure of it. Each direction gives
// a word one partner, so pure agreement would starve all parts of a compound's translation but one.
const lesson = 0.2

// An observation is what a link counts for each side.
type observation struct {
	cell           uint32
	source, target float32
}

// observe counts the links of a pair.
func (c *counts) observe(p *pair, joint bool) {
	const trace = 1e-5 // most links are less likely, and not worth a cache miss
	down, across, n := &p.grids[sourceSide], &p.grids[targetSide], 0
	p.likely = reuse.Resized(p.likely, len(p.hits))
	for _, h := range p.hits {
		a := down.links[int(h.source)*down.width+int(h.target)+1]
		b := across.links[int(h.target)*across.width+int(h.source)+1]
		if joint {
			a, b = b*(a+float32(lesson*b)), a*(b+float32(lesson*a))
		}
		p.likely[n] = observation{h.cell, a, b}
		n += kernel.OneIf(a+b > trace)
	}
	for _, o := range p.likely[:n] {
		c.cells[2*o.cell+sourceSide] += countOf(o.source)
		c.cells[2*o.cell+targetSide] += countOf(o.target)
	}
	for side := range p.grids {
		g := &p.grids[side]
		for j, word := range g.words {
			c.null[side][word] += countOf(max(g.null[j], 0))
		}
	}
}

// maximize is the M step.
func (t *trainer) maximize(c *counts) error {
	for side := range t.directions {
		t.directions[side].null = normalized(c.null[side])
		t.directions[side].estimate(&c.positions[side])
	}
	return t.estimateLexicon(c.cells)
}

// normalized makes a distribution of counts, in which nothing is impossible.
func normalized(counts []count) []float32 {
	var total count
	for _, n := range counts {
		total += n
	}
	probs := make([]float32, len(counts))
	for i, n := range counts {
		probs[i] = float32(float64(n)/float64(total+1)) + floor
	}
	return probs
}
