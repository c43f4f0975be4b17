package training

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/targum-mt/targum/internal/model"
	"github.com/targum-mt/targum/internal/text"
	"github.com/targum-mt/targum/store/vocab"
)

// This file tells a development set's languages by its most frequent words, which are mostly common in any text of
// the same language. Rare words are no evidence, because a large corpus quotes other languages.

const (
	commonWords   = 3000 // of a vocabulary in order of frequency
	frequentWords = 50   // of a development set
)

// A frequent is a word of one side of a development set.
type frequent struct {
	spelling string
	count    int
}

func mostFrequent(sentences [][]text.Token) []frequent {
	words := map[string]frequent{}
	for _, token := range slices.Concat(sentences...) {
		if token.Item == text.NoItem && strings.ContainsFunc(token.Text, unicode.IsLetter) {
			key := strings.ToLower(token.Text)
			words[key] = frequent{token.Text, words[key].count + 1}
		}
	}
	sorted := slices.SortedFunc(maps.Values(words), func(a, b frequent) int {
		return cmp.Or(cmp.Compare(b.count, a.count), cmp.Compare(a.spelling, b.spelling))
	})
	return sorted[:min(len(sorted), frequentWords)]
}

// A language is one side of a model.
type language struct {
	code   string
	words  model.Lexicon
	common uint32 // the ids below this
}

// share is how many of some words are common in l, from 0 to 1.
func (l language) share(words []frequent) float64 {
	found := 0
	for _, word := range words {
		ids := []uint32{l.words.ID(word.spelling), l.words.ID(strings.ToLower(word.spelling))}
		if slices.ContainsFunc(ids, func(id uint32) bool { return id != vocab.Unknown && id < l.common }) {
			found++
		}
	}
	return float64(found) / float64(max(len(words), 1))
}

// fitsBetter says whether words are clearly in l, and not in its rival.
func (l language) fitsBetter(rival language, words []frequent) bool {
	const fewest, margin = 6, 0.35
	return len(words) >= fewest && l.share(words) > rival.share(words)+margin
}

// excludes says whether words are clearly not in l. Text of another domain has about half of them, and a related
// language a quarter.
func (l language) excludes(words []frequent) bool {
	const fewest, smallVocabulary, fairVocabulary = 20, 300, 1500
	recurring := slices.DeleteFunc(slices.Clone(words), func(word frequent) bool { return word.count < 2 })
	switch {
	case len(recurring) < fewest || l.words.Len() < smallVocabulary:
		return false
	case l.words.Len() < fairVocabulary:
		return l.share(recurring) < 0.25
	}
	return l.share(recurring) < 0.33
}

// checkLanguages fails if a side of dev is not in the model's language for it. The words with ids below common are
// common.
func checkLanguages(dev devPairs, parts *model.Parts, common uint32) error {
	var sources, targets [][]text.Token
	for _, pair := range dev {
		sources, targets = append(sources, pair.tokens.Source), append(targets, pair.tokens.Target)
	}
	words := [...][]frequent{mostFrequent(sources), mostFrequent(targets)}
	languages := [...]language{{parts.Source, parts.SourceWords, common}, {parts.Target, parts.TargetWords, common}}
	source, target := languages[0], languages[1]
	if target.fitsBetter(source, words[0]) && source.fitsBetter(target, words[1]) {
		return fmt.Errorf("the development set's languages are swapped: its source is in %s, and its target in %s",
			target.code, source.code)
	}
	for side, name := range [...]string{"source", "target"} {
		own, other := languages[side], languages[1-side]
		switch {
		case other.fitsBetter(own, words[side]):
			return fmt.Errorf("the development set's %s is in the wrong language: %s, not %s",
				name, other.code, own.code)
		case own.excludes(words[side]):
			return fmt.Errorf("the development set's %s is in the wrong language: few of its most frequent words "+
				"(%q, %q, %q, ...) are common in the %s training text",
				name, words[side][0].spelling, words[side][1].spelling, words[side][2].spelling, own.code)
		}
	}
	return nil
}
