package text

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Lexicon finds the id of a spelling, or 0.
type Lexicon interface{ ID(word string) uint32 }

// Lookup returns the id of t. It prefers the word's usual case if t.Recase, and takes any case or spelling
// rather than none, unless t is a Name. An identifier that the lexicon translates becomes a plain word.
func Lookup(t *Token, lexicon Lexicon, styles []Style) uint32 {
	if t.Item == Identifier && styles[lexicon.ID(t.Text)]&translated != 0 {
		t.Item = NoItem
	}
	id := lexicon.ID(t.Form())
	switch {
	case id == 0 && (t.Item == Placeholder || t.Item == Year || t.Item == Small || t.Item == Number):
		// The training text had none, but the phrases around a number fit better than no phrases.
		return cmp.Or(lexicon.ID(pluralForms[t.Plural]), lexicon.ID(itemForms[Number]))
	case t.Item != NoItem || t.Name || id != 0 && (!t.Recase || styles[id].IsUsualCase()):
		return id
	}
	id = Truecase(t.Text, lexicon, styles)
	if id == 0 {
		otherSpellings(t.Text, strings.ToLower(t.Text), func(spelling string) bool {
			id = Truecase(spelling, lexicon, styles)
			return id == 0
		})
	}
	return id
}

// Truecase returns the id of word in its usual case, or else in the case that it has,
// or else in another if it was never seen within a sentence.
func Truecase(word string, lexicon Lexicon, styles []Style) uint32 {
	lower := strings.ToLower(word)
	if id := lexicon.ID(lower); styles[id].IsUsualCase() {
		return id
	}
	first, size := utf8.DecodeRuneInString(lower)
	title := string(unicode.ToTitle(first)) + lower[size:]
	for _, spelling := range [...]string{title, strings.ToUpper(word)} {
		if id := lexicon.ID(spelling); styles[id].IsUsualCase() {
			return id
		}
	}
	if id := lexicon.ID(word); id != 0 {
		return id
	}
	if id := cmp.Or(lexicon.ID(title), lexicon.ID(lower)); styles[id]&placedCase != 0 {
		return id
	}
	return 0
}
