// Package text turns raw text into tokens and back, the same way in training and in translation: a Splitter and
// Lookup on the way in, and a Writer on the way out. A Survey of the training text learns how each word is
// written, as a Style, and how its language sets titles, quotations and access keys, as Habits.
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
	Plural     Plural // of a Number
	Quote      Quote
	Glued      bool  // no space came before it
	Space      Space // the kind that did
	Opens      bool  // it is the first token of a sentence
	Initial    bool  // it is the first word of a sentence
	Recase     bool  // its capitals may owe to its place, not to the word
	Heading    bool  // its sentence is in title case
	Shouts     bool  // its sentence is all in capitals
	Name       bool  // it is to be looked up only as it is written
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
	Number  // with its sign, range, currency or unit
	Year
	Emoji // or an emoticon
	// An Identifier mixes letters with digits, cases or underscores. So do
	// "MEPs" and "1er", so it is a word if the training text translates it.
	Identifier
)

// No text splits into these, because @ is a token of its own.
var itemForms = [...]string{
	Placeholder: "@placeholder@", Address: "@address@", Number: "@number@", Year: "@year@", Emoji: "@emoji@",
	Identifier: "@name@",
}

const (
	// Hyphen is the Text of a hyphen within a word, as distinct from a dash.
	Hyphen = "@-@"
	// PhraseSpace is the Text of a space in a target such as Thai, which has spaces only between phrases.
	PhraseSpace = "@space@"
)

// HoldsForm says whether a word has the form of an item anywhere in it.
func HoldsForm(word string) bool {
	holds := func(form string) bool { return strings.Contains(word, form) }
	return holds("@") && slices.ContainsFunc(slices.Concat(itemForms[Placeholder:], pluralForms[:]), holds)
}

// Form is the token as a model sees it.
func (t *Token) Form() string {
	switch {
	case t.Item == Number:
		return pluralForms[t.Plural]
	case t.Item > Small:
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
	unnumbered := strings.Contains(t.Text, "%") && !numberedVerb.MatchString(t.Text) ||
		strings.Contains(t.Text, "{}") || strings.Contains(t.Text, "{:")
	return unnumbered || strings.ContainsAny(t.Text, `<\`+markup.Object)
}

// A Space is a kind of white space.
type Space uint8

// The kinds.
const (
	Breaking Space = iota
	NoBreak
	NarrowNoBreak
)

var spaces = [...]string{Breaking: " ", NoBreak: "\u00A0", NarrowNoBreak: "\u202F"}

func spaceOf(gap string) Space { return Space(max(0, slices.Index(spaces[:], gap))) }
