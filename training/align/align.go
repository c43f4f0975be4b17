// Package align links the words of sentence pairs.
//
// It trains IBM Model 1 (Brown et al. 1993) and then an HMM (Vogel et al. 1996)
// by EM. Both directions are trained together, to agree (Liang et al. 2006):
// a link's expected count is the product of its two posteriors. Counts are
// summed in fixed point, so the number of threads changes nothing.
package align

import (
	"fmt"

	"github.com/targum-mt/targum/internal/parallel"
	"github.com/targum-mt/targum/internal/progress"
	"github.com/targum-mt/targum/training/corpus"
)

// A Link joins a source position and a target position.
type Link struct{ Source, Target uint8 }

// The two directions, named by the side that is generated. They index per-direction arrays.
const (
	sourceSide = iota
	targetSide
)

// A method computes, for one direction, the posteriors of a sentence pair's links.
type method func(g *grid, jumps *jumps, counts *jumpCounts)

// schedule is the EM iterations after the first, which needs no method.
var schedule = []method{model1, model1, model1, hmm, hmm, hmm}

const blockSize = 256 // pairs that a worker takes at a time

// Align returns the links of each pair, in order of source and then target position.
func Align(c *corpus.Corpus, how Symmetrization, log progress.Log) ([][]Link, error) {
	stage := log.Start("align", (len(schedule)+1)*c.Pairs())
	defer stage.Close()
	m := &model{sides: [2]*corpus.Side{c.Source, c.Target}, jumps: [2]*jumps{initialJumps(), initialJumps()}}
	if err := m.start(); err != nil {
		return nil, err
	}
	for _, method := range schedule {
		if err := m.maximize(m.expect(method, stage)); err != nil {
			return nil, fmt.Errorf("aligning: %w", err)
		}
	}
	links, total := m.decode(how, stage), 0
	for _, l := range links {
		total += len(l)
	}
	stage.Done("%d links", total)
	return links, nil
}

func (m *model) blocks() int { return parallel.Parts(m.sides[sourceSide].Len(), blockSize) }

func (m *model) decode(how Symmetrization, stage *progress.Stage) [][]Link {
	links := make([][]Link, m.sides[sourceSide].Len())
	type scratch struct {
		pair
		symmetrizer
	}
	parallel.For(m.blocks(), func(s *scratch, block int) {
		from, to := parallel.Part(block, len(links), blockSize)
		arena := make([]Link, 0, 32*blockSize)
		for i := from; i < to; i++ {
			m.load(&s.pair, i)
			for side := range s.grids {
				hmm(&s.grids[side], m.jumps[side], nil)
				s.best[side] = s.grids[side].appendBest(s.best[side][:0])
			}
			start := len(arena)
			arena = s.appendLinks(arena, how)
			links[i] = arena[start:len(arena):len(arena)]
		}
		stage.Add(to - from)
	})
	return links
}
