// Package toy makes small random models, whose every translation the engines' tests can list by brute force.
package toy

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/targum-mt/targum/decoder/internal/source"
	"github.com/targum-mt/targum/internal/lm/kneserney"
	"github.com/targum-mt/targum/internal/model"
	"github.com/targum-mt/targum/internal/model/feature"
	"github.com/targum-mt/targum/internal/run/job"
	"github.com/targum-mt/targum/internal/text"
	"github.com/targum-mt/targum/lm"
	"github.com/targum-mt/targum/store/rules"
	"github.com/targum-mt/targum/store/vocab"
)

// A Model has the words a to e in both languages.
type Model struct {
	model.Parts
	// Groups has the rules of each table, by the spelling of their source side.
	Groups []map[string]rules.Group
}

var words = []string{rules.SourceGap: "X", vocab.Reserved: "a", "b", "c", "d", "e"}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Words draws from 1 to most words.
func Words(random *rand.Rand, most int) (ids []uint32) {
	for range 1 + random.IntN(most) {
		ids = append(ids, vocab.Reserved+random.Uint32N(5))
	}
	return ids
}

// Spell writes words with spaces between them.
func Spell(ids []uint32) string {
	spelled := make([]string, len(ids))
	for i, id := range ids {
		spelled[i] = words[id]
	}
	return strings.Join(spelled, " ")
}

// Sentence is some words with no constraints.
func Sentence(ids []uint32) source.Sentence {
	s := source.Sentence{Text: new(source.Text), To: len(ids)}
	for _, id := range ids {
		s.Words = append(s.Words, source.Word{Source: id, Copy: id})
	}
	return s
}

// New returns a phrase-based model with one or two tables, and from one to three language models.
func New(random *rand.Rand) Model {
	lexicon := model.Lexicon{Vocab: vocab.New(words), Styles: make([]text.Style, len(words))}
	m := Model{Parts: model.Parts{SourceWords: lexicon, TargetWords: lexicon}}
	m.Settings = model.Settings{
		Tokenized: true, DistortionLimit: random.IntN(6) - 1, Hierarchical: random.IntN(2) == 0,
		Reordering: feature.Reordering{Monotonicity: random.IntN(3) == 0, BackwardOnly: random.IntN(3) == 0},
	}
	add := func(t feature.Type, part, values int) {
		m.Features = append(m.Features, t.New(part, randomWeights(random, values)...))
	}
	for part := range 1 + random.IntN(2) {
		add(feature.Table, part, 2+part)
		m.TableLimits = append(m.TableLimits, random.IntN(3))
		m.Groups = append(m.Groups, randomPhrases(random, 2+part))
	}
	for part := range 1 + random.IntN(3) {
		add(feature.LanguageModel, part, 1)
		m.LMs = append(m.LMs, randomLM(random, part))
	}
	add(feature.LexicalReordering, 0, len(m.Reordering.Columns()))
	add(feature.Distortion, 0, 1)
	add(feature.WordPenalty, 0, 1)
	add(feature.PhrasePenalty, 0, 1)
	m.Features = append(m.Features, feature.Unknown.New(0, 1))
	return m.Built()
}

// randomWeights are mostly positive.
func randomWeights(random *rand.Rand, n int) (weights []float32) {
	for range n {
		weights = append(weights, float32(random.NormFloat64()*0.2+0.1))
	}
	return weights
}

func randomScores(random *rand.Rand, n int) (scores []float32) {
	for range n {
		scores = append(scores, -3*random.Float32())
	}
	return scores
}

func randomPhrases(random *rand.Rand, scores int) map[string]rules.Group {
	groups := map[string]rules.Group{}
	for range 20 {
		g := rules.Group{Source: Words(random, 3)}
		for range 1 + random.IntN(3) {
			g.Rules = append(g.Rules, rules.Rule{
				Target: Words(random, 3), Scores: randomScores(random, scores),
				Reordering: rules.Reordering(randomScores(random, 2*feature.Orientations)),
			})
		}
		groups[Spell(g.Source)] = g
	}
	return groups
}

// randomLM is of three classes for the second part, and of the words for the others.
func randomLM(random *rand.Rand, part int) feature.LM {
	l := feature.LM{IDs: [][]uint32{nil, {0, 1, 2, 3, 4, 3, 5, 4}, {0, 1, 2, 7, 6, 5, 4, 3}}[part]}
	var sentences []uint32
	for range 40 {
		sentences = append(sentences, vocab.Begin)
		for _, word := range Words(random, 7) {
			sentences = append(sentences, l.ID(word))
		}
		sentences = append(sentences, vocab.End)
	}
	size := int(slices.Max(sentences)) + 1
	grams, _, err := kneserney.Estimate(sentences, size, kneserney.Options{Order: 1 + random.IntN(6)}, job.Job{})
	l.Model = must(lm.Build(must(grams, err), lm.Quantized))
	return l
}

// Built returns the model with tables that are made of its Groups, under its weights.
func (m Model) Built() Model {
	m.Tables = nil
	for _, groups := range m.Groups {
		var list []rules.Group
		for _, spelling := range slices.Sorted(maps.Keys(groups)) {
			g := groups[spelling]
			g.Rules = slices.Clone(g.Rules)
			list = append(list, g)
		}
		must(0, m.AddTable(list))
	}
	return m
}

// Hiero makes the phrase pairs a grammar, with so many more rules that have up to three gaps.
func (m Model) Hiero(random *rand.Rand, gapped int) Model {
	m.Kind, m.MaxSpan, m.LMs = model.Hiero, 3+random.IntN(3), m.LMs[:1]
	m.Features = slices.DeleteFunc(slices.Clone(m.Features), func(f feature.Feature) bool {
		laterLM := f.Type == feature.LanguageModel && f.Part > 0
		return laterLM || f.Type == feature.LexicalReordering || f.Type == feature.Distortion
	})
	m.Features = append(m.Features, feature.Glue.New(len(m.Groups), randomWeights(random, 1)...))
	m.Groups = slices.Clone(m.Groups)
	for part := range m.Groups {
		m.Groups[part] = maps.Clone(m.Groups[part])
	}
	for range gapped {
		part := random.IntN(len(m.Groups))
		g := randomGapped(random, 2+part)
		m.Groups[part][Spell(g.Source)] = g
	}
	return m.Built()
}

func randomGapped(random *rand.Rand, scores int) rules.Group {
	g, gaps := rules.Group{Source: Words(random, 2)}, 1+random.IntN(3)
	for range gaps {
		g.Source = slices.Insert(g.Source, random.IntN(len(g.Source)+1), rules.SourceGap)
	}
	for range 1 + random.IntN(2) {
		r := rules.Rule{Target: Words(random, 3)[1:], Scores: randomScores(random, scores)}
		for k := range gaps {
			r.Target = slices.Insert(r.Target, random.IntN(len(r.Target)+1), rules.Gap(k, 0))
		}
		g.Rules = append(g.Rules, r)
	}
	return g
}

// Weight is that of a feature with one value.
func (m Model) Weight(t feature.Type) float64 { return float64(m.Features.Weight(t, 0)) }

// TableScore is the weighted sum of the scores of a table's rule.
func (m Model) TableScore(part int, r rules.Rule) float64 {
	return float64(m.Features.Find(feature.Table, part).Weights.Dot(r.Scores))
}

// LMScore is the weighted score of some words under all language models: as a sentence, or else with no context.
func (m Model) LMScore(target []uint32, sentence bool) (score float64) {
	if sentence {
		target = append(slices.Clone(target), vocab.End)
	}
	for part, l := range m.LMs {
		var history lm.State
		if sentence {
			history = l.Begin()
		}
		weight := float64(m.Features.Weight(feature.LanguageModel, part)) * math.Ln10
		for _, word := range target {
			score += weight * float64(l.Advance(&history, l.ID(word)))
		}
	}
	return score
}
