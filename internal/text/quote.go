package text

import (
	"iter"
	"slices"
	"strings"
	"unicode/utf8"
)

// A Quote says what a quotation mark does. Other tokens have none.
type Quote uint8

// The roles.
const (
	Opening Quote = 1 << iota
	Closing
	Lone   // it has no partner in the line
	Single // it is the kind of mark that an apostrophe is
	Inner  // its quotation lies within another
)

// QuoteForm is the Text of every quotation mark of a target, and of most of a source. Habits say how to write it.
const QuoteForm = `"`

const singleQuotes, doubleQuotes = "'‘’‚", `"“”„«»「」`

// familyOf returns the marks that pair up with one. It returns "" for what is no quotation mark.
func familyOf(mark string) string {
	for _, family := range [...]string{`"`, "'", "“”„", "‘’‚", "«»", "「」"} {
		if isOneOf(mark, family) {
			return family
		}
	}
	return ""
}

// isOneOf says whether text is a single character, among some marks.
func isOneOf(text, marks string) bool {
	r, size := utf8.DecodeRuneInString(text)
	return size > 0 && size == len(text) && strings.ContainsRune(marks, r)
}

// IsQuote says whether a word of a vocabulary is a double quotation mark.
func IsQuote(word string) bool { return isOneOf(word, doubleQuotes) }

// markQuotes pairs up the quotation marks. A single one with no partner stays an apostrophe.
func (s Splitter) markQuotes(tokens []Token, line string) {
	const deepest = 8
	open := make([]*Token, 0, deepest)
	for i := range tokens {
		t := &tokens[i]
		mark := line[t.Start:t.End]
		single := t.Class == Mark && isOneOf(mark, singleQuotes)
		if !single && (t.Class != Mark || !IsQuote(mark)) {
			continue
		}
		partner := len(open) - 1
		for partner >= 0 && (open[partner].Quote&Single != 0) != single {
			partner--
		}
		switch closes := closesQuote(tokens, i, mark, partner >= 0); {
		case closes && partner >= 0:
			kind := open[partner].Quote & Single
			if slices.ContainsFunc(open[:partner], func(outer *Token) bool { return outer.Quote&Single == 0 }) {
				kind |= Inner
			}
			open[partner].Quote, t.Quote = Opening|kind, Closing|kind
			open = open[:partner]
		case closes && !single:
			t.Quote = Closing | Lone
		case !closes:
			t.Quote = Opening | Lone
			if single {
				t.Quote |= Single
			}
			if len(open) < deepest {
				open = append(open, t)
			}
		}
	}
	for i := range tokens {
		switch t := &tokens[i]; {
		case t.Quote == Opening|Lone|Single:
			t.Quote = 0
		case t.Quote&Single != 0 || t.Quote != 0 && s.IsTarget:
			t.Text = QuoteForm
		}
	}
}

// closesQuote judges a mark by the side on which it touches text, or else by its shape, or else by whether one is open.
func closesQuote(tokens []Token, i int, mark string, anyOpen bool) bool {
	before := i > 0 && tokens[i].Glued && tokens[i-1].Quote&Opening == 0 && !isOneOf(tokens[i-1].Text, "([{–—:：=")
	after := i+1 < len(tokens) && tokens[i+1].Glued && (tokens[i+1].Class != Mark || isOneOf(tokens[i+1].Text, "¿¡([{"))
	switch {
	case mark == "「" || mark == "„" || mark == "‚":
		return false
	case mark == "」":
		return true
	case mark == "«" && !before:
		return false
	case before != after:
		return before
	}
	return anyOpen || mark == "»" && !after || mark == "”" && !after
}

var closers = map[string]string{"(": ")", "[": "]", "{": "}", "‹": "›", "（": "）", "『": "』", "《": "》"}

// Pairs yields the positions of the brackets and quotation marks that pair up, inner pairs first.
func Pairs(tokens []Token) iter.Seq2[int, int] {
	return func(yield func(from, to int) bool) {
		var stack [8]int
		open := stack[:0]
		for i := range tokens {
			switch t := &tokens[i]; {
			case t.Class != Mark || t.Quote&Lone != 0:
			case len(open) > 0 && pairsUp(&tokens[open[len(open)-1]], t):
				if !yield(open[len(open)-1], i) {
					return
				}
				open = open[:len(open)-1]
			case t.Quote&Opening != 0 || closers[t.Text] != "":
				open = append(open, i)
			}
		}
	}
}

func pairsUp(opener, closer *Token) bool {
	return opener.Quote&Opening != 0 && closer.Quote&Closing != 0 || closers[opener.Text] == closer.Text
}

// A Balance is what some words leave open. A rule must have the same on both sides.
type Balance struct {
	Quote    bool // they have an odd number of quotation marks
	Brackets int8 // round ones that they open, less those that they close
}

// BalanceOf is that of one word or mark.
func BalanceOf(word string) Balance {
	switch word {
	case "(", "（":
		return Balance{Brackets: 1}
	case ")", "）":
		return Balance{Brackets: -1}
	}
	return Balance{Quote: IsQuote(word)}
}

// Plus is the balance of two stretches together.
func (b Balance) Plus(c Balance) Balance { return Balance{b.Quote != c.Quote, b.Brackets + c.Brackets} }

// Minus is the balance of a stretch without a part of it.
func (b Balance) Minus(c Balance) Balance {
	return Balance{b.Quote != c.Quote, b.Brackets - c.Brackets}
}
