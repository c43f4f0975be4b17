package chart

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/targum-mt/targum/decoder/internal/engine"
	"github.com/targum-mt/targum/decoder/internal/engine/phrase"
	"github.com/targum-mt/targum/decoder/internal/engine/toy"
	"github.com/targum-mt/targum/internal/model/feature"
	"github.com/targum-mt/targum/store/rules"
)

// A bruteForce tries every derivation. Until the end, its yields have a rune for each word, and no language model.
type bruteForce struct{ toy.Model }

func concatenated(first, second toy.Yields, cost float64) toy.Yields {
	both := toy.Yields{}
	for a, x := range first {
		for b, y := range second {
			both.Add(a+b, x+y+cost)
		}
	}
	return both
}

// derive tries every rule on all of source, with every way to fill its gaps.
func (b bruteForce) derive(source []uint32) toy.Yields {
	all := toy.Yields{}
	for part := 0; part < len(b.Groups) && len(source) <= b.MaxSpan; part++ {
		for _, g := range b.Groups[part] {
			b.match(g.Source, source, nil, func(fillers []toy.Yields) {
				for _, r := range g.Rules {
					for words, score := range b.fill(r.Target, fillers) {
						all.Add(words, score+b.TableScore(part, r))
					}
				}
			})
		}
	}
	if len(all) == 0 && len(source) == 1 {
		return concatenated(toy.Yields{"": 0}, b.fill(source, nil), feature.UnknownCost)
	}
	return all
}

// match calls use with the yields of the gaps, for each way in which a source side matches all of rest.
func (b bruteForce) match(pattern, rest []uint32, fillers []toy.Yields, use func([]toy.Yields)) {
	switch {
	case len(pattern) == 0 && len(rest) == 0:
		use(fillers)
	case len(pattern) > 0 && pattern[0] == rules.SourceGap:
		for n := 1; n <= len(rest)-len(pattern)+1; n++ {
			b.match(pattern[1:], rest[n:], append(slices.Clip(fillers), b.derive(rest[:n])), use)
		}
	case len(pattern) > 0 && len(rest) > 0 && pattern[0] == rest[0]:
		b.match(pattern[1:], rest[1:], fillers, use)
	}
}

func (b bruteForce) fill(target []uint32, fillers []toy.Yields) toy.Yields {
	y := toy.Yields{"": b.Weight(feature.PhrasePenalty)}
	for _, symbol := range target {
		if rules.IsGap(symbol) {
			y = concatenated(y, fillers[rules.GapOf(symbol)], 0)
		} else {
			y = concatenated(y, toy.Yields{string(rune(symbol)): 0}, -b.Weight(feature.WordPenalty))
		}
	}
	return y
}

// markers is what the two rules for <s> and </s> add to a score.
func (b bruteForce) markers() float64 {
	return 2 * (b.Weight(feature.PhrasePenalty) - b.Weight(feature.WordPenalty))
}

func (b bruteForce) translations(source []uint32) toy.Yields {
	glue := float64(b.Features.Weight(feature.Glue, len(b.Tables))) + b.Weight(feature.PhrasePenalty)
	prefixes := []toy.Yields{{"": b.markers()}}
	for end := 1; end <= len(source); end++ {
		prefixes = append(prefixes, toy.Yields{})
		for start := range end {
			for words, score := range concatenated(prefixes[start], b.derive(source[start:end]), glue) {
				prefixes[end].Add(words, score)
			}
		}
	}
	best := toy.Yields{}
	for words, score := range prefixes[len(source)] {
		var target []uint32
		for _, word := range words {
			target = append(target, uint32(word))
		}
		best[toy.Spell(target)] = score + b.LMScore(target, true)
	}
	return best
}

func TestUnprunedCKYEqualsBruteForce(t *testing.T) {
	for seed := range uint64(100) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			random := rand.New(rand.NewPCG(seed, 2))
			b := bruteForce{toy.New(random).Hiero(random, 15)}
			clear(b.TableLimits)
			source := toy.Words(random, 6-len(b.Tables))
			b.CheckLists(t, New(&b.Parts), source, b.translations(source))
		})
	}
}

func TestGaplessRulesAndGlueEqualMonotonePhrases(t *testing.T) {
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 3))
		phrases := toy.New(random)
		grammar := phrases.Hiero(random, 0)
		glue := grammar.Features.Find(feature.Glue, len(grammar.Tables))
		glue.Weights[0] = -grammar.Features.Weight(feature.PhrasePenalty, 0)
		phrases.Features, phrases.LMs, phrases.DistortionLimit = grammar.Features, grammar.LMs, 0
		phrases = phrases.Built()

		sentence := toy.Sentence(toy.Words(random, 8))
		o := &engine.Options{PopLimit: engine.Exhaustive, Alternatives: true}
		want := phrase.New(&phrases.Parts).NewSearch().Run(sentence, o)
		got := New(&grammar.Parts).NewSearch().Run(sentence, o)
		for rank := range 20 {
			a, inPhrases := want.Best(rank)
			b, inGrammar := got.Best(rank)
			if inPhrases != inGrammar || inPhrases && math.Abs(b.Score-bruteForce{grammar}.markers()-a.Score) > 1e-3 {
				t.Fatalf("seed %d: rank %d scores %v, not %v", seed, rank, b.Score, a.Score)
			}
		}
	}
}

func TestWarmSearchAllocatesNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	m := toy.New(random).Hiero(random, 15)
	toy.CheckWarmSearch(t, New(&m.Parts), toy.Words(random, 60))
}

func TestSearchKeepsToItsMemory(t *testing.T) {
	for seed := range uint64(10) {
		random := rand.New(rand.NewPCG(seed, 4))
		m := toy.New(random).Hiero(random, 60)
		toy.CheckAllowance(t, New(&m.Parts))
	}
}
