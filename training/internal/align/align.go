// Package align has the models behind training/align: IBM Models 1 to 5 (Brown
// et al. 1993) and the HMM (Vogel et al. 1996).
//
// Every method trains both directions at once, over one table of the words that
// may translate each other. Model 1 seeds the table; then each pass of EM loads a
// pair's probabilities into a grid, has a model turn them into the posteriors of
// links, and counts those. Counts are summed in fixed point, so the number of
// threads changes nothing.
package align

import (
	"fmt"
	"slices"

	"github.com/targum-mt/targum/internal/run/job"
	"github.com/targum-mt/targum/internal/run/parallel"
	"github.com/targum-mt/targum/internal/run/progress"
	"github.com/targum-mt/targum/store/vocab"
	"github.com/targum-mt/targum/training/internal/corpus"
)

// MaxLength is the most words in a sentence. Time grows with its cube.
const MaxLength = 1000

// The two directions, named by the side that is generated. They index per-direction arrays.
const (
	sourceSide = iota
	targetSide
)

// An Aligner is a trained model. It is safe for concurrent use.
type Aligner struct {
	Method Method

	stems      [2]*vocab.Vocab // what the model knows words as
	lexicon    lexicon
	directions [2]direction
}

// A direction is the parameters, other than the lexicon's, by which one side is generated.
type direction struct {
	null    []float32 // for each stem: its probability given no word
	tables  [tableCount]table
	tension float32 // how strongly links keep to the diagonal
	// The class of each stem, of the generated side and of the given one.
	classes, givenClasses []uint8
}

// newDirection has the parameters before training. Only the fertility models need classes.
func newDirection(classes, givenClasses []uint8) direction {
	return direction{
		tables: newTables(len(givenClasses)), tension: firstTension, classes: classes, givenClasses: givenClasses,
	}
}

// Train fits a model to the pairs of c. It reports the perplexity of each iteration.
func Train(c *corpus.Corpus, method Method, j job.Job) (*Aligner, error) {
	t := newTrainer(c, method)
	err := t.run(j, func(stage *progress.Stage, perplexity [2]float64) {
		stage.Done("perplexity %.2f forward, %.2f reverse", perplexity[targetSide], perplexity[sourceSide])
	})
	if err != nil {
		return nil, fmt.Errorf("aligning: %w", err)
	}
	return t.Aligner, nil
}

// EachMatrix calls use, on all cores, with the posterior of each link of each pair: the mean of
// both directions', by source and then target position.
func (a *Aligner) EachMatrix(c *corpus.Corpus, use func(pair int, matrix [][]float32)) {
	last, text := a.Method.recipe().last(), a.stemmed(c)
	parallel.For(c.Pairs(), func(p *pair, i int) {
		if !a.load(p, text, i) {
			return
		}
		down, across := &p.grids[sourceSide], &p.grids[targetSide]
		last.posteriors(down, &a.directions[sourceSide], nil)
		last.posteriors(across, &a.directions[targetSide], nil)
		matrix := make([][]float32, len(down.words))
		for s := range matrix {
			matrix[s] = down.row(s)[1:][:len(down.given)]
			for t := range matrix[s] {
				matrix[s][t] = (matrix[s][t] + across.row(t)[s+1]) / 2
			}
		}
		use(i, matrix)
	})
}

const blockSize = 256 // pairs that a worker takes at a time

// Align returns the links of each pair, in order of source and then target position.
// They depend on that pair and the model alone.
func (a *Aligner) Align(c *corpus.Corpus, how Symmetrization, j job.Job) ([][]Link, error) {
	stage := j.Start("align", c.Pairs())
	defer stage.Close()
	recipe, text := a.Method.recipe(), a.stemmed(c)
	type scratch struct {
		pair
		symmetrizer
		arena []Link
	}
	parts := parallel.Parts(c.Pairs(), blockSize)
	blocks, err := job.Map(j, "links", parts, func(s *scratch, block int) ([][]Link, error) {
		from, to := parallel.Part(block, c.Pairs(), blockSize)
		links := make([][]Link, to-from)
		for i := range links {
			if !a.load(&s.pair, text, from+i) {
				continue
			}
			for side := range s.grids {
				recipe.last().posteriors(&s.grids[side], &a.directions[side], nil)
				s.best[side] = s.grids[side].appendBest(s.best[side][:0], recipe.leastPosterior)
			}
			if most := len(s.best[0]) + len(s.best[1]); cap(s.arena) < most {
				s.arena = make([]Link, 0, 64*most)
			}
			found := s.appendLinks(s.arena, how)
			links[i], s.arena = slices.Clip(found), found[len(found):]
		}
		stage.Add(to - from)
		return links, nil
	})
	if err != nil {
		return nil, err
	}
	links, total := slices.Concat(blocks...), 0
	for _, some := range links {
		total += len(some)
	}
	stage.Done("%d links", total)
	return links, nil
}
