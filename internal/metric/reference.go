package metric

import "strings"

// A reference is the references of one sentence.
type reference struct {
	tokenize Tokenizer
	texts    []string
	ids      map[string]int32 // from 1, so that an unknown word matches nothing
	spelled  []string         // by id
	coded    [][]int32
	ngrams   ngramTrie
}

func newReference(m Metric, tokenize Tokenizer, texts []string) *reference {
	r := &reference{
		tokenize: tokenize,
		texts:    texts,
		ids:      map[string]int32{},
		spelled:  []string{""},
		coded:    make([][]int32, max(len(texts), 1)),
	}
	for i, text := range texts {
		for _, word := range r.words(text) {
			if r.ids[word] == 0 {
				r.ids[word] = int32(len(r.spelled))
				r.spelled = append(r.spelled, word)
			}
			r.coded[i] = append(r.coded[i], r.ids[word])
		}
	}
	r.ngrams = newNgramTrie([Metrics]int{BLEU: bleuOrder, NIST: nistOrder}[m], r.coded...)
	return r
}

// words trims first, or 13a would drop a hyphen before a final newline.
func (r *reference) words(line string) []string {
	return r.tokenize(strings.TrimRightFunc(line, isSpace))
}
