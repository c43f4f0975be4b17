package corpus

import (
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/targum-mt/targum/internal/text"
)

// A fingerprint stands for a sequence of words, whatever their letter case.
type fingerprint uint64

func fingerprintOf(word string) fingerprint {
	return fingerprint(xxhash.Sum64String(strings.ToLower(word)))
}

func (f fingerprint) then(word fingerprint) fingerprint { return (f + word) * 0x9E3779B97F4A7C15 }

func fingerprintOfTokens(tokens []text.Token) (f fingerprint) {
	for _, token := range tokens {
		f = f.then(fingerprintOf(token.Form()))
	}
	return f
}

// A Tokenized is a pair in tokens.
type Tokenized struct{ Source, Target []text.Token }

// Copies lists, for each pair, the sentences of c that have the words of its target, in pairs or in monolingual text.
// The target is enough: a language model that has it prefers it, whatever the source.
func (c *Corpus) Copies(pairs []Tokenized) [][]int {
	wanted := map[fingerprint][]int{}
	for i, pair := range pairs {
		// Identifiers are read in one way in monolingual text, and in another beside a source.
		source, target := slices.Clone(pair.Source), slices.Clone(pair.Target)
		text.MatchIdentifiers(source, target)
		for _, f := range slices.Compact([]fingerprint{fingerprintOfTokens(pair.Target), fingerprintOfTokens(target)}) {
			wanted[f] = append(wanted[f], i)
		}
	}
	words := make([]fingerprint, len(c.Target.Words))
	for id, word := range c.Target.Words {
		words[id] = fingerprintOf(word)
	}
	copies := make([][]int, len(pairs))
	for sentence := range c.Target.Len() {
		var f fingerprint
		for _, id := range c.Target.Sentence(sentence) {
			f = f.then(words[id])
		}
		for _, i := range wanted[f] {
			copies[i] = append(copies[i], sentence)
		}
	}
	return copies
}
