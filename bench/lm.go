package bench

import (
	"slices"
	"time"

	"github.com/targum-mt/targum/lm"
	"github.com/targum-mt/targum/store/vocab"
)

// An LMResult is one way of scoring some text.
type LMResult struct {
	Elapsed time.Duration
	LogProb float64
}

// MeasureLM scores words, as ScoreSentences takes them, on one thread: first with
// one stateful query at a time, then as a batch.
func MeasureLM(model *lm.Model, words []uint32) (single, batch LMResult) {
	start := time.Now()
	var state lm.State
	begin := model.Begin()
	for _, word := range words {
		if word == vocab.Begin {
			state = begin
		} else {
			single.LogProb += float64(model.Advance(&state, word))
		}
	}
	single.Elapsed = time.Since(start)

	probs := slices.Repeat([]float32{0}, len(words)) // written, so that its pages are there
	start = time.Now()
	model.ScoreSentences(new(lm.Batch), words, probs)
	for _, prob := range probs {
		batch.LogProb += float64(prob)
	}
	batch.Elapsed = time.Since(start)
	return single, batch
}
