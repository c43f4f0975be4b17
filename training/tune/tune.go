// Package tune fits a model's weights to a development set, by minimum error
// rate training (Och 2003) over the merged k-best lists of any decoder.
package tune

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/targum-mt/targum/decoder"
	"github.com/targum-mt/targum/decoder/feature"
	"github.com/targum-mt/targum/internal/metric"
	"github.com/targum-mt/targum/internal/parallel"
	"github.com/targum-mt/targum/internal/progress"
)

// ListSize is how many translations of each sentence a round should add.
const ListSize = 100

const (
	rounds = 8
	// A round may move the weights by this share of their length, which shrinks as they settle.
	firstReach, shrinking = 0.8, 0.85
)

// A Decode returns the k-best list of each development sentence under weights, with features.
type Decode func(weights feature.Vector) ([][]decoder.Translation, error)

// Weights returns the weights that gave the best BLEU when decoding, which are
// start itself unless some beat it. The result depends only on its inputs and seed.
func Weights(decode Decode, references []*metric.BLEUReference, start feature.Vector, seed uint64, log progress.Log) (feature.Vector, error) {
	stage := log.Start("tune", rounds+1)
	defer stage.Close()
	pool := make(pool, len(references))
	weights, best, bestScore, reach, history := start, start, math.Inf(-1), firstReach, ""
	for round := 0; ; round++ {
		lists, err := decode(weights)
		if err != nil {
			return nil, err
		}
		score := BLEU(lists, references)
		if history += fmt.Sprintf(" %.2f", score); score > bestScore {
			best, bestScore = weights, score
		}
		stage.Add(1)
		if round == rounds || pool.merge(lists, references) == 0 {
			break
		}
		weights = pool.optimize(weights, reach, seed, uint64(round))
		reach *= shrinking
	}
	stage.Done("dev BLEU %.2f on %d sentences; by round:%s", bestScore, len(references), history)
	return best, nil
}

// Rerank returns weights that choose well from fixed lists, and the BLEU of their choices.
func Rerank(lists [][]decoder.Translation, references []*metric.BLEUReference, weights feature.Vector, seed uint64) (feature.Vector, float64) {
	pool := make(pool, len(references))
	pool.merge(lists, references)
	for round := range uint64(rounds / 2) {
		weights = pool.optimize(weights, firstReach, seed, round)
	}
	chosen := make([][]decoder.Translation, len(lists))
	for i, list := range lists {
		chosen[i] = append(chosen[i], slices.MaxFunc(list, func(a, b decoder.Translation) int {
			return cmp.Compare(weights.Dot(a.Features), weights.Dot(b.Features))
		}))
	}
	return weights, BLEU(chosen, references)
}

// BLEU scores the first translation of each list.
func BLEU(lists [][]decoder.Translation, references []*metric.BLEUReference) float64 {
	var total metric.BLEUStats
	for i, list := range lists {
		stats := references[i].Stats(list[0].Text)
		total.Add(&stats)
	}
	return total.Score()
}

// merge adds the lists to the pool, and returns how many translations were new.
func (p pool) merge(lists [][]decoder.Translation, references []*metric.BLEUReference) (added int) {
	for _, n := range parallel.For(len(p), func(n *int, i int) { *n += p[i].merge(lists[i], references[i]) }) {
		added += *n
	}
	return added
}
