package tune

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/targum-mt/targum/decoder"
	"github.com/targum-mt/targum/decoder/feature"
	"github.com/targum-mt/targum/internal/metric"
	"github.com/targum-mt/targum/internal/progress"
)

const size = feature.Table + 2

func randomVector(random *rand.Rand) feature.Vector {
	v := make(feature.Vector, size)
	for i := range v {
		v[i] = float32(random.NormFloat64())
	}
	v[feature.Unknown] = 0
	return v
}

// randomLists hides each candidate's number of errors in its last feature.
func randomLists(random *rand.Rand, sentences int) (lists [][]decoder.Translation, references []*metric.BLEUReference) {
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
		lists, references = append(lists, list), append(references, metric.NewBLEUReference(metric.SplitSpaces, reference))
	}
	return lists, references
}

func (p pool) bleu(weights feature.Vector) float64 {
	var total metric.BLEUStats
	for i := range p {
		total.Add(&p[i].stats[argmax(p[i].scores(nil, weights))])
	}
	return total.Score()
}

func TestLineSearchFindsTheBestOfASweep(t *testing.T) {
	random := rand.New(rand.NewPCG(11, 12))
	for range 30 {
		lists, references := randomLists(random, 10)
		p := make(pool, len(lists))
		p.merge(lists, references)
		from, direction := randomVector(random), randomVector(random)
		x, score := new(lineSearch).best(p, from, moved(from, direction, 3), 0)
		if there := p.bleu(moved(from, direction, 3*x)); there != score {
			t.Fatalf("it promises %v, but its point scores %v", score, there)
		}
		for step := 0.0005; step < 3; step += 0.003 {
			if swept := p.bleu(moved(from, direction, step)); swept > score {
				t.Fatalf("step %v scores %v, above the optimum %v", step, swept, score)
			}
		}
	}
}

func TestWeightsFindTheTellingFeature(t *testing.T) {
	lists, references := randomLists(rand.New(rand.NewPCG(13, 14)), 100)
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
	start := feature.Default(2)
	tuned, err := Weights(decode, references, start, 0, progress.Log{})
	whole := make(pool, len(lists))
	whole.merge(lists, references)
	if err != nil || tuned[size-1] >= 0 || tuned[feature.Unknown] != 1 || whole.bleu(tuned) < whole.bleu(start)+20 {
		t.Errorf("weights %v score %v after %v; %v", tuned, whole.bleu(tuned), whole.bleu(start), err)
	}
}

func TestWeightsNeverScoreBelowTheStart(t *testing.T) {
	lists, references := randomLists(rand.New(rand.NewPCG(15, 16)), 20)
	start := feature.Default(2)
	got, err := Weights(func(weights feature.Vector) ([][]decoder.Translation, error) {
		if slices.Equal(weights, start) {
			return lists, nil
		}
		return slices.Repeat([][]decoder.Translation{{{Text: "x", Features: weights}}}, len(lists)), nil
	}, references, start, 0, progress.Log{})
	if err != nil || !slices.Equal(got, start) {
		t.Errorf("weights %v; %v", got, err)
	}
}
