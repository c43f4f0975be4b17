package decoder_test

import (
	"context"
	"errors"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/targum-mt/targum/decoder"
	"github.com/targum-mt/targum/decoder/internal/engine/toy"
	"github.com/targum-mt/targum/internal/model"
	"github.com/targum-mt/targum/internal/model/feature"
	"github.com/targum-mt/targum/store/rules"
	"github.com/targum-mt/targum/store/vocab"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func open(parts model.Parts) *decoder.Model { return must(decoder.Load(must(parts.File()))) }

func partsOf(m *decoder.Model) model.Parts { return *must(model.Load(m.File())) }

// weightedSum is what a translation's score should be.
func weightedSum(m *decoder.Model, t decoder.Translation) (sum float64) {
	values := m.NameFeatures(t.Features)
	for name, weights := range m.Weights() {
		sum += float64(feature.Vector(weights).Dot(values[name]))
	}
	return sum
}

// toyOf is a phrase-based model for an even seed, and a hierarchical one for an odd.
func toyOf(seed uint64, random *rand.Rand) *decoder.Model {
	m := toy.New(random)
	if seed%2 == 1 {
		m = m.Hiero(random, 15)
	}
	return open(m.Parts)
}

func TestAnyBeamGivesASoundTranslation(t *testing.T) {
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 1))
		m := toyOf(seed, random)
		for _, popLimit := range []int{1, 3, 50} {
			source := toy.Spell(toy.Words(random, 600)) // some are searched in pieces
			o := decoder.Options{PopLimit: popLimit, NBest: 5, Features: true, Alignment: true}
			o.Limits.Memory = random.IntN(3) << 16 // a small one narrows the beams to almost nothing
			for _, got := range must(m.TranslateWith(source, o)) {
				if sum := weightedSum(m, got); math.Abs(sum-got.Score) > 1e-3+1e-5*math.Abs(sum) {
					t.Fatalf("seed %d: the features sum to %v, but the score is %v", seed, sum, got.Score)
				}
				if !tiles(got.Alignment.Phrases, len(source), len(got.Text)) {
					t.Fatalf("seed %d: the phrases do not cover each word once", seed)
				}
			}
		}
	}
}

// tiles says whether the phrases cover a source and a target of these lengths once, but for the spaces between them.
func tiles(phrases []decoder.Link, source, target int) bool {
	covered := [2][]int{make([]int, source+1), make([]int, target+1)}
	for _, p := range phrases {
		for side, span := range [...]decoder.Span{p.Source, p.Target} {
			for i := span.Start; i <= span.End && span.Start < span.End; i++ {
				covered[side][i]++
			}
		}
	}
	all := slices.Concat(covered[:]...)
	return slices.Min(all) == 1 && slices.Max(all) == 1
}

func TestAListOfSeveralSentencesHasTheBestCombinations(t *testing.T) {
	for seed := range uint64(40) {
		random := rand.New(rand.NewPCG(seed, 5))
		m, o := toyOf(seed, random), decoder.Options{PopLimit: decoder.Exhaustive, NBest: 12}
		var lines []string
		all := toy.Yields{"": 0}
		for range 2 + random.IntN(2) {
			lines = append(lines, toy.Spell(toy.Words(random, 4)))
			longer := toy.Yields{}
			for _, next := range must(m.TranslateWith(lines[len(lines)-1], o)) {
				for text, score := range all {
					longer.Add(text+next.Text+"\n", score+next.Score)
				}
			}
			all = longer
		}
		want := slices.Sorted(maps.Values(all))
		slices.Reverse(want)
		list := must(m.TranslateWith(strings.Join(lines, "\n")+"\n", o))
		if len(list) != min(len(want), o.NBest) {
			t.Fatalf("seed %d: %d translations of %d", seed, len(list), len(want))
		}
		for rank, got := range list {
			if math.Abs(got.Score-want[rank]) > 1e-3 {
				t.Fatalf("seed %d: rank %d is %q at %v, not %v", seed, rank, got.Text, got.Score, want[rank])
			}
		}
	}
}

func TestSummingDerivations(t *testing.T) {
	m := toy.New(rand.New(rand.NewPCG(1, 1)))
	m.LMs, m.TableLimits, m.DistortionLimit = m.LMs[:1], []int{0}, 0
	m.Features = feature.List{
		feature.Table.New(0, 1),
		feature.LanguageModel.New(0, 1e-3),
	} // so scores count a thousandfold
	const a, b, c = vocab.Reserved, vocab.Reserved + 1, vocab.Reserved + 2
	rule := func(p float64, target ...uint32) rules.Rule {
		return rules.Rule{Target: target, Scores: []float32{float32(math.Log(p)) / 1000}}
	}
	evenLM := math.Exp(1000 * (m.LMScore([]uint32{a, b}, true) - m.LMScore([]uint32{c}, true)))
	m.Groups = []map[string]rules.Group{{
		"a":   {Source: []uint32{a}, Rules: []rules.Rule{rule(0.5, a)}},
		"b":   {Source: []uint32{b}, Rules: []rules.Rule{rule(0.6, b)}},
		"a b": {Source: []uint32{a, b}, Rules: []rules.Rule{rule(0.3, a, b), rule(0.4*evenLM, c)}},
	}}
	built, o := open(m.Built().Parts), decoder.Options{PopLimit: decoder.Exhaustive, NBest: 5}
	single := must(built.TranslateWith("a b", o))
	o.SumDerivations = true
	summed := must(built.TranslateWith("a b", o))
	if len(summed) != 2 || single[0].Text != "c" || summed[0].Text != "a b" ||
		math.Abs(math.Exp(1000*(summed[0].Score-summed[1].Score))-0.6/0.4) > 0.01 {
		t.Errorf("%v by the best derivation, and %v by the sum", single, summed)
	}
}

func TestHypergraphHoldsTheBestDerivation(t *testing.T) {
	for seed := range uint64(2) {
		m := toyOf(seed, rand.New(rand.NewPCG(4, 4)))
		got := must(m.TranslateWith("a b c d\ne a b", decoder.Options{Hypergraph: true}))[0]
		best := slices.Repeat([]float64{math.Inf(-1)}, got.Hypergraph.Nodes)
		for _, e := range got.Hypergraph.Edges {
			score := float64(e.Score)
			for _, tail := range e.Tails {
				score += best[tail]
			}
			best[e.Head] = max(best[e.Head], score)
		}
		if edges := len(got.Hypergraph.Edges); math.Abs(best[len(best)-1]-got.Score) > 1e-3 || edges <= len(best) {
			t.Errorf("seed %d: the best of %d edges score %v, not %v", seed, edges, best[len(best)-1], got.Score)
		}
	}
}

func TestAWiderSearchCountsEachWordOnceAndKeepsToItsLimit(t *testing.T) {
	m := toyOf(0, rand.New(rand.NewPCG(6, 6)))
	counts := func(widest int) decoder.Counts {
		translator := m.NewTranslator()
		o := decoder.Options{PopLimit: 1, NBest: 500, Limits: decoder.Limits{PopLimit: widest}}
		must(translator.Translate("a b c d e a", o))
		return translator.Counts()
	}
	once, widened := counts(1), counts(0)
	if once.Words != 6 || widened.Words != 6 || once.Scored > 6 || widened.Scored <= 10*once.Scored {
		t.Errorf("%+v with no wider search, and %+v with one", once, widened)
	}
}

func TestAContextStopsATranslationBetweenSentences(t *testing.T) {
	errEnough, sentences := errors.New("enough"), 0
	ctx, stop := context.WithCancelCause(t.Context())
	o := decoder.Options{Limits: decoder.Limits{Pause: func(int) error {
		if sentences++; sentences == 3 {
			stop(errEnough)
		}
		return nil
	}}}
	_, err := openSample(t).TranslateContext(ctx, strings.Repeat("My house. ", 10), o)
	if !errors.Is(err, errEnough) || sentences != 3 {
		t.Errorf("%v after %d sentences", err, sentences)
	}
}

func TestChangingTheWeightsThatAModelGivesChangesNothing(t *testing.T) {
	m := openSample(t)
	before := best(m, "My house.", decoder.Options{Features: true})
	for _, weights := range m.Weights() {
		clear(weights)
	}
	after := best(m, "My house.", decoder.Options{Features: true})
	if after.Score != before.Score || math.Abs(weightedSum(m, after)-after.Score) > 1e-3 {
		t.Errorf(
			"the score went from %v to %v, and the features sum to %v",
			before.Score,
			after.Score,
			weightedSum(m, after),
		)
	}
}

func TestProbesIncludeEveryLanguageModel(t *testing.T) {
	probes := func(parts model.Parts) int {
		translator := open(parts).NewTranslator()
		must(translator.Translate("My sister wants to buy a new car.", decoder.Options{}))
		return translator.Counts().Probes
	}
	both := partsOf(openSample(t))
	both.Features.Find(feature.LanguageModel, 1).Weights[0] = 0
	both = must(both.Ranked(nil))
	first := both
	first.LMs = first.LMs[:1]
	first.Features = slices.DeleteFunc(
		slices.Clone(both.Features),
		func(f feature.Feature) bool { return f.Name == "LM1" },
	)
	if probes(both) <= probes(first)+100 {
		t.Errorf("%d probes with two models, and %d with one", probes(both), probes(first))
	}
}
