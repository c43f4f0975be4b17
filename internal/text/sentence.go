package text

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/targum-mt/targum/internal/text/markup"
)

// IsStop says whether a word is a mark that can end a sentence.
func IsStop(s string) bool {
	switch s {
	case ".", "?", "!", "。", "？", "！", "।", "؟":
		return true
	}
	return false
}

// titles are the abbreviations that a capital usually follows.
var titles = append(strings.Fields("St Mt Jr Ud Uds Nr vs cf bzw ca"), honorifics...)

// honorifics are those that a name follows.
var honorifics = strings.Fields("Mr Mrs Ms Dr Prof Sr Sra Srta Dra MM Mme Mmes Mlle Hr Fr Sig Dott")

// IsHonorific says whether a word is a title such as Mr, with or without its full stop.
func IsHonorific(word string) bool { return slices.Contains(honorifics, strings.TrimSuffix(word, ".")) }

// isAbbreviation says whether the full stop between word and rest belongs to the word.
func isAbbreviation(word, rest string) bool {
	first, size := utf8.DecodeRuneInString(word)
	next, _ := utf8.DecodeRuneInString(strings.TrimLeft(rest, " \u00A0"))
	if next == '.' || next == utf8.RuneError || unicode.IsSpace(next) {
		return false
	}
	initial := size == len(word) && unicode.IsUpper(first) && first != 'I'
	short := len(word) <= 4
	return initial || strings.Contains(word, ".") || next == ',' || slices.Contains(titles, word) ||
		short && (unicode.IsLower(next) || unicode.IsDigit(next) && unicode.IsUpper(first))
}

// markSentences finds where sentences start, and how each uses capitals.
func (s Splitter) markSentences(tokens []Token, line string) {
	stopped := false // since the last word
	for i := range tokens {
		t := &tokens[i]
		if i == 0 {
			t.Opens = true
		} else if gap := line[tokens[i-1].End:t.Start]; gap != " " && isLayout(gap) {
			t.Opens = true
		} else if stopped && !IsStop(t.Text) {
			t.Opens = s.follows(tokens[:i], tokens[i:], line)
		}
		closes := stopped && !t.Opens && t.Text != ","
		stopped = t.Class == Mark && (IsStop(t.Text) || closes) || stopped && t.isOrnament()
	}
	for _, sentence := range Sentences(tokens) {
		if last := len(sentence) - 1; last > 0 { // ornaments at either end stay there
			bullet := (sentence[0].Item == Symbol || IsDash(sentence[0].Text)) && !sentence[1].Glued
			sentence[1].Opens = sentence[0].Item == Emoji || bullet
			sentence[last].Opens = sentence[last].Opens || sentence[last].Item == Emoji
		}
	}
	for _, sentence := range Sentences(tokens) {
		markCase(sentence)
	}
}

// isLayout says whether white space ends a line or a column.
func isLayout(gap string) bool {
	return strings.ContainsAny(gap, "\n\r\t\v\f\u0085\u2028\u2029") || strings.Contains(gap, "   ")
}

// IsDash says whether a word is a dash, and no hyphen.
func IsDash(s string) bool { return s == "-" || s == "–" || s == "—" }

// Separates says whether the token at i of a sentence is an emoji, a quotation
// mark with no partner, a dash between spaces, or a stop between words.
func Separates(sentence []Token, i int) bool {
	t := &sentence[i]
	if t.Class != Mark || i == 0 || i+1 == len(sentence) || t.Quote != 0 {
		return t.Quote&Lone != 0 || t.Item == Emoji
	}
	next := &sentence[i+1]
	return !next.Glued && (IsDash(t.Text) && !t.Glued || IsStop(t.Text) && next.Class != Mark)
}

// isOrnament says whether t may stand between sentences and belong to neither.
func (t *Token) isOrnament() bool { return t.Item == Emoji || t.Text == markup.Object }

// follows says whether after starts a sentence, given that before ends with a stop and perhaps some closing marks.
func (s Splitter) follows(before, after []Token, line string) bool {
	first, _ := utf8.DecodeRuneInString(after[0].Text)
	last, _ := utf8.DecodeLastRuneInString(line[:before[len(before)-1].End])
	closes := unicode.Is(unicode.Pe, first) || after[0].Quote&Closing != 0
	if closes || after[0].Glued && !isUnspaced(last) && !after[0].isOrnament() {
		return false
	}
	n := len(before)
	numbered := n >= 2 && last == '.' && before[n-2].Item != NoItem && len(before[n-2].Text) <= 2
	if numbered && (n == 2 || SameLanguage(s.Language, "de")) {
		return n == 2 // a list's "1." stands alone; German writes its ordinals so
	}
	return !StartsLower(after[:min(len(after), 3)])
}

// Sentences yields each sentence of tokens, with the index of its first token.
func Sentences(tokens []Token) iter.Seq2[int, []Token] {
	return func(yield func(int, []Token) bool) {
		from := 0
		for to := 1; to <= len(tokens); to++ {
			if to == len(tokens) || tokens[to].Opens {
				if !yield(from, tokens[from:to]) {
					return
				}
				from = to
			}
		}
	}
}

// Break returns how many of a sentence's tokens to take for a piece of at most
// limit: all that fit, or else up to the last stop or comma in its later half.
func Break(tokens []Token, limit int) int {
	if len(tokens) <= limit {
		return len(tokens)
	}
	best := limit
	for i := limit; i > limit/2; i-- {
		switch before := tokens[i-1].Text; {
		case IsStop(before):
			return i
		case best == limit && (before == "," || before == ";" || before == ":"):
			best = i
		}
	}
	return best
}
