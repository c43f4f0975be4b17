package metric

import (
	"slices"
	"strings"
)

// A BLEUReference is the references of one sentence, prepared once to score
// many hypotheses.
type BLEUReference struct {
	tokenize Tokenizer
	ids      map[string]int32 // from 1, so that an unknown word matches nothing
	ngrams   ngramTrie
	lengths  []int // ascending
}

// NewBLEUReference prepares the references of one sentence. Giving none is
// like giving an empty one.
func NewBLEUReference(tokenize Tokenizer, references ...string) *BLEUReference {
	r := &BLEUReference{tokenize: tokenize, ids: map[string]int32{}}
	coded := make([][]int32, len(references))
	for i, reference := range references {
		for _, word := range r.words(reference) {
			if r.ids[word] == 0 {
				r.ids[word] = int32(len(r.ids) + 1)
			}
			coded[i] = append(coded[i], r.ids[word])
		}
		r.lengths = append(r.lengths, len(coded[i]))
	}
	slices.Sort(r.lengths)
	r.ngrams = newNgramTrie(bleuOrder, coded...)
	return r
}

// Stats compares a hypothesis with the references. It is safe for concurrent
// use if the tokenizer is, as this package's are.
func (r *BLEUReference) Stats(hypothesis string) BLEUStats {
	coded := make([]int32, 0, 64) // on the stack, unless it grows
	for _, word := range r.words(hypothesis) {
		coded = append(coded, r.ids[word])
	}
	var s BLEUStats
	s[HypothesisLength] = int32(len(coded))
	s[ReferenceLength] = int32(r.closestLength(len(coded)))
	r.ngrams.match(coded, s[Matches:Totals])
	for n := range bleuOrder {
		s[Totals+n] = int32(ngramCount(len(coded), n+1))
	}
	return s
}

// words trims first, or 13a would drop a hyphen before a final newline.
func (r *BLEUReference) words(line string) []string {
	return r.tokenize(strings.TrimRightFunc(line, isSpace))
}

// closestLength returns the reference length nearest to length, the shorter
// on a tie.
func (r *BLEUReference) closestLength(length int) int {
	closest := 0
	for i, longer := range r.lengths {
		if i == 0 || longer-length < length-closest {
			closest = longer
		}
	}
	return closest
}
