// Package text turns raw text into tokens and back, the same way in training
// and in translation: Split, then Truecase on the way in, and a Writer on the
// way out. Casing and spacing are learned from the training text by a Survey.
package text

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/words"
)

// A Token is a word or a punctuation mark.
type Token struct {
	Text    string
	Class   Class
	Glued   bool // no space came before it
	Initial bool // it is the first word of a sentence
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

// Hyphen is the token for a hyphen within a word, as distinct from a dash.
const Hyphen = "@-@"

// A Splitter tokenises one language.
type Splitter struct {
	Language  string
	Tokenized bool // split on spaces and change nothing
}

// AppendFields appends the parts of line between ASCII white space.
func AppendFields(fields []string, line string) []string {
	for field, rest := nextField(line); field != ""; field, rest = nextField(rest) {
		fields = append(fields, field)
	}
	return fields
}

func nextField(s string) (field, rest string) {
	isSpace := func(b byte) bool { return b == ' ' || b-'\t' <= '\r'-'\t' }
	from := 0
	for from < len(s) && isSpace(s[from]) {
		from++
	}
	to := from
	for to < len(s) && !isSpace(s[to]) {
		to++
	}
	return s[from:to], s[to:]
}

// Split returns the tokens of line, in the memory of tokens. It starts from
// Unicode's word boundaries (UAX #29), then detaches clitics, and attaches the
// full stops of abbreviations.
func (s Splitter) Split(tokens []Token, line string) []Token {
	tokens = tokens[:0]
	if s.Tokenized {
		for field, rest := nextField(line); field != ""; field, rest = nextField(rest) {
			tokens = append(tokens, Token{Text: field})
		}
		return tokens
	}
	english := len(s.Language) >= 2 && strings.EqualFold(s.Language[:2], "en")
	glued, quoted := false, false
	for segments := words.FromString(line); segments.Next(); {
		t := Token{Text: segments.Value(), Glued: glued}
		first, size := utf8.DecodeRuneInString(t.Text)
		if glued = !unicode.IsSpace(first); !glued {
			// A combining mark after a space is part of the space's segment.
			if t.Text = strings.TrimLeftFunc(t.Text[size:], unicode.IsSpace); t.Text == "" {
				continue
			}
			t.Glued, glued = false, true
			first, _ = utf8.DecodeRuneInString(t.Text)
		}
		if t.Class = classOf(first); t.Class == Word {
			tokens = appendWord(tokens, t, english)
			continue
		}
		var before *Token // the word that t is glued to
		if n := len(tokens); t.Glued && tokens[n-1].Class == Word {
			before = &tokens[n-1]
		}
		rest := line[segments.End():]
		switch {
		case t.Text == "-" && before != nil && startsWord(rest):
			t.Text = Hyphen
		case t.Text == "." && before != nil && isAbbreviation(before.Text, rest):
			before.Text += "."
			continue
		case isApostrophe(t.Text) && before != nil && !english && !quoted: // an elision before a space
			before.Text, before.Class = before.Text+"'", Clitic
			continue
		case isApostrophe(t.Text) || t.Text == "‘":
			quoted = before == nil && !quoted
		}
		tokens = append(tokens, t)
	}
	starting := true
	for i := range tokens {
		t := &tokens[i]
		t.Initial = starting && t.Class != Mark
		starting = starting && !t.Initial || t.Class == Mark && endsSentence(t.Text)
	}
	return tokens
}

// appendWord splits t at its apostrophes, which English gives to the word after (it 's)
// and other languages to the word before (l' eau).
func appendWord(tokens []Token, t Token, english bool) []Token {
	t.Text = strings.ReplaceAll(t.Text, "’", "'")
	for {
		i := strings.IndexByte(t.Text[1:], '\'') + 1
		if i == 0 || i == len(t.Text)-1 {
			return append(tokens, t)
		}
		next := Token{Class: Clitic, Glued: true}
		if !english {
			i, t.Class, next.Class = i+1, Clitic, Word
		}
		t.Text, next.Text = t.Text[:i], t.Text[i:]
		tokens, t = append(tokens, t), next
	}
}

func classOf(first rune) Class {
	switch {
	case first >= 'ก' && unicode.In(first, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar):
		return Ideograph
	case unicode.IsLetter(first) || unicode.IsNumber(first):
		return Word
	}
	return Mark
}

func startsWord(s string) bool {
	first, _ := utf8.DecodeRuneInString(s)
	return classOf(first) == Word
}

func isApostrophe(s string) bool { return s == "'" || s == "’" }

func endsSentence(s string) bool { return s == "." || s == "?" || s == "!" }

// isAbbreviation says whether the full stop between word and rest belongs to the word.
func isAbbreviation(word, rest string) bool {
	first, size := utf8.DecodeRuneInString(word)
	next, _ := utf8.DecodeRuneInString(strings.TrimLeft(rest, " "))
	if !unicode.IsLetter(first) || next == '.' || next == utf8.RuneError {
		return false
	}
	initial := size == len(word) && unicode.IsUpper(first) && first != 'I'
	return initial || strings.Contains(word, ".") || unicode.IsLower(next) || next == ','
}

// Break returns how many of tokens to take for a piece of at most limit: all
// that fit, or else up to the last sentence end or comma in its later half.
func Break(tokens []Token, limit int) int {
	if len(tokens) <= limit {
		return len(tokens)
	}
	best := limit
	for i := limit; i > limit/2; i-- {
		switch before := tokens[i-1].Text; {
		case endsSentence(before):
			return i
		case best == limit && (before == "," || before == ";" || before == ":"):
			best = i
		}
	}
	return best
}
