package tune

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/targum-mt/targum/decoder"
	"github.com/targum-mt/targum/internal/metric"
	"github.com/targum-mt/targum/internal/model/feature"
)

// features are those of the random lists. The first has a fixed weight.
var features = feature.List{feature.Unknown.New(0, 1), feature.Table.New(0, slices.Repeat([]float32{0.2}, size-1)...)}

const size = 17

func randomVector(random *rand.Rand) feature.Vector {
	v := make(feature.Vector, size)
	for i := range v {
		v[i] = float32(random.NormFloat64())
	}
	v[0] = 0
	return v
}

// randomLists hides each candidate's number of errors in its last feature.
func randomLists(random *rand.Rand, sentences int) (lists [][]decoder.Translation, references [][]string) {
	const reference = "a b c d e f g h i j"
	for range sentences {
		var list []decoder.Translation
		for range 1 + random.IntN(30) {
			words, features, errors := strings.Fields(reference), randomVector(random), random.IntN(6)
			for range errors {
				words[random.IntN(len(words))] = "x"
			}
			features[size-1] = float32(errors)
			list = append(list, decoder.Translation{Text: strings.Join(words, " "), Features: features})
		}
		lists = append(lists, list)
		references = append(references, []string{reference})
	}
	return lists, references
}

func poolOf(m metric.Metric, lists [][]decoder.Translation, references [][]string) *pool {
	p := newPool(metric.NewScorer(m, metric.SplitSpaces, references), features.Fixed())
	p.merge(lists)
	return p
}

func (p *pool) gain(weights feature.Vector) float64 { return p.Gain(p.choose(weights, nil)) }

func TestLineSearchFindsTheBestOfASweep(t *testing.T) {
	random := rand.New(rand.NewPCG(11, 12))
	for round := range metric.Metric(30) {
		lists, references := randomLists(random, 10)
		p := poolOf(round%metric.Metrics, lists, references)
		from, direction := randomVector(random), randomVector(random)
		x, score := new(lineSearch).best(p, from, moved(from, direction, 3), 0)
		if there := p.gain(moved(from, direction, 3*x)); there != score {
			t.Fatalf("it promises %v, but its point scores %v", score, there)
		}
		for step := 0.0005; step < 3; step += 0.003 {
			if swept := p.gain(moved(from, direction, step)); swept > score {
				t.Fatalf("step %v scores %v, above the optimum %v", step, swept, score)
			}
		}
	}
}

func ignore(float64, feature.Vector) {}

func TestEveryMethodFindsTheTellingFeature(t *testing.T) {
	lists, references := randomLists(rand.New(rand.NewPCG(13, 14)), 60)
	decode := func(weights feature.Vector) (best [][]decoder.Translation, _ error) {
		for _, list := range lists {
			list = slices.Clone(list)
			slices.SortFunc(list, func(a, b decoder.Translation) int {
				return int(1e6 * (weights.Dot(b.Features) - weights.Dot(a.Features)))
			})
			best = append(best, list[:min(len(list), 8)])
		}
		return best, nil
	}
	for i := range 2 * len(methodNames) {
		o, start := Options{Method: Method(i / 2), Objective: metric.Metric(i) % metric.Metrics}, features.Weights()
		whole := poolOf(o.Objective, lists, references)
		tuned, _, err := o.Weights(decode, whole.Scorer, features, ignore)
		if err != nil || tuned[size-1] >= 0 || tuned[0] != 1 || whole.gain(tuned) < whole.gain(start)+3 {
			t.Errorf("%v: weights %v score %v after %v; %v", o, tuned, whole.gain(tuned), whole.gain(start), err)
		}
	}
}

func TestWeightsNeverScoreBelowTheStart(t *testing.T) {
	lists, references := randomLists(rand.New(rand.NewPCG(15, 16)), 20)
	start := features.Weights()
	got, _, err := Options{}.Weights(func(weights feature.Vector) ([][]decoder.Translation, error) {
		if slices.Equal(weights, start) {
			return lists, nil
		}
		return slices.Repeat([][]decoder.Translation{{{Text: "x", Features: weights}}}, len(lists)), nil
	}, metric.NewScorer(metric.BLEU, metric.SplitSpaces, references), features, ignore)
	if err != nil || !slices.Equal(got, start) {
		t.Errorf("weights %v; %v", got, err)
	}
}

func TestWeightsStayFiniteWithNoLongMatch(t *testing.T) {
	lists, references := randomLists(rand.New(rand.NewPCG(17, 18)), 10)
	for _, reference := range []string{"a b z", "z"} {
		for i := range references {
			references[i] = []string{reference}
		}
		for method := range Method(len(methodNames)) {
			for objective := range metric.Metrics {
				o := Options{Method: method, Objective: objective}
				weights := o.optimize(poolOf(objective, lists, references), features.Weights(), firstReach, 0)
				if sum := float64(weights.Dot(weights)); math.IsNaN(sum) || math.IsInf(sum, 0) {
					t.Errorf("%v, against %q: %v", o, reference, weights)
				}
			}
		}
	}
}
