package decoder

import (
	"math"
	"strings"

	"github.com/targum-mt/targum/internal/text"
	"github.com/targum-mt/targum/store/vocab"
)

// Familiarity says, from 0 to 1, how much the start of a text looks like the
// model's source language. Each letter counts by how common its word is.
func (m *Model) Familiarity(sample string) (float64, error) {
	const enough, rarest = 1000, 1e9
	var sum, total float64
	err := m.file.Guard(func() {
		tokens := m.SourceSplitter().Split(nil, strings.ToValidUTF8(sample[:min(len(sample), enough)], ""))
		for i := range tokens {
			if t := &tokens[i]; t.Item == text.NoItem && t.Class != text.Mark {
				total += float64(len(t.Text))
				// Training numbers words by frequency, so by Zipf's law log id is a word's surprise.
				if id := m.SourceWords.Lookup(t, m.Tokenized); id != vocab.Unknown {
					sum += float64(len(t.Text)) * (1 - math.Pow(math.Log(float64(id))/math.Log(rarest), 2))
				}
			}
		}
	})
	return sum / max(total, 1), err
}
