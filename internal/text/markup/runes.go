package markup

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

const stops = ".?!。？！।؟"

func isStop(r rune) bool { return strings.ContainsRune(stops, r) }

// endsWithStop looks past spaces and closing marks.
func endsWithStop(text string) bool {
	return isStop(lastRune(strings.TrimRight(text, htmlSpace+`"')”»`)))
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func hasWord(text string) bool { return strings.ContainsFunc(text, isAlphanumeric) }

// isUnspaced reports whether r is of a script in which a word may start or end at any letter.
func isUnspaced(r rune) bool {
	return r >= 'ก' && (r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul,
		unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar))
}

// inWord reports whether r makes one word with the letters that it touches.
func inWord(r rune) bool { return (isAlphanumeric(r) || unicode.IsMark(r)) && !isUnspaced(r) }

func firstWord(text string) string { return text[:len(text)-len(strings.TrimLeftFunc(text, inWord))] }
func lastWord(text string) string  { return text[len(strings.TrimRightFunc(text, inWord)):] }

func isNumber(word string) bool { return word != "" && strings.TrimFunc(word, unicode.IsDigit) == "" }

// firstRune and lastRune take the edge of a text for a space.
func firstRune(text string) rune {
	if text == "" {
		return ' '
	}
	r, _ := utf8.DecodeRuneInString(text)
	return r
}

func lastRune(text string) rune {
	if text == "" {
		return ' '
	}
	r, _ := utf8.DecodeLastRuneInString(text)
	return r
}

// head and tail bound the text that is searched, which keeps parsing linear.
func head(text string, length int) string { return text[:min(len(text), length)] }
func tail(text string, length int) string { return text[max(0, len(text)-length):] }
