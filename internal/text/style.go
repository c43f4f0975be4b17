package text

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Style is what the training text shows about how a word is written.
type Style uint8

const (
	gluesLeft Style = 1 << iota // no space comes before it
	gluesRight
	_ // the same two for a quotation mark that closes
	_
	usualCase // its spelling is the most frequent within sentences, among those that differ only in case
	isMark
	isStop
)

// quotes tracks the marks that open and close alike.
type quotes struct{ double, single bool }

// closes records a token and returns 1 if it is a closing quotation mark.
func closes[S string | []byte](q *quotes, token S) int {
	var open *bool
	switch string(token) {
	case `"`:
		open = &q.double
	case "'":
		open = &q.single
	default:
		return 0
	}
	if *open = !*open; *open {
		return 0
	}
	return 1
}

// A Survey learns a Style for every word of a text.
type Survey struct{ words []usage }

type usage struct {
	inside int       // how often it was seen other than first in a sentence
	glue   [2][2]int // glued minus spaced, by opening or closing, then left or right
	class  Class
}

// Observe records a sentence, whose tokens have these ids.
func (s *Survey) Observe(tokens []Token, ids []uint32) {
	var q quotes
	var before *[2]int
	for _, id := range ids {
		for int(id) >= len(s.words) {
			s.words = append(s.words, usage{})
		}
	}
	for i, t := range tokens {
		u := &s.words[ids[i]]
		if u.class = t.Class; !t.Initial {
			u.inside++
		}
		glue := &u.glue[closes(&q, t.Text)]
		if i > 0 {
			vote := -1
			if t.Glued {
				vote = 1
			}
			// The firmer token gets the credit: "word," says nothing about "word".
			left, right := tokens[i-1].Class, t.Class
			if right > left || right == Ideograph && left == Ideograph {
				glue[0] += vote
			}
			if left > right || right == Ideograph && left == Ideograph {
				before[1] += vote
			}
		}
		before = glue
	}
}

// Styles returns the Style of each word, by id.
func (s *Survey) Styles(words []string) []Style {
	styles := make([]Style, len(words))
	usual := map[string]int{}
	for id, u := range s.words {
		for i, votes := range [...]int{u.glue[0][0], u.glue[0][1], u.glue[1][0], u.glue[1][1]} {
			if votes > 0 {
				styles[id] |= 1 << i
			}
		}
		if u.class == Mark {
			styles[id] |= isMark
		}
		if endsSentence(words[id]) {
			styles[id] |= isStop
		}
		folded := strings.ToLower(words[id])
		if rival, ok := usual[folded]; u.inside > 0 && (!ok || u.inside > s.words[rival].inside) {
			usual[folded] = id
		}
	}
	for _, id := range usual {
		styles[id] |= usualCase
	}
	return styles
}

// A Lexicon finds the id of a spelling, or 0.
type Lexicon interface{ ID(word string) uint32 }

// Truecase returns the id for word at the start of a sentence: that of its
// lower-case form, if that is how it is usually written elsewhere.
func Truecase(word string, lexicon Lexicon, styles []Style) uint32 {
	if lower := lexicon.ID(strings.ToLower(word)); styles[lower]&usualCase != 0 {
		return lower
	}
	return lexicon.ID(word)
}

// StartsLower says whether the first word among tokens starts with a small letter.
func StartsLower(tokens []Token) bool {
	for _, t := range tokens {
		if t.Initial {
			first, _ := utf8.DecodeRuneInString(t.Text)
			return unicode.IsLower(first)
		}
	}
	return false
}
