package text

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

func classOf(first rune) Class {
	switch {
	case first >= 'ก' && (hasPhraseSpaces(first) || isHanOrKana(first)):
		return Ideograph
	case unicode.IsLetter(first) || unicode.IsNumber(first):
		return Word
	}
	return Mark
}

func isHanOrKana(r rune) bool {
	return r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana)
}

// hasPhraseSpaces holds for the scripts that have spaces between phrases, but none between words.
func hasPhraseSpaces(r rune) bool {
	return r >= 'ก' && unicode.In(r, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar)
}

// Words estimates how many words some tokens are. A word of Chinese or Japanese
// takes about two characters, and one of Thai or its neighbours about four.
func Words(tokens []Token) int {
	quarters := 0
	for i := range tokens {
		first, _ := utf8.DecodeRuneInString(tokens[i].Text)
		switch {
		case tokens[i].Text == PhraseSpace:
		case tokens[i].Class != Ideograph:
			quarters += 4
		case hasPhraseSpaces(first):
			quarters++
		default:
			quarters += 2
		}
	}
	return (quarters + 3) / 4
}

func startsWord(s string) bool {
	first, _ := utf8.DecodeRuneInString(s)
	return classOf(first) == Word
}

// SpaceIdeographs puts spaces around the characters of scripts that are written without, so that BLEU can count them.
func SpaceIdeographs(line string) string {
	if !strings.ContainsFunc(line, isUnspaced) {
		return line
	}
	var spaced []byte
	for _, r := range line {
		if isUnspaced(r) {
			spaced = append(utf8.AppendRune(append(spaced, ' '), r), ' ')
		} else {
			spaced = utf8.AppendRune(spaced, r)
		}
	}
	return string(spaced)
}

// isUnspaced also holds for the punctuation of those scripts.
func isUnspaced(r rune) bool {
	return r >= 'ก' && (classOf(r) == Ideograph || '\u3000' <= r && r <= '\u303F' || '\uFF00' <= r && r <= '\uFF65')
}
