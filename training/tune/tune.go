// Package tune fits a model's weights to a development set, by minimum error
// rate training (Och 2003) over the merged k-best lists of any decoder.
package tune

import (
	"fmt"
	"math"

	"github.com/targum-mt/targum/decoder"
	"github.com/targum-mt/targum/decoder/feature"
	"github.com/targum-mt/targum/internal/metric"
	"github.com/targum-mt/targum/internal/parallel"
	"github.com/targum-mt/targum/internal/progress"
)

// K is temporary.
var K = [...]float32{0: 8, 1: 100, 2: 8, 3: 0.5, 4: 0.5, 5: 0.3, 6: 1, 7: 0, 8: 2, 9: 0}

// ListSize is how many translations of each sentence a round should add.
const ListSize = 100

// A Decode returns the k-best list of each development sentence under weights, with features.
type Decode func(weights feature.Vector) ([][]decoder.Translation, error)

// Weights returns the weights that gave the best BLEU when decoding, which are
// start itself unless some beat it. The result depends only on its inputs and seed.
func Weights(decode Decode, references []*metric.BLEUReference, start feature.Vector, seed uint64, log progress.Log) (feature.Vector, error) {
	rounds := int(K[0])
	stage := log.Start("tune", rounds+1)
	defer stage.Close()
	pool := make(pool, len(references))
	weights, best, bestScore, history := start, start, math.Inf(-1), ""
	for round := 0; ; round++ {
		lists, err := decode(weights)
		if err != nil {
			return nil, err
		}
		score, added := pool.merge(lists, references)
		if history += fmt.Sprintf(" %.2f", score); score > bestScore {
			best, bestScore = weights, score
		}
		stage.Add(1)
		if round == rounds || added == 0 {
			break
		}
		weights = pool.optimize(weights, float64(K[3]), seed, uint64(round))
	}
	stage.Done("dev BLEU %.2f on %d sentences; by round:%s", bestScore, len(references), history)
	return best, nil
}

// merge adds the lists to the pool, and returns the BLEU of their first entries and how many were new.
func (p pool) merge(lists [][]decoder.Translation, references []*metric.BLEUReference) (score float64, added int) {
	type tally struct {
		first metric.BLEUStats
		added int
	}
	var first metric.BLEUStats
	for _, t := range parallel.For(len(p), func(t *tally, i int) {
		stats := references[i].Stats(lists[i][0].Text)
		t.first.Add(&stats)
		t.added += p[i].merge(lists[i], references[i])
	}) {
		first.Add(&t.first)
		added += t.added
	}
	return first.Score(), added
}
