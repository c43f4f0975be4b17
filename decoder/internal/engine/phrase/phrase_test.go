package phrase

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/targum-mt/targum/decoder/internal/engine/toy"
	"github.com/targum-mt/targum/internal/model"
	"github.com/targum-mt/targum/internal/model/feature"
	"github.com/targum-mt/targum/store/rules"
)

// A bruteForce tries every legal derivation of some words.
type bruteForce struct {
	toy.Model
	source []uint32
	best   toy.Yields
}

// A scoredRule has the weighted sum of all that it scores by itself, but for the language models.
type scoredRule struct {
	rules.Rule
	score float64
}

// options are the rules within each table's limit, by Moses's order.
func (b bruteForce) options(source []uint32) (options []scoredRule) {
	penalties := func(target []uint32) float64 {
		return b.Weight(feature.PhrasePenalty) - b.Weight(feature.WordPenalty)*float64(len(target))
	}
	rank := func(r scoredRule) float64 { return r.score + b.LMScore(r.Target, false) }
	for part, groups := range b.Groups {
		var own []scoredRule
		for _, r := range groups[toy.Spell(source)].Rules {
			own = append(own, scoredRule{r, b.TableScore(part, r) + penalties(r.Target)})
		}
		slices.SortFunc(own, func(x, y scoredRule) int { return cmp.Compare(rank(y), rank(x)) })
		options = append(options, own[:min(len(own), cmp.Or(b.TableLimits[part], len(own)))]...)
	}
	if len(options) == 0 && len(source) == 1 {
		return []scoredRule{{rules.Rule{Target: source}, feature.UnknownCost + penalties(source)}}
	}
	return options
}

// A partial is a derivation under way.
type partial struct {
	covered    []bool
	start, end int // of its last span
	last       rules.Reordering
	target     []uint32
	score      float64
}

func (b bruteForce) orientation(p partial, start, end int) feature.Orientation {
	adjoin := func(from, to int) bool {
		return from == to || b.Hierarchical && from < to && !slices.Contains(p.covered[from:to], false)
	}
	switch {
	case adjoin(p.end, start):
		return feature.Monotone
	case adjoin(end, p.start):
		return feature.Swap
	}
	return feature.Discontinuous
}

func (b bruteForce) extend(p partial) {
	gap := slices.Index(p.covered, false)
	if gap < 0 {
		b.best.Add(toy.Spell(p.target), p.score+b.LMScore(p.target, true))
		return
	}
	w, limit := b.Reordering.Expand(b.Features.Find(feature.LexicalReordering, 0).Weights), b.DistortionLimit
	for start := range b.source {
		covered, jump := slices.Clone(p.covered), max(start-p.end, p.end-start)
		for end := start + 1; end <= len(b.source) && !covered[end-1]; end++ {
			if limit != model.NoLimit && (jump > limit || start != gap && end-gap > limit) {
				break
			}
			covered[end-1] = true
			backward := b.orientation(p, start, end)
			forward := feature.Orientations + backward
			for _, r := range b.options(b.source[start:end]) {
				order := float64(w[backward]*r.Reordering[backward] + w[forward]*p.last[forward])
				score := p.score + r.score + order - b.Weight(feature.Distortion)*float64(jump)
				b.extend(partial{covered, start, end, r.Reordering, slices.Concat(p.target, r.Target), score})
			}
		}
	}
}

func TestUnlimitedBeamEqualsBruteForce(t *testing.T) {
	for seed := range uint64(150) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			random := rand.New(rand.NewPCG(seed, 0))
			b := bruteForce{Model: toy.New(random), best: toy.Yields{}}
			b.source = toy.Words(random, 6-len(b.Tables))
			b.extend(partial{covered: make([]bool, len(b.source))})
			b.CheckLists(t, New(&b.Parts), b.source, b.best)
		})
	}
}

func TestWarmSearchAllocatesNothing(t *testing.T) {
	for seed := range uint64(10) {
		random := rand.New(rand.NewPCG(seed, 2))
		m := toy.New(random)
		toy.CheckWarmSearch(t, New(&m.Parts), toy.Words(random, 60))
	}
}

func TestSearchKeepsToItsMemory(t *testing.T) {
	for seed := range uint64(10) {
		m := toy.New(rand.New(rand.NewPCG(seed, 3)))
		toy.CheckAllowance(t, New(&m.Parts))
	}
}
