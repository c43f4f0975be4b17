package decoder_test

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/targum-mt/targum/decoder"
	"github.com/targum-mt/targum/decoder/feature"
	"github.com/targum-mt/targum/decoder/phrase"
	"github.com/targum-mt/targum/decoder/search"
	"github.com/targum-mt/targum/internal/job"
	"github.com/targum-mt/targum/internal/text"
	"github.com/targum-mt/targum/lm"
	"github.com/targum-mt/targum/lm/kneserney"
	"github.com/targum-mt/targum/store/rules"
	"github.com/targum-mt/targum/store/vocab"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A toy is a random model, in which both languages have the words a to e.
type toy struct {
	decoder.Parts
	groups map[string]rules.Group
}

var toyWords = []string{rules.SourceGap: "X", vocab.Reserved: "a", "b", "c", "d", "e"}

func randomWords(random *rand.Rand, most int) (words []uint32) {
	for range 1 + random.IntN(most) {
		words = append(words, vocab.Reserved+random.Uint32N(5))
	}
	return words
}

func newToy(random *rand.Rand) toy {
	words := decoder.Lexicon{Vocab: vocab.New(toyWords), Styles: make([]text.Style, len(toyWords))}
	m := toy{decoder.Parts{SourceWords: words, TargetWords: words}, map[string]rules.Group{}}
	m.Settings = decoder.Settings{Tokenized: true, DistortionLimit: random.IntN(6) - 1, TableLimit: random.IntN(3), Weights: feature.Default(2)}
	for i := range m.Weights {
		if i != feature.Unknown {
			m.Weights[i] = float32(random.NormFloat64()*0.2 + 0.1) // some are negative
		}
	}
	var sentences []uint32
	for range 40 {
		sentences = append(append(append(sentences, vocab.Begin), randomWords(random, 7)...), vocab.End)
	}
	grams, _, err := kneserney.Estimate(sentences, len(toyWords), kneserney.Options{Order: 1 + random.IntN(5)}, job.Job{})
	m.LM = must(lm.Build(must(grams, err), lm.Quantized))

	if m.Factored = random.IntN(2) == 0; m.Factored {
		m.Factors = &search.Factors{Table: []uint16{0, 1, 2, 3, 4, 3, 5, 4}}
		for i, word := range sentences {
			sentences[i] = m.Factors.Of(word)
		}
		grams, _, err := kneserney.Estimate(sentences, 6, kneserney.Options{Order: 1 + random.IntN(7)}, job.Job{})
		m.Factors.LM = must(lm.Build(must(grams, err), lm.Quantized))
	}
	m.Reordering = feature.Reordering{Monotonicity: random.IntN(3) == 0, BackwardOnly: random.IntN(3) == 0}
	m.Reordering.Tie(m.Weights[feature.Backward:])
	m.Hierarchical = random.IntN(2) == 0

	model, builder := m.Search(), rules.NewBuilder(len(toyWords))
	for range 25 {
		g := rules.Group{Source: randomWords(random, 3)}
		for range 1 + random.IntN(3) {
			r := rules.Rule{Target: randomWords(random, 3), Scores: []float32{-3 * random.Float32(), -3 * random.Float32()}}
			for i := range r.Reordering {
				r.Reordering[i] = -3 * random.Float32()
			}
			g.Rules = append(g.Rules, r)
		}
		if _, seen := m.groups[spell(g.Source)]; !seen {
			model.Prepare([]rules.Group{g})
			builder.Add(g)
			m.groups[spell(g.Source)] = g
		}
	}
	m.Rules = must(builder.Table())
	return m
}

func spell(ids []uint32) string {
	words := make([]string, len(ids))
	for i, id := range ids {
		words[i] = toyWords[id]
	}
	return strings.Join(words, " ")
}

// options are the rules within the table limit, by Moses's order.
func (m toy) options(source []uint32) []rules.Rule {
	options := slices.Clone(m.groups[spell(source)].Rules)
	factors := func(r rules.Rule) (score float32) { // with the backoffs that it leaves
		if history := new(lm.State); m.Factored {
			score = m.Factors.Advance(history, r.Target...)
			score += history.Backoff
		}
		return m.Weights[feature.FactorLM] * math.Ln10 * score
	}
	rank := func(r rules.Rule) float64 {
		prob, _ := m.LM.Phrase(r.Target)
		w := m.Weights
		return float64(factors(r) + w[feature.Table:].Dot(r.Scores) - w[feature.WordPenalty]*float32(len(r.Target)) + w[feature.LM]*math.Ln10*prob)
	}
	slices.SortFunc(options, func(a, b rules.Rule) int { return int(math.Copysign(1, rank(b)-rank(a))) })
	if m.TableLimit > 0 {
		options = options[:min(len(options), m.TableLimit)]
	}
	if len(options) == 0 && len(source) == 1 {
		options = []rules.Rule{{Target: source}}
	}
	return options
}

// A partial is a derivation under way in the brute-force search.
type partial struct {
	covered    []bool
	start, end int
	last       rules.Reordering
	target     []uint32
	score      float32
}

func (m toy) lmScore(target []uint32) (score float64) {
	state := m.LM.Begin()
	for _, word := range append(slices.Clone(target), vocab.End) {
		score += float64(m.Weights[feature.LM] * math.Ln10 * m.LM.Advance(&state, word))
	}
	if m.Factored {
		state = m.Factors.LM.Begin()
		score += float64(m.Weights[feature.FactorLM] * math.Ln10 * m.Factors.Advance(&state, append(slices.Clone(target), vocab.End)...))
	}
	return score
}

// enumerate tries every legal derivation, and keeps the best score of each string.
func (m toy) enumerate(source []uint32, p partial, best map[string]float64) {
	w, limit, gap := m.Weights, m.DistortionLimit, slices.Index(p.covered, false)
	if gap < 0 {
		yields(best).add(spell(p.target), float64(p.score)+m.lmScore(p.target))
		return
	}
	for start := range source {
		covered, jump := slices.Clone(p.covered), max(start-p.end, p.end-start)
		for end := start + 1; end <= len(source) && !covered[end-1]; end++ {
			if covered[end-1] = true; limit != phrase.NoLimit && (jump > limit || start != gap && end-gap > limit) {
				break
			}
			o := feature.Discontinuous
			adjoin := func(from, to int) bool {
				return from == to || m.Hierarchical && from < to && !slices.Contains(p.covered[from:to], false)
			}
			if adjoin(p.end, start) {
				o = feature.Monotone
			} else if adjoin(end, p.start) {
				o = feature.Swap
			}
			for _, r := range m.options(source[start:end]) {
				score := p.score + w[feature.Table:].Dot(r.Scores) + w[feature.PhrasePenalty] - w[feature.WordPenalty]*float32(len(r.Target)) -
					w[feature.Distortion]*float32(jump) + w[feature.Backward+o]*r.Reordering[o] + w[feature.Forward+o]*p.last[feature.Orientations+o]
				if r.Scores == nil {
					score += feature.UnknownCost
				}
				m.enumerate(source, partial{covered, start, end, r.Reordering, slices.Concat(p.target, r.Target), score}, best)
			}
		}
	}
}

func TestUnlimitedBeamEqualsBruteForce(t *testing.T) {
	for seed := range uint64(150) {
		random := rand.New(rand.NewPCG(seed, 0))
		m := newToy(random)
		source, best := randomWords(random, 5), map[string]float64{}
		m.enumerate(source, partial{covered: make([]bool, len(source))}, best)
		m.checkLists(t, seed, source, best)
	}
}

// checkLists holds an unpruned search against the best score of every string: its lists are complete and in order.
func (m toy) checkLists(t *testing.T, seed uint64, source []uint32, best map[string]float64) {
	want := slices.Sorted(maps.Values(best))
	slices.Reverse(want)
	translator := decoder.New(m.Parts).NewTranslator()
	for _, n := range []int{1, 200} {
		list := must(translator.Translate(spell(source), decoder.Options{PopLimit: search.Exhaustive, NBest: n}))
		if len(list) != min(n, len(want)) {
			t.Fatalf("seed %d: %d translations of %d", seed, len(list), len(want))
		}
		for i, got := range list {
			if math.Abs(got.Score-want[i]) > 1e-3 || math.Abs(got.Score-best[got.Text]) > 1e-3 {
				t.Fatalf("seed %d: rank %d is %q at %v; want %v, and that text at %v", seed, i, got.Text, got.Score, want[i], best[got.Text])
			}
		}
	}
}

func TestAnyBeamGivesASoundTranslation(t *testing.T) {
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 1))
		m := newToy(random)
		if seed%2 == 1 {
			m = m.asHiero(random, 15)
		}
		translator := decoder.New(m.Parts).NewTranslator()
		for _, popLimit := range []int{1, 3, 50} {
			source := randomWords(random, 600) // some are searched in pieces
			for _, got := range must(translator.Translate(spell(source), decoder.Options{PopLimit: popLimit, NBest: 5, Features: true, Alignment: true})) {
				if sum := float64(m.Weights.Dot(got.Features)); math.Abs(sum-got.Score) > 1e-3+1e-5*math.Abs(sum) {
					t.Fatalf("seed %d: the features sum to %v, but the score is %v", seed, sum, got.Score)
				}
				if !tiles(got.Alignment.Phrases, len(spell(source)), len(got.Text)) {
					t.Fatalf("seed %d: the phrases do not cover each word once", seed)
				}
			}
		}
	}
}

func TestSummingDerivations(t *testing.T) {
	m := newToy(rand.New(rand.NewPCG(1, 1)))
	m.Factored, m.Factors, m.TableLimit, m.DistortionLimit, m.Weights = false, nil, 0, 0, make(feature.Vector, feature.Table+1)
	m.Weights[feature.Table], m.Weights[feature.LM] = 1, 1e-3 // so scores count a thousandfold
	const a, b, c = vocab.Reserved, vocab.Reserved + 1, vocab.Reserved + 2
	rule := func(p float64, target ...uint32) rules.Rule {
		return rules.Rule{Target: target, Scores: []float32{float32(math.Log(p)) / 1000}}
	}
	groups := []rules.Group{
		{Source: []uint32{a}, Rules: []rules.Rule{rule(0.5, a)}}, {Source: []uint32{b}, Rules: []rules.Rule{rule(0.6, b)}},
		{Source: []uint32{a, b}, Rules: []rules.Rule{rule(0.3, a, b), rule(0.4*math.Exp(1000*(m.lmScore([]uint32{a, b})-m.lmScore([]uint32{c}))), c)}},
	}
	model, builder := m.Search(), rules.NewBuilder(len(toyWords))
	model.Prepare(groups)
	for _, g := range groups {
		builder.Add(g)
	}
	m.Rules = must(builder.Table())
	o := decoder.Options{PopLimit: search.Exhaustive, NBest: 5}
	single := must(decoder.New(m.Parts).TranslateWith("a b", o))
	o.SumDerivations = true
	summed := must(decoder.New(m.Parts).TranslateWith("a b", o))
	if len(summed) != 2 || single[0].Text != "c" || summed[0].Text != "a b" || math.Abs(math.Exp(1000*(summed[0].Score-summed[1].Score))-0.6/0.4) > 0.01 {
		t.Errorf("%v by the best derivation, and %v by the sum", single, summed)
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

func toyInput(random *rand.Rand) (words []search.Word) {
	for range 40 {
		word := vocab.Reserved + random.Uint32N(5)
		words = append(words, search.Word{Source: word, Copy: word})
	}
	return words
}

func TestWarmSearchAllocatesNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	m := newToy(random)
	words, model, s := toyInput(random), m.Phrases(), new(phrase.Search)
	if n := testing.AllocsPerRun(5, func() {
		s.Reset(&model, decoder.UntunedPopLimit, false)
		s.Run(words, 0)
	}); n != 0 {
		t.Errorf("%v allocations a sentence", n)
	}
}
