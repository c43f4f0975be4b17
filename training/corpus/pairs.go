package corpus

import (
	"iter"

	"github.com/targum-mt/targum/internal/bitext"
)

// A Pair is a sentence and its translation, as they were written.
type Pair = bitext.Pair

// Languages are the codes of a corpus's two sides.
type Languages struct{ Source, Target string }

// In says how to read a corpus whose files have that encoding, unless they declare their own.
func (l Languages) In(encoding string) bitext.Options {
	return bitext.Options{Source: l.Source, Target: l.Target, Encoding: encoding}
}

// Pairs yields the pairs of a corpus that have text on both sides, or else an error.
func (l Languages) Pairs(path string) iter.Seq2[Pair, error] {
	return func(yield func(Pair, error) bool) {
		pairs, err := bitext.ReadAll(path, l.In(""))
		if err != nil {
			yield(Pair{}, err)
		}
		for _, pair := range pairs {
			if !yield(pair, nil) {
				return
			}
		}
	}
}
