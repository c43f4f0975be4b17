package text

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Shape is a word's use of capitals.
type Shape uint8

// The shapes. A single capital is a Title.
const (
	Lower Shape = iota // or without case
	Title
	Upper
)

// ShapeOf judges a word by its first two letters.
func ShapeOf(word string) Shape {
	shape := Lower
	for _, r := range word {
		if unicode.IsUpper(r) {
			if shape++; shape == Upper {
				break
			}
		} else if unicode.IsLetter(r) {
			break
		}
	}
	return shape
}

// StartsLower says whether the first word of the sentence that tokens start with begins with a small letter.
func StartsLower(tokens []Token) bool {
	for i := range tokens {
		if t := &tokens[i]; t.Opens && i > 0 {
			break
		} else if t.Class != Mark && t.Item != Emoji {
			first, _ := utf8.DecodeRuneInString(t.Text)
			return t.Item == NoItem && unicode.IsLower(first)
		}
	}
	return false
}

// markCase marks the words whose capitals may owe to their place: the first,
// and all in a sentence of capitals or a heading in title case.
func markCase(sentence []Token) {
	var shapes [Upper + 1]int
	heading, first := true, true
	for i := range sentence {
		t := &sentence[i]
		if t.Class == Mark {
			heading = heading && t.Text != "," && !endsSentence(t.Text)
			continue
		}
		if t.Item == NoItem && t.Class != Ideograph {
			shape := ShapeOf(t.Text)
			t.Initial, t.Recase = first, first && shape == Title
			if shape == Title && utf8.RuneCountInString(strings.Trim(t.Text, "'.")) == 1 {
				first = false
				continue // it fits every style
			}
			shapes[shape]++
			if heading = heading && (shape != Lower || len(t.Text) <= 3); !heading && shapes[Lower] > 0 {
				return
			}
		}
		first = first && t.Item == Emoji
	}
	shouts := shapes[Upper] > 0 && shapes[Lower]+shapes[Title] == 0
	heading = heading && shapes[Title] > 1
	for i := range sentence {
		t := &sentence[i]
		t.Shouts = shouts
		t.Recase = t.Recase || t.Item == NoItem && (shouts || heading && ShapeOf(t.Text) == Title)
	}
}

// A Lexicon finds the id of a spelling, or 0.
type Lexicon interface{ ID(word string) uint32 }

// Lookup returns the id of t. It prefers the word's usual case if t.Recase,
// and takes any case rather than none. An identifier that the lexicon
// translates becomes a plain word.
func Lookup(t *Token, lexicon Lexicon, styles []Style) uint32 {
	if t.Item == Identifier && styles[lexicon.ID(t.Text)]&translated != 0 {
		t.Item = NoItem
	}
	id := lexicon.ID(t.Form())
	if id == 0 && (t.Item == Placeholder || t.Item == Year || t.Item == Small) {
		// The training text had none, but the phrases around a number fit better than no phrases.
		return lexicon.ID(itemForms[Number])
	}
	if t.Item != NoItem || id != 0 && (!t.Recase || styles[id]&usualCase != 0) {
		return id
	}
	return Truecase(t.Text, lexicon, styles)
}

// Truecase returns the id of word in its usual case, or else in the case that it has.
func Truecase(word string, lexicon Lexicon, styles []Style) uint32 {
	lower := strings.ToLower(word)
	if id := lexicon.ID(lower); styles[id]&usualCase != 0 {
		return id
	}
	first, size := utf8.DecodeRuneInString(lower)
	for _, spelling := range [...]string{string(unicode.ToTitle(first)) + lower[size:], strings.ToUpper(word)} {
		if id := lexicon.ID(spelling); styles[id]&usualCase != 0 {
			return id
		}
	}
	return lexicon.ID(word)
}
