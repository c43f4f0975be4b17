package text

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// apostrophes are the characters that people type for one, within a word.
const apostrophes = "'’´`′‘ʼ"

// plainSpelling gives one spelling to the words that differ only in how they were typed.
func plainSpelling(word string) string {
	// Latin-1's letters, the commonest case, are in their plain form already.
	if !strings.ContainsFunc(word, func(r rune) bool { return r > 0xFF || r == '\u00AD' || r == '´' || r == '`' }) {
		return word
	}
	var plain strings.Builder
	cyrillic := strings.ContainsFunc(word, func(r rune) bool { return unicode.Is(unicode.Cyrillic, r) })
	for _, r := range word {
		switch {
		case r == 'ʼ' && cyrillic: // a letter of Ukrainian
			plain.WriteRune(r)
		case strings.ContainsRune(apostrophes, r):
			plain.WriteByte('\'')
		case strings.ContainsRune("\u00AD\u200B\u2060\uFEFF\u200E\u200F", r):
		case 'ﬀ' <= r && r <= 'ﬆ' || '\uFB50' <= r && r <= '\uFDFF' || '\uFE70' <= r && r <= '\uFEFC': // ligatures
			plain.WriteString(norm.NFKC.String(string(r)))
		default:
			plain.WriteRune(r)
		}
	}
	return norm.NFC.String(plain.String())
}

// wordEnd extends a word that Unicode's rules end at an apostrophe's stand-in, or at a zero-width space.
func wordEnd(line string, end int) int {
	for end < len(line) && (line[end] >= utf8.RuneSelf || line[end] == '`') {
		joiner, size := utf8.DecodeRuneInString(line[end:])
		if !strings.ContainsRune("´`′\u200B", joiner) {
			break
		}
		rest := strings.TrimLeftFunc(line[end+size:], isAlphabetic)
		letters := len(line) - len(rest) - end - size
		if letters == 0 || joiner == '`' && (letters > 2 || strings.HasPrefix(rest, "`")) { // that starts code
			break
		}
		end += size + letters
	}
	return end
}

func isAlphabetic(r rune) bool { return unicode.In(r, unicode.Latin, unicode.Greek, unicode.Cyrillic) }

// isOptionalMark holds for what most writers leave out: the vowel marks of Arabic
// and Hebrew, Arabic's stretching stroke, and an accent that shows the stress in Russian.
func isOptionalMark(r rune) bool {
	return r == '\u0640' || r == '\u0301' || '\u0591' <= r && r <= '\u06FF' && unicode.Is(unicode.Mn, r)
}

// otherSpellings yields what else a word may stand for, given in small letters.
func otherSpellings(word, lower string, yield func(string) bool) {
	switch first, _ := utf8.DecodeRuneInString(word); {
	case strings.ContainsFunc(lower, isOptionalMark):
		yield(strings.Map(func(r rune) rune {
			if isOptionalMark(r) {
				return -1
			}
			return r
		}, lower))
	case unicode.Is(unicode.Greek, first) && lower != word:
		greekSpellings(lower, yield)
	case strings.ContainsAny(word, "Iİ"):
		yield(strings.ToLowerSpecial(unicode.TurkishCase, word))
	}
}

// greekSpellings restores what Greek capitals lack: the final form of sigma, and the accent, on each vowel in turn.
func greekSpellings(lower string, yield func(string) bool) {
	const longest = 60
	if stem, ok := strings.CutSuffix(lower, "σ"); ok {
		lower = stem + "ς"
	}
	if !yield(lower) || len(lower) > longest {
		return
	}
	for at, r := range lower {
		end := at + utf8.RuneLen(r)
		if strings.ContainsRune("αεηιουωϊϋ", r) && !yield(norm.NFC.String(lower[:end]+"\u0301"+lower[end:])) {
			return
		}
	}
}
