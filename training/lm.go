package training

import (
	"cmp"

	"github.com/targum-mt/targum/internal/lm/kneserney"
	"github.com/targum-mt/targum/internal/run/job"
	"github.com/targum-mt/targum/lm"
	"github.com/targum-mt/targum/training/internal/corpus"
)

func (o LMOptions) estimation() kneserney.Options {
	return kneserney.Options{Order: cmp.Or(o.Order, DefaultOrder), Prune: o.Prune}
}

// estimate makes the language model of text.
func (o LMOptions) estimate(text *corpus.Side, j job.Job) (*lm.Model, error) {
	grams, err := kneserney.EstimateAndReport(text.Text, len(text.Words), o.estimation(), j)
	if err != nil {
		return nil, err
	}
	stage := j.Start("lm build", 0)
	defer stage.Close()
	built, err := lm.Build(grams, lm.Precision(o.Unquantized))
	if err != nil {
		return nil, err
	}
	stage.Done("n-grams by order: %v", built.Counts())
	return built, nil
}
