package engine

import (
	"slices"

	"github.com/targum-mt/targum/decoder/internal/engine/forest"
	"github.com/targum-mt/targum/internal/model/feature"
)

// A Result holds the derivations that a search has found for one sentence.
type Result struct {
	Forest forest.Forest // its labels are indexes into Steps
	Goal   forest.Node
	Steps  []feature.Step // their spans count tokens from the start of the text
	Nested bool           // the steps form a tree
	Counts Counts
	// Estimates is set if it was asked for, and the search has such.
	Estimates *Estimates

	labels     []int32
	derivation []feature.Step
}

// Reset empties r, and keeps its memory.
func (r *Result) Reset() {
	r.Forest.Reset()
	r.Steps, r.Counts, r.Estimates = r.Steps[:0], Counts{}, nil
}

// Add adds a step, and returns its label.
func (r *Result) Add(step feature.Step) int32 {
	r.Steps = append(r.Steps, step)
	return int32(len(r.Steps) - 1)
}

// A Derivation is one way to translate a sentence.
type Derivation struct {
	Score  float64
	Steps  []feature.Step
	Nested bool
}

// Best returns the derivation of a rank from 0, or false if there are not that many. It lasts until the next call.
func (r *Result) Best(rank int) (Derivation, bool) {
	score, ok := r.Forest.Best(r.Goal, rank)
	if !ok {
		return Derivation{}, false
	}
	r.labels = r.Forest.AppendLabels(r.labels[:0], r.Goal, rank)
	r.derivation = r.derivation[:0]
	for _, label := range r.labels {
		r.derivation = append(r.derivation, r.Steps[label])
	}
	return Derivation{Score: score, Steps: r.derivation, Nested: r.Nested}, true
}

// Clone returns a derivation that outlasts its search.
func (d Derivation) Clone() Derivation {
	d.Steps = slices.Clone(d.Steps)
	for i := range d.Steps {
		s := &d.Steps[i]
		s.Gaps = slices.Clone(s.Gaps)
		if s.Origin != feature.FromTable {
			s.Record = slices.Clone(s.Record)
		}
	}
	return d
}

// Counts measure the work done, in units that a noisy machine cannot move. Search leaves Words to its caller.
type Counts struct{ Words, Options, Candidates, Scored, Hypotheses, Probes int }

// Add adds o to c.
func (c *Counts) Add(o Counts) {
	c.Words += o.Words
	c.Options += o.Options
	c.Candidates += o.Candidates
	c.Scored += o.Scored
	c.Hypotheses += o.Hypotheses
	c.Probes += o.Probes
}

// Estimates are what guided a phrase-based search, for people to read.
type Estimates struct {
	Options []Option // span by span
	// FutureCosts has, for each word, the best score of 1, 2, … words from it on, as far as search can leave a gap.
	FutureCosts [][]float32
	// ToEnd has, for each word, the best score of all words from it on.
	ToEnd []float32
}

// An Option is a rule that matches a span, with its score out of context.
type Option struct {
	feature.Step
	Estimate float32
}
