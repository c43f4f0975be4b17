package engine

import (
	"fmt"
	"math"

	"github.com/targum-mt/targum/decoder/internal/source"
	"github.com/targum-mt/targum/internal/model/feature"
)

// summed is how many derivations of a sentence are summed, unless more translations are asked for.
const summed = 1000

// Summing wraps an engine, so that Options.SumDerivations ranks strings by the summed probabilities of their best
// derivations. The weights' scale is arbitrary, so scores are divided by the first language model's weight.
func Summing(inner Engine, features feature.List) Engine {
	const least = 1e-3
	return summing{inner, 1 / max(math.Abs(float64(features.Weight(feature.LanguageModel, 0))), least)}
}

type summing struct {
	Engine
	scale float64
}

func (e summing) NewSearch() Search {
	return &summingSearch{inner: e.Engine.NewSearch(), scale: e.scale}
}

type summingSearch struct {
	inner  Search
	scale  float64
	yield  []uint32
	labels []int32
}

// A sum is the derivations of one string.
type sum struct {
	rank  int     // of the best one
	best  float64 // its score
	total float64 // the probability of all, in units of the best one's
}

// Run adds a goal with an edge for each string, which stands for its best derivation.
func (s *summingSearch) Run(sentence source.Sentence, o *Options) *Result {
	r := s.inner.Run(sentence, o)
	if !o.SumDerivations {
		return r
	}
	r.Forest.Repeats = true
	for _, sum := range s.sums(r, max(summed, o.NBest)) {
		s.labels = r.Forest.AppendLabels(s.labels[:0], r.Goal, sum.rank)
		r.Forest.AddEdge(nil, float32(sum.best+math.Log(sum.total)/s.scale), nil, s.labels...)
	}
	r.Goal = r.Forest.AddNode()
	return r
}

// sums groups the best n derivations by their strings.
func (s *summingSearch) sums(r *Result, n int) (sums []sum) {
	places := map[string]int{}
	for rank := range n {
		score, ok := r.Forest.Best(r.Goal, rank)
		if !ok {
			break
		}
		s.yield = r.Forest.AppendYield(s.yield[:0], r.Goal, rank)
		key := fmt.Sprint(s.yield)
		if at, seen := places[key]; seen {
			sums[at].total += math.Exp(s.scale * (score - sums[at].best))
		} else {
			places[key] = len(sums)
			sums = append(sums, sum{rank: rank, best: score, total: 1})
		}
	}
	return sums
}
