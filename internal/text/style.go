package text

import (
	"strings"
	"unicode"
)

// A Style is what the training text shows about how a word is written. Model files hold it.
type Style uint16

const (
	gluesLeft Style = 1 << iota // no space comes before it
	gluesRight
	_ // the same two for every second apostrophe, which closes a quotation
	_
	usualCase // its spelling is the most frequent within sentences, among those that differ only in case
	isMark
	isStop
	isItem
	translated  // it was translated more than once, and more often than copied as an Identifier
	noBreakLeft // the space before it is a no-break one
	noBreakRight
	narrow // and those are narrow
	guarded
	placedCase // it was seen only where its capitals may owe to its place
)

// OpeningMark is the Style of a mark that touches what follows it.
const OpeningMark = isMark | gluesRight

// IsItem says whether the word is the Form of an Item.
func (s Style) IsItem() bool { return s&isItem != 0 }

// IsMark says whether the word is punctuation or a symbol.
func (s Style) IsMark() bool { return s&isMark != 0 }

// IsUsualCase says whether the word has the capitals that it mostly has within sentences.
func (s Style) IsUsualCase() bool { return s&usualCase != 0 }

// IsGuarded says whether a translation may have the word only where its source allows: it is a quotation
// mark or a round bracket, or has a digit or an underscore in it. Most words need no second look.
func (s Style) IsGuarded() bool { return s&guarded != 0 }

// Guarded returns the style of a word with IsGuarded worked out.
func (s Style) Guarded(word string) Style {
	suspect := func(r rune) bool { return r == '_' || unicode.IsDigit(r) }
	if !s.IsItem() && (BalanceOf(word) != Balance{} || strings.ContainsFunc(word, suspect)) {
		return s | guarded
	}
	return s
}

// spaces returns the kinds of space that the word takes before and after it.
func (s Style) spaces() (before, after Space) {
	kind := NoBreak
	if s&narrow != 0 {
		kind = NarrowNoBreak
	}
	if s&noBreakLeft != 0 {
		before = kind
	}
	if s&noBreakRight != 0 {
		after = kind
	}
	return before, after
}

// A turn tells the apostrophes of a sentence that may open a quotation from those that may close one.
type turn bool

// next returns 1 for every second apostrophe, and 0 for all else.
func (t *turn) next(isApostrophe bool) int {
	if !isApostrophe {
		return 0
	}
	*t = !*t
	if *t {
		return 0
	}
	return 1
}
