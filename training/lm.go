package training

import (
	"cmp"

	"github.com/targum-mt/targum/internal/lm/kneserney"
	"github.com/targum-mt/targum/internal/run/job"
	"github.com/targum-mt/targum/internal/run/progress"
	"github.com/targum-mt/targum/lm"
	"github.com/targum-mt/targum/training/internal/corpus"
)

// DefaultOrder is the language model's order unless LMOptions give another.
const DefaultOrder = 5

// LMOptions describe a language model.
type LMOptions struct {
	kneserney.Options
	Unquantized bool
}

func (o LMOptions) estimation() kneserney.Options {
	o.Order = cmp.Or(o.Order, DefaultOrder)
	return o.Options
}

// Estimate lists the n-grams of text with their probabilities.
func (o LMOptions) Estimate(text *corpus.Side, j job.Job) (lm.Grams, error) {
	stage := j.Start("lm estimate", 0)
	defer stage.Close()
	grams, fixed, err := kneserney.Estimate(text.Text, len(text.Words), o.estimation(), j)
	if err != nil {
		return nil, err
	}
	stage.Done("%d words, %d distinct", text.Tokens(), len(text.Words))
	if len(fixed) > 0 {
		j.Printf("too little or too repetitive text to estimate discounts for orders %v: using fixed ones", fixed)
	}
	return grams, nil
}

// Build makes grams queryable, and rounds them as lm.Build does.
func (o LMOptions) Build(grams lm.Grams, log progress.Log) (*lm.Model, error) {
	stage := log.Start("lm build", 0)
	defer stage.Close()
	parts, err := lm.Build(grams, lm.Precision(o.Unquantized))
	if err == nil {
		stage.Done("n-grams by order: %v", parts.Counts())
	}
	return parts, err
}
