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
	t.Tokens += o.Tokens
	t.Unknown += o.Unknown
	t.LogProb += o.LogProb
	t.UnknownLogProb += o.UnknownLogProb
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
		t.count(m.Known(word), probs[i])
		if word == vocab.End {
			sentences, t = append(sentences, t), Tally{}
		}
	}
	return sentences
}

// Score scores the words of one sentence, and its end. They are looked up as they are spelt.
func (f *File) Score(words []string) Tally {
	var t Tally
	state := f.Begin()
	for _, word := range words {
		id := f.Known(f.Words.ID(word))
		t.count(id, f.Advance(&state, id))
	}
	t.count(vocab.End, f.Advance(&state, vocab.End))
	return t
}

func (t *Tally) count(word uint32, logProb float32) {
	t.Tokens++
	t.LogProb += float64(logProb)
	if word == vocab.Unknown {
		t.Unknown++
		t.UnknownLogProb += float64(logProb)
	}
}
