// Package text turns raw text into tokens and back, the same way in training
// and in translation: a Splitter and Lookup on the way in, and a Writer on the
// way out. Casing and spacing are learned from the training text by a Survey.
package text

import (
	"slices"
	"strings"

	"github.com/targum-mt/targum/internal/text/markup"
)

// A Token is a word, a punctuation mark or a protected item.
type Token struct {
	Text       string // in its plain spelling; an item's is exactly as written
	Start, End int    // its bytes in the line
	Class      Class
	Item       Item
	Glued      bool // no space came before it
	Opens      bool // it is the first token of a sentence
	Initial    bool // it is the first word of a sentence
	Recase     bool // its capitals may owe to its place, not to the word
	Shouts     bool // its sentence is all in capitals
}

// A Class says how firmly a token decides the spacing around it.
type Class uint8

// The classes, weakest first.
const (
	Word      Class = iota
	Ideograph       // of a script that is written without spaces
	Clitic          // as in l' or 's
	Mark            // punctuation or a symbol
)

// An Item is a kind of token that must come out exactly as it went in. A model
// sees only the kind, so it learns the phrases around all items of a kind at once.
type Item uint8

// The kinds.
const (
	NoItem Item = iota
	Symbol      // the model sees the symbol itself
	Small       // a whole number up to 12, likewise: plurals and times of day depend on it
	Placeholder
	Address // a URL, an e-mail address or a path
	Number
	Year
	Emoji
	Quote // a single quotation mark; only translation tells it from an apostrophe
	// An Identifier mixes letters with digits, cases or underscores. So do
	// "MEPs" and "1er", so it is a word if the training text translates it.
	Identifier
)

// No text splits into these, because @ is a token of its own.
var itemForms = [...]string{
	Placeholder: "@placeholder@", Address: "@address@", Number: "@number@", Year: "@year@", Emoji: "@emoji@", Quote: "@quote@", Identifier: "@name@",
}

// HoldsForm says whether a word has the form of an item anywhere in it.
func HoldsForm(word string) bool {
	return strings.Contains(word, "@") && slices.ContainsFunc(itemForms[Placeholder:], func(form string) bool { return strings.Contains(word, form) })
}

// Hyphen is the Text of a hyphen within a word, as distinct from a dash.
const Hyphen = "@-@"

// Form is the token as a model sees it.
func (t *Token) Form() string {
	if t.Item > Small {
		return itemForms[t.Item]
	}
	return t.Text
}

// IsWord says whether t is neither an item nor a mark.
func (t *Token) IsWord() bool { return t.Item == NoItem && t.Class != Mark }

// Ordered says whether t must keep its place among the other such tokens:
// brackets pair up, and an unnumbered placeholder is known only by its place.
func (t *Token) Ordered() bool {
	if t.Item != Placeholder && t.Item != Address {
		return t.Item == Symbol && t.Text != "%"
	}
	unnumbered := strings.Contains(t.Text, "%") && !numberedVerb.MatchString(t.Text)
	return unnumbered || strings.ContainsAny(t.Text, `<\`+markup.Object) || strings.Contains(t.Text, "{}") || strings.Contains(t.Text, "{:")
}

// MatchIdentifiers makes plain words of the identifiers that a sentence and its translation do not share.
func MatchIdentifiers(source, target []Token) {
	for _, sides := range [...][2][]Token{{source, target}, {target, source}} {
		for i := range sides[0] {
			t := &sides[0][i]
			if t.Item != Identifier {
				continue
			}
			t.Item = NoItem
			for _, other := range sides[1] {
				if other.Text == t.Text {
					t.Item = Identifier
				}
			}
		}
	}
}
