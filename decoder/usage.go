package decoder

import (
	"math"
	"strconv"
	"strings"
	"unicode"

	"github.com/targum-mt/targum/internal/model"
	"github.com/targum-mt/targum/internal/text"
	"github.com/targum-mt/targum/internal/text/plural"
	"github.com/targum-mt/targum/store/vocab"
)

// agree returns the steps that make the words after a count agree with it. The first call learns the endings.
func (m *Model) agree(translation string, n int) (steps []string) {
	if len(m.parts.LMs) == 0 || m.parts.Tokenized {
		return nil
	}
	_ = m.file.Guard(func() { // a file that has become unreadable fails the next translation
		m.learning.Do(func() { m.agreement = plural.NewAgreement(m.parts.Target, newUsage(m.parts)) })
		steps = m.agreement.Steps(translation, n)
	})
	return steps
}

func (m *Model) agreed(translation string, n int) string {
	if steps := m.agree(translation, n); steps != nil {
		return steps[len(steps)-1]
	}
	return translation
}

// A usage reads how the target language counts things from its language model.
type usage struct {
	*model.Parts
	numbers map[int]uint32 // the word for each class's sample
}

func newUsage(parts *model.Parts) usage {
	u := usage{parts, map[int]uint32{}}
	for _, class := range plural.Classes(parts.Target) {
		tokens := parts.TargetSplitter().Split(nil, strconv.Itoa(class.Sample))
		u.numbers[class.Sample] = parts.TargetWords.ID(tokens[0].Form())
	}
	return u
}

func (u usage) id(word string) uint32 {
	return text.Truecase(word, u.TargetWords.Vocab, u.TargetWords.Styles)
}

func (u usage) Knows(word string) bool { return u.id(word) != vocab.Unknown }

func (u usage) After(n int) map[string]float32 {
	words := map[string]float32{}
	for id := range uint32(u.TargetWords.Len()) {
		prob, seen := u.ngram([]uint32{u.numbers[n]}, id)
		if !seen {
			continue
		}
		if word := string(u.TargetWords.Word(id)); strings.TrimFunc(word, unicode.IsLetter) == "" {
			word = strings.ToLower(word)
			words[word] += float32(math.Pow(10, float64(prob)))
		}
	}
	return words
}

func (u usage) Follows(before string, n int, word string) bool {
	_, seen := u.ngram([]uint32{u.id(before), u.numbers[n]}, u.id(word))
	return seen
}

// ngram returns a word's log probability after a history, and whether the model has them together: if it has not, the
// word differs from itself after a shorter history only by the backoff.
func (u usage) ngram(history []uint32, word uint32) (prob float32, seen bool) {
	lm := u.LMs[0]
	word = lm.Known(word)
	for i := range history {
		if history[i] = lm.Known(history[i]); history[i] == vocab.Unknown {
			return 0, false
		}
	}
	_, long := lm.Phrase(history)
	_, short := lm.Phrase(history[1:])
	backoff := long.Backoff - short.Backoff
	prob = lm.Advance(&long, word)
	return prob, math.Abs(float64(prob-backoff-lm.Advance(&short, word))) > 1e-3
}
