// Package kneserney estimates an interpolated modified Kneser-Ney language model from text.
// Its n-grams and values are those of KenLM's lmplz.
package kneserney

import (
	"cmp"
	"fmt"
	"io"

	"github.com/targum-mt/targum/internal/format/lines"
	"github.com/targum-mt/targum/internal/lm/kneserney"
	"github.com/targum-mt/targum/internal/run/job"
	"github.com/targum-mt/targum/internal/run/progress"
	"github.com/targum-mt/targum/internal/text"
	"github.com/targum-mt/targum/lm"
	"github.com/targum-mt/targum/store/vocab"
)

// DefaultOrder is a model's order unless Options give another.
const DefaultOrder = 5

// Options describe the model to estimate. The zero value is the default.
type Options struct {
	Order int // the longest n-gram, up to lm.MaxOrder
	// Prune drops the n-grams seen at most Prune[n-1] times. Its last value also serves all higher orders.
	Prune []int
	Log   io.Writer // where to report progress; nil for nowhere
}

// Estimate makes a model of text that has one sentence a line, with spaces between its tokens. Empty lines are left
// out. If sentences is a file, its name says how it is compressed. The work is done in memory.
func Estimate(sentences io.Reader, o Options) (*lm.Listing, error) {
	options := kneserney.Options{Order: cmp.Or(o.Order, DefaultOrder), Prune: o.Prune}
	if err := options.Check(); err != nil {
		return nil, err
	}
	ids, words, err := read(sentences)
	if err != nil {
		return nil, err
	}
	grams, err := kneserney.EstimateAndReport(ids, len(words), options, job.Job{Log: progress.Log{Out: o.Log}})
	if err != nil {
		return nil, err
	}
	return &lm.Listing{Grams: grams, Words: words}, nil
}

// read returns the sentences end to end, each between its markers, and the word of each id.
func read(sentences io.Reader) (ids []uint32, words []string, err error) {
	r, err := lines.Of(sentences)
	if err != nil {
		return nil, nil, err
	}
	seen, splitter := vocab.NewBuilder(), text.Splitter{Tokenized: true}
	var tokens []text.Token
	for line := range r.All() {
		tokens = splitter.Split(tokens, line)
		if len(tokens) == 0 {
			continue
		}
		ids = append(ids, vocab.Begin)
		for i := range tokens {
			ids = append(ids, seen.Add(tokens[i].Form()))
		}
		ids = append(ids, vocab.End)
	}
	if r.Err() != nil {
		return nil, nil, r.Err()
	}
	if len(ids) == 0 {
		return nil, nil, fmt.Errorf("%s: it holds no text", r.Name)
	}
	for _, id := range text.NumberByFrequency(ids, len(seen.Words)) {
		words = append(words, seen.Words[id])
	}
	return ids, words, nil
}
