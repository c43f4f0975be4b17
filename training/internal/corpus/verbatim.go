package corpus

import (
	"fmt"
	"slices"

	"github.com/targum-mt/targum/internal/format/bitext"
	"github.com/targum-mt/targum/internal/run/progress"
	"github.com/targum-mt/targum/internal/text"
)

// The corpora of this file keep every pair in its place, and every token as it was written.
// A pair with an empty side, or with more than maxLength tokens on one, becomes two empty sentences.

func newVerbatimReader(o bitext.Options, tokenized bool, maxLength int) *reader {
	o.EveryRow = true
	r := newReader(Options{Options: o, Tokenized: tokenized}, limits{maxLength, maxLength})
	r.verbatim, r.sides[1].splitter.IsTarget = true, false
	return r
}

// ReadVerbatim makes a verbatim corpus of the pairs under path.
func ReadVerbatim(o bitext.Options, tokenized bool, path string, maxLength int, log progress.Log) (*Corpus, error) {
	return newVerbatimReader(o, tokenized, maxLength).read([]string{path}, nil, log)
}

// FromPairs makes a verbatim corpus of pairs of sentences.
func FromPairs(languages Languages, tokenized bool, pairs []Pair, maxLength int) (*Corpus, error) {
	r := newVerbatimReader(languages.In(""), tokenized, maxLength)
	tally := tally{limits: r.limits}
	for some := range slices.Chunk(pairs, batchSize) {
		batch := make([]parsed, len(some))
		for i, pair := range some {
			batch[i] = parsed{Pair: pair, place: pairPlace(r.given + i), input: pair.Source}
		}
		r.addBatch(batch, &tally)
	}
	return r.finishWith(&tally)
}

// FromTokens makes a verbatim corpus of sentences that are already split. The two lists have the same length.
func FromTokens(sources, targets [][]string, maxLength int) (*Corpus, error) {
	r := newVerbatimReader(bitext.Options{}, true, maxLength)
	tally := tally{limits: r.limits}
	var tokens []text.Token
	for i := range sources {
		pair := [2][]string{sources[i], targets[i]}
		if !tally.admit(len(sources[i]), len(targets[i]), pairPlace(i)) {
			pair = [2][]string{}
		}
		for side, words := range pair {
			tokens = tokens[:0]
			for _, word := range words {
				tokens = append(tokens, text.Token{Text: word, Item: text.NoItem})
			}
			r.sides[side].add("", tokens)
		}
	}
	return r.finishWith(&tally)
}

func pairPlace(index int) string { return fmt.Sprint("pair ", index+1) }

// finishWith fails if the tally has no pair that can be used.
func (r *reader) finishWith(tally *tally) (*Corpus, error) {
	if tally.used == 0 {
		return nil, fmt.Errorf("%w: %s", bitext.ErrNoPairs, tally.skipped())
	}
	return r.finish(), nil
}

func asWritten(tokens []text.Token, line string) {
	for i, t := range tokens {
		tokens[i].Text, tokens[i].Item, tokens[i].Recase = line[t.Start:t.End], text.NoItem, false
	}
}
