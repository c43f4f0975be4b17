package lm

import (
	"math"

	"github.com/targum-mt/targum/store/vocab"
)

// A Tally sums the scores of some text. Sentence ends count as tokens.
type Tally struct {
	Tokens, Unknown         int
	LogProb, UnknownLogProb float64 // log10, of all tokens and of the unknown ones
}

// Add adds o to t.
func (t *Tally) Add(o Tally) {
	*t = Tally{t.Tokens + o.Tokens, t.Unknown + o.Unknown, t.LogProb + o.LogProb, t.UnknownLogProb + o.UnknownLogProb}
}

// Perplexity counts every token.
func (t Tally) Perplexity() float64 { return math.Pow(10, -t.LogProb/float64(t.Tokens)) }

// KnownPerplexity leaves out the unknown words.
func (t Tally) KnownPerplexity() float64 {
	return Tally{Tokens: t.Tokens - t.Unknown, LogProb: t.LogProb - t.UnknownLogProb}.Perplexity()
}

// Tallies sums, sentence by sentence, the probs that ScoreSentences gave for words.
func (m *Model) Tallies(words []uint32, probs []float32) (sentences []Tally) {
	var t Tally
	for i, word := range words {
		if word == vocab.Begin {
			continue
		}
		t.Tokens, t.LogProb = t.Tokens+1, t.LogProb+float64(probs[i])
		switch m.Known(word) {
		case vocab.Unknown:
			t.Unknown, t.UnknownLogProb = t.Unknown+1, t.UnknownLogProb+float64(probs[i])
		case vocab.End:
			sentences, t = append(sentences, t), Tally{}
		}
	}
	return sentences
}
