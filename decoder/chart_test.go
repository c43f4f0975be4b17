package decoder_test

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/targum-mt/targum/decoder"
	"github.com/targum-mt/targum/decoder/chart"
	"github.com/targum-mt/targum/decoder/feature"
	"github.com/targum-mt/targum/decoder/search"
	"github.com/targum-mt/targum/store/rules"
	"github.com/targum-mt/targum/store/vocab"
	"github.com/targum-mt/targum/training/score"
)

// asHiero makes the toy's phrase pairs a grammar, with so many more rules that have up to three gaps.
func (m toy) asHiero(random *rand.Rand, gapped int) toy {
	m.Kind, m.MaxSpan, m.Labels, m.groups = decoder.Hiero, 3+random.IntN(3), vocab.New(nil), maps.Clone(m.groups)
	m.Weights, m.Factored, m.Factors = slices.Clone(m.Weights), false, nil
	clear(m.Weights[feature.Backward:feature.Table])
	for range gapped {
		g := rules.Group{Source: randomWords(random, 2)}
		gaps := 1 + random.IntN(3)
		for range gaps {
			g.Source = slices.Insert(g.Source, random.IntN(len(g.Source)+1), rules.SourceGap)
		}
		for range 1 + random.IntN(2) {
			r := rules.Rule{Target: randomWords(random, 3)[1:], Scores: []float32{-random.Float32(), -random.Float32()}}
			for k := range gaps {
				r.Target = slices.Insert(r.Target, random.IntN(len(r.Target)+1), rules.Gap(k, 0))
			}
			g.Rules = append(g.Rules, r)
		}
		m.groups[spell(g.Source)] = g
	}
	model, builder := m.Search(), rules.NewBuilder(len(toyWords))
	for _, source := range slices.Sorted(maps.Keys(m.groups)) {
		model.Prepare([]rules.Group{m.groups[source]})
		builder.Add(m.groups[source])
	}
	m.Rules = must(builder.Table())
	return m
}

// yields holds the best score, without the language model, of each string of words.
type yields map[string]float64

func (y yields) add(words string, score float64) {
	if old, ok := y[words]; !ok || score > old {
		y[words] = score
	}
}

func (y yields) then(z yields, cost float64) yields {
	both := yields{}
	for a, x := range y {
		for b, score := range z {
			both.add(a+b, x+score+cost)
		}
	}
	return both
}

// derive tries every rule on all of source, with every way to fill its gaps.
func (m toy) derive(source []uint32) yields {
	all, w := yields{}, m.Weights
	var match func(g rules.Group, pattern, rest []uint32, fillers []yields)
	match = func(g rules.Group, pattern, rest []uint32, fillers []yields) {
		switch {
		case len(pattern) == 0 && len(rest) == 0:
			for _, r := range g.Rules {
				y := yields{"": float64(w[feature.Table:].Dot(r.Scores) + w[feature.PhrasePenalty])}
				for _, symbol := range r.Target {
					if rules.IsGap(symbol) {
						y = y.then(fillers[rules.GapOf(symbol)], 0)
					} else {
						y = y.then(yields{string(rune(symbol)): 0}, -float64(w[feature.WordPenalty]))
					}
				}
				for words, score := range y {
					all.add(words, score)
				}
			}
		case len(pattern) > 0 && pattern[0] == rules.SourceGap:
			for n := 1; n <= len(rest)-len(pattern)+1; n++ {
				match(g, pattern[1:], rest[n:], append(slices.Clip(fillers), m.derive(rest[:n])))
			}
		case len(pattern) > 0 && len(rest) > 0 && pattern[0] == rest[0]:
			match(g, pattern[1:], rest[1:], fillers)
		}
	}
	for _, g := range m.groups {
		if len(source) <= m.MaxSpan {
			match(g, g.Source, source, nil)
		}
	}
	if len(all) == 0 && len(source) == 1 {
		all.add(string(rune(source[0])), float64(feature.UnknownCost+w[feature.PhrasePenalty]-w[feature.WordPenalty]))
	}
	return all
}

// markers is what the two rules for <s> and </s> add to a score.
func (m toy) markers() float64 {
	return 2 * float64(m.Weights[feature.PhrasePenalty]-m.Weights[feature.WordPenalty])
}

func (m toy) enumerateChart(source []uint32) map[string]float64 {
	prefixes := []yields{{"": m.markers()}}
	for end := 1; end <= len(source); end++ {
		prefixes = append(prefixes, yields{})
		for start := range end {
			for words, score := range prefixes[start].then(m.derive(source[start:end]), float64(m.Weights[feature.Glue]+m.Weights[feature.PhrasePenalty])) {
				prefixes[end].add(words, score)
			}
		}
	}
	best := map[string]float64{}
	for words, score := range prefixes[len(source)] {
		var target []uint32
		for _, word := range words {
			target = append(target, uint32(word))
		}
		best[spell(target)] = score + m.lmScore(target)
	}
	return best
}

func TestUnprunedCKYEqualsBruteForce(t *testing.T) {
	for seed := range uint64(100) {
		random := rand.New(rand.NewPCG(seed, 2))
		m := newToy(random)
		m.TableLimit = 0
		m = m.asHiero(random, 15)
		source := randomWords(random, 5)
		m.checkLists(t, seed, source, m.enumerateChart(source))
	}
}

func TestGaplessRulesAndGlueEqualMonotonePhrases(t *testing.T) {
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 3))
		m := newToy(random)
		m = m.asHiero(random, 0)
		m.Kind = decoder.Phrase
		m.Rules = must(score.Rank(m.Parts)).Rules
		m.DistortionLimit, m.Weights[feature.Glue] = 0, -m.Weights[feature.PhrasePenalty]
		source, options := spell(randomWords(random, 8)), decoder.Options{PopLimit: search.Exhaustive, NBest: 20}
		want, got := must(decoder.New(m.Parts).TranslateWith(source, options)), must(decoder.New(m.asHiero(random, 0).Parts).TranslateWith(source, options))
		if !slices.EqualFunc(got, want, func(a, b decoder.Translation) bool { return math.Abs(a.Score-m.markers()-b.Score) < 1e-3 }) {
			t.Fatalf("seed %d: %v, not %v", seed, got, want)
		}
	}
}

func TestHypergraphHoldsTheBestDerivation(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	phrases := newToy(random)
	for _, m := range []toy{phrases, phrases.asHiero(random, 15)} {
		got := must(decoder.New(m.Parts).TranslateWith("a b c d\ne a b", decoder.Options{Hypergraph: true}))[0]
		best := slices.Repeat([]float64{math.Inf(-1)}, got.Hypergraph.Nodes)
		for _, e := range got.Hypergraph.Edges {
			score := float64(e.Score)
			for _, tail := range e.Tails {
				score += best[tail]
			}
			best[e.Head] = max(best[e.Head], score)
		}
		if math.Abs(best[len(best)-1]-got.Score) > 1e-3 || len(got.Hypergraph.Edges) <= len(best) {
			t.Errorf("%s: the best of %d edges score %v, not %v", m.Kind, len(got.Hypergraph.Edges), best[len(best)-1], got.Score)
		}
	}
}

func TestWarmChartAllocatesNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	m := newToy(random).asHiero(random, 15)
	words, model, s := toyInput(random), chart.Model{Model: m.Search(), MaxSpan: 20}, new(chart.Search)
	if n := testing.AllocsPerRun(5, func() {
		s.Reset(&model, decoder.UntunedPopLimit, false)
		s.Run(words, nil, 0)
	}); n != 0 {
		t.Errorf("%v allocations a sentence", n)
	}
}
