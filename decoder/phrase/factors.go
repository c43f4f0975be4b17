package phrase

import (
	"math"

	"github.com/targum-mt/targum/decoder/feature"
	"github.com/targum-mt/targum/decoder/search"
	"github.com/targum-mt/targum/internal/reuse"
	"github.com/targum-mt/targum/lm"
	"github.com/targum-mt/targum/store/vocab"
)

// factorSearch is the part of a search that scores the language model of factors. That model is small and
// its states recur, so its joins are looked up, and only for the cells that get an exact score. With none, weight is 0.
type factorSearch struct {
	*search.Factors
	joiner  lm.Joiner
	weight  float32       // of a log10 probability
	options []lm.Fragment // of each option
	joins   []factorJoin  // of each cell
}

type factorJoin struct {
	fragment lm.Fragment
	score    float32
}

// start returns the fragment of a sentence's start, and the score of its two markers by themselves.
func (f *factorSearch) start(m *Model) (begin lm.Fragment, score float32) {
	if f.Factors, f.weight, f.options = m.Factors, 0, f.options[:0]; f.Factors == nil {
		return begin, 0
	}
	f.joiner.Reset(f.LM)
	f.weight = m.Weights[feature.FactorLM] * math.Ln10
	return f.joiner.Word(vocab.Begin), f.weight * (f.LM.Begin().Backoff + f.LM.Advance(new(lm.State), vocab.End))
}

// owed is the score of the backoffs at the end of a fragment, of which what follows will win some back.
func (f *factorSearch) owed(fragment lm.Fragment) float32 {
	if f.Factors == nil {
		return 0
	}
	return f.weight * f.joiner.Backoff(fragment)
}

// addOption notes the next option's target, and returns what that owes.
func (f *factorSearch) addOption(target []uint32) float32 {
	if f.Factors == nil {
		return 0
	}
	whole := f.joiner.Word(f.Of(target[0]))
	for _, word := range target[1:] {
		whole, _ = f.joiner.Join(whole, f.joiner.Word(f.Of(word)))
	}
	f.options = append(f.options, whole)
	return f.owed(whole)
}

// joinFactors scores each cell's option after its hypothesis, and before the sentence's end if it is the last.
func (s *Search) joinFactors(rows []row, cells []cell, last bool) {
	f := &s.factors
	if f.joins = reuse.Resized(f.joins, len(cells)); f.Factors == nil {
		clear(f.joins)
		return
	}
	for i, c := range cells {
		whole, gain := f.joiner.Join(s.hypotheses[rows[c.row].hypothesis].factors, f.options[c.option])
		if last {
			_, more := f.joiner.Join(whole, f.joiner.Word(vocab.End))
			gain += more
		}
		f.joins[i] = factorJoin{whole, f.weight * gain}
	}
}

// refine is what a cell's join adds to its estimate.
func (f *factorSearch) refine(j *factorJoin, before lm.Fragment, option int32) float32 {
	if f.Factors == nil {
		return 0
	}
	return j.score + optionRecovery*f.owed(before) - futureRecovery*(f.owed(j.fragment)-f.owed(f.options[option]))
}
