package decoder

import (
	"math"
	"strings"

	"github.com/targum-mt/targum/internal/model"
	"github.com/targum-mt/targum/internal/text"
	"github.com/targum-mt/targum/store/vocab"
)

// A Likeness says how much a text looks like one of a model's languages.
type Likeness struct {
	// Evidence is the log of how much likelier its words are in that language than unknown words would be.
	Evidence float64
	// Familiarity runs from 0 to 1. Each letter counts by how common its word is.
	Familiarity float64
}

// Recognize says how much a text without markup looks like each of the model's languages.
func (m *Model) Recognize(prose string) (source, target Likeness, err error) {
	sample := sampleOf(prose)
	err = m.file.Guard(func() {
		source = likeness(m.parts.SourceWords, m.parts.SourceSplitter(), sample)
		target = likeness(m.parts.TargetWords, m.parts.TargetSplitter(), sample)
	})
	return source, target, err
}

// sampleOf returns a short text whole, and of a long one the start, the middle and the end.
func sampleOf(prose string) string {
	const part = 400
	if n := len(prose); n > 3*part {
		prose = prose[:part] + " " + prose[(n-part)/2:][:part] + " " + prose[n-part:]
	}
	return strings.ToValidUTF8(prose, "")
}

// unknownSurprise is that of a word that ranks one millionth.
var unknownSurprise = math.Log(1e6)

func likeness(l model.Lexicon, splitter text.Splitter, sample string) (like Likeness) {
	const rarest = 1e9
	letters := 0
	tokens := splitter.Split(nil, sample)
	for i := range tokens {
		t := &tokens[i]
		if !t.IsWord() {
			continue
		}
		letters += len(t.Text)
		if id := l.Lookup(t, splitter.Tokenized); id != vocab.Unknown {
			// Training numbers words by frequency, so by Zipf's law log id is a word's surprise.
			surprise := math.Log(float64(id))
			like.Evidence += max(0, unknownSurprise-surprise)
			like.Familiarity += float64(len(t.Text)) * (1 - math.Pow(surprise/math.Log(rarest), 2))
		}
	}
	like.Familiarity /= float64(max(letters, 1))
	return like
}
