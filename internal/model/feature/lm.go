package feature

import (
	"math"

	"github.com/targum-mt/targum/lm"
	"github.com/targum-mt/targum/store/rules"
	"github.com/targum-mt/targum/store/vocab"
)

// An LM is a language model of the target words, or of a factor of theirs, such as their classes.
type LM struct {
	*lm.Model
	// IDs has each target word's id in the model. The first language model has none, and takes the words' own ids.
	IDs []uint32
}

// ID returns what the model knows a target word as.
func (l *LM) ID(word uint32) uint32 {
	switch {
	case l.IDs == nil:
		return word
	case int(word) < len(l.IDs):
		return l.IDs[word]
	}
	return vocab.Unknown
}

// LanguageModel is the log probability of the translation under one of the model's LMs.
var LanguageModel = define("lm", definition{
	name: "LM",
	add: func(values Vector, steps []Step, m *Model, part int) {
		if part == 0 {
			values[0] += float32(m.LMs[0].sumGains(steps) * math.Ln10)
		} else {
			values[0] += float32(m.LMs[part].scoreSentence(steps) * math.Ln10)
		}
	},
	fits: func(m *Model, part, values int) bool { return part < len(m.LMs) && values == 1 },
})

// sumGains scores a derivation with no lookups, from what its rules and search have noted for the first LM.
func (l *LM) sumGains(steps []Step) (prob float64) {
	for i := range steps {
		s := &steps[i]
		prob += float64(s.LM)
		if s.Origin == FromTable {
			prob += float64(s.Table.LM(s.Number))
		} else {
			prob += float64(l.scoreAlone(s.Record.Target()).prob)
		}
	}
	return prob
}

// scoreSentence scores a derivation whose rules have no gaps.
func (l *LM) scoreSentence(steps []Step) (prob float64) {
	history := l.Begin()
	for i := range steps {
		for _, word := range steps[i].Record.Target() {
			prob += float64(l.Advance(&history, l.ID(word)))
		}
	}
	return prob + float64(l.Advance(&history, vocab.End))
}

// A targetScore is the score of a rule's target with no context, in log10.
type targetScore struct {
	prob    float32
	backoff float32 // the part of prob that is charged for the words that come after its runs
	state   lm.State
}

// scoreAlone scores each run of words between gaps by itself. It charges a run's last backoffs
// in advance, so that a hypothesis leaves no cost that its successors would have to remember.
func (l *LM) scoreAlone(target []uint32) (s targetScore) {
	for _, symbol := range target {
		switch {
		case symbol == vocab.Begin:
			s.state = l.Begin()
		case rules.IsWord(symbol):
			s.prob += l.Advance(&s.state, l.ID(symbol))
			if symbol == vocab.End {
				s.state.Backoff = 0
			}
		case rules.IsGap(symbol):
			s.endRun()
			s.state = lm.State{}
		}
	}
	s.endRun()
	return s
}

func (s *targetScore) endRun() {
	s.prob += s.state.Backoff
	s.backoff += s.state.Backoff
}
