// Package tune fits a model's weights to a development set, over the merged k-best lists of any decoder.
package tune

import (
	"cmp"
	"math"
	"slices"

	"github.com/targum-mt/targum/decoder"
	"github.com/targum-mt/targum/internal/format/enum"
	"github.com/targum-mt/targum/internal/metric"
	"github.com/targum-mt/targum/internal/model/feature"
)

// A Method finds weights for the lists so far.
type Method int

// The methods.
const (
	MinimumRisk    Method = iota // the best expected score
	MIRA                         // batch MIRA (Cherry and Foster 2012)
	MERT                         // minimum error rate training (Och 2003)
	Grid                         // each weight in turn, over a grid of values
	MaximumEntropy               // Och and Ney 2002
)

var methodNames = []string{MinimumRisk: "risk", MIRA: "mira", MERT: "mert", Grid: "grid", MaximumEntropy: "maxent"}

func (m Method) String() string { return methodNames[m] }

// Set parses the name of a method, in any letter case.
func (m *Method) Set(name string) error { return enum.Parse(m, methodNames, name) }

// Type names the values of Set in a command's help.
func (*Method) Type() string { return "NAME" }

// Options say how to tune. The zero value is the default.
type Options struct {
	Method    Method
	Objective metric.Metric
	Seed      uint64 // for MERT and MIRA
}

// ListSize is how many translations of each sentence a round should add.
const ListSize = 100

// Rounds is the most times that the weights change.
const Rounds = 8

// A round of a direct search may move the weights by this share of their length, which shrinks as they settle.
const firstReach, shrinking = 0.8, 0.85

func (o Options) optimize(p *pool, weights feature.Vector, reach float64, round int) feature.Vector {
	r := region{centre: p.normalized(weights), free: p.free(len(weights)), fixed: p.fixed}
	r.radius = reach * math.Sqrt(r.dot(r.centre, r.centre))
	switch o.Method {
	case MERT:
		return p.normalized(p.mert(r, o.Seed, uint64(round)))
	case MIRA:
		return p.normalized(p.mira(r, o.Seed, uint64(round)))
	case Grid:
		return p.normalized(p.grid(r))
	case MaximumEntropy:
		return p.normalized(p.maximumEntropy(r))
	}
	return p.normalized(p.minimumRisk(r))
}

// A Decode returns the k-best list of each development sentence under weights, with features.
type Decode func(weights feature.Vector) ([][]decoder.Translation, error)

// Weights returns the weights that scored best when decoding, and that score. They are the features' own unless a
// round beats those. It reports each round's score. The result depends only on the inputs and the options.
func (o Options) Weights(
	decode Decode, scorer *metric.Scorer, features feature.List, report func(score float64, weights feature.Vector),
) (best feature.Vector, score float64, _ error) {
	p, weights := newPool(scorer, features.Fixed()), features.Weights()
	bestGain, reach := math.Inf(-1), firstReach
	for round := 0; ; round++ {
		lists, err := decode(weights)
		if err != nil {
			return nil, 0, err
		}
		stats := Firsts(lists, scorer)
		report(scorer.Score(stats), weights)
		if scorer.Gain(stats) > bestGain {
			best, score, bestGain = weights, scorer.Score(stats), scorer.Gain(stats)
		}
		if round == Rounds || p.merge(lists) == 0 {
			return best, score, nil
		}
		weights, reach = o.optimize(p, weights, reach, round), reach*shrinking
	}
}

// Rerank returns rescoring weights that choose well from fixed lists, and the score of their choices.
func (o Options) Rerank(
	lists [][]decoder.Translation, scorer *metric.Scorer, features feature.List,
) (feature.Vector, float64) {
	p, weights := newPool(scorer, features.Fixed()), features.Rescoring()
	p.merge(lists)
	for round := range Rounds / 2 {
		weights = o.optimize(p, weights, firstReach, round)
	}
	chosen := make([][]decoder.Translation, len(lists))
	for i, list := range lists {
		chosen[i] = append(chosen[i], slices.MaxFunc(list, func(a, b decoder.Translation) int {
			return cmp.Compare(weights.Dot(a.Features), weights.Dot(b.Features))
		}))
	}
	return weights, scorer.Score(Firsts(chosen, scorer))
}

// Firsts sums the statistics of the first translation of each list.
func Firsts(lists [][]decoder.Translation, scorer *metric.Scorer) metric.Stats {
	texts := make([]string, len(lists))
	for i, list := range lists {
		texts[i] = list[0].Text
	}
	return scorer.Sum(scorer.Each(texts))
}
