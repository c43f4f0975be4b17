package kneserney

import (
	"github.com/targum-mt/targum/internal/run/job"
	"github.com/targum-mt/targum/lm"
	"github.com/targum-mt/targum/store/vocab"
)

// EstimateAndReport is Estimate as a stage in the job's log. It warns of orders that got fixed discounts.
func EstimateAndReport(text []uint32, words int, options Options, j job.Job) (lm.Grams, error) {
	stage := j.Start("lm estimate", 0)
	defer stage.Close()
	grams, fixed, err := Estimate(text, words, options, j)
	if err != nil {
		return nil, err
	}
	tokens := 0
	for _, word := range text {
		if word != vocab.Begin && word != vocab.End {
			tokens++
		}
	}
	stage.Done("%d words, %d distinct", tokens, words)
	if len(fixed) > 0 {
		j.Printf("too little or too repetitive text to estimate discounts for orders %v: using fixed ones", fixed)
	}
	return grams, nil
}
