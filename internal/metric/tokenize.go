package metric

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Tokenizer splits a line into the words that BLEU counts.
type Tokenizer func(line string) []string

// SplitSpaces splits at white space and changes nothing: sacreBLEU's "none".
func SplitSpaces(line string) []string {
	return strings.FieldsFunc(line, isSpace)
}

// Tokenize13a splits as WMT's mteval-v13a does: sacreBLEU's default. ASCII
// punctuation stands alone, except for an apostrophe, a hyphen that follows
// no digit, and a period or comma between digits.
func Tokenize13a(line string) []string {
	return splitPunctuation(stripMarkup(line), ' ')
}

// splitPunctuation applies 13a's rules to a line that has the character edge before and after it.
func splitPunctuation(line string, edge rune) []string {
	tokens := make([]string, 0, len(line)/4+1)
	start := 0 // of the word being read
	previous := edge
	paired := false
	for i, r := range line {
		// 13a splits off a mark by matching it together with the non-digit
		// before it. Matches cannot overlap, so in a run only every other mark
		// pairs up, and the last may stick to a digit: "a..1" is "a", ".", ".1".
		mark := r == '.' || r == ','
		paired = mark && !paired && !isDigit(previous)
		alone := isSymbol(r) || paired ||
			mark && !startsWithDigit(line[i+1:], edge) ||
			r == '-' && i > 0 && isDigit(previous)
		if alone || isSpace(r) {
			if start < i {
				tokens = append(tokens, line[start:i])
			}
			start = i + utf8.RuneLen(r)
			if alone {
				tokens = append(tokens, line[i:start])
			}
		}
		previous = r
	}
	if start < len(line) {
		tokens = append(tokens, line[start:])
	}
	return tokens
}

// markup is replaced one row after another, so "&amp;lt;" ends up as "<".
var markup = [...]struct{ from, to string }{
	{"<skipped>", ""},
	{"-\n", ""},
	{"&quot;", `"`},
	{"&amp;", "&"},
	{"&lt;", "<"},
	{"&gt;", ">"},
}

func stripMarkup(line string) string {
	for _, m := range markup {
		line = strings.ReplaceAll(line, m.from, m.to)
	}
	return line
}

// symbols marks the characters that 13a splits off wherever they stand.
var symbols = func() (set [utf8.RuneSelf]bool) {
	for _, r := range "!\"#$%&()*+/:;<=>?@[\\]^_`{|}~" {
		set[r] = true
	}
	return set
}()

func isSymbol(r rune) bool { return r < utf8.RuneSelf && symbols[r] }

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

func startsWithDigit(s string, after rune) bool {
	if s == "" {
		return isDigit(after)
	}
	return isDigit(rune(s[0]))
}

// isSpace follows Python, which adds the four ASCII separators to Unicode's
// white space.
func isSpace(r rune) bool {
	if r < utf8.RuneSelf {
		return r <= ' ' && (r >= 0x1c || '\t' <= r && r <= '\r')
	}
	return unicode.IsSpace(r)
}
