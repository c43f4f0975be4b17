package text

import (
	"cmp"
	"math"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// keyMarkers are what toolkits put before the letter of an access key: Qt and Windows, GTK, and LibreOffice.
const keyMarkers = "&_~"

// A Key is the access key of a label: the letter that chooses it from the keyboard.
type Key struct {
	At, Length int // the bytes of the line that only mark it
	Marker     byte
	Letter     rune
	// Within says that the letter does not start its word. It was then chosen to differ from other labels' keys.
	Within bool
	// Bracketed says that it follows the label, as in "開く(_O)".
	Bracketed bool
}

// Remove returns the line without its key, if it has one.
func (k Key) Remove(line string) string {
	if k.Length == 0 {
		return line
	}
	return line[:k.At] + line[k.At+k.Length:]
}

// InBrackets spells the key as it follows a label.
func (k Key) InBrackets() string {
	return "(" + string(k.Marker) + string(unicode.ToUpper(k.Letter)) + ")"
}

// LetterIn returns where in a word of a translation the key could go, or -1,
// and whether it keeps a letter that matters.
func (k Key) LetterIn(word string) (at int, same bool) {
	if k.Within || k.Bracketed {
		isLetter := func(r rune) bool { return unicode.ToLower(r) == unicode.ToLower(k.Letter) }
		if at := strings.IndexFunc(word, isLetter); at >= 0 {
			return at, true
		}
	}
	return strings.IndexFunc(word, func(r rune) bool { return unicode.IsLetter(r) && !isUnspaced(r) }), false
}

// A KeyedWord is a word with a marker in it that may or may not be a key: hori_zontal, or max_size.
type KeyedWord struct {
	Head, Tail string // before and after the marker
	Marker     byte
	InLabel    bool // its line is short, starts with a capital, and ends in no full stop
}

func (w KeyedWord) String() string { return w.Head + string(rune(w.Marker)) + w.Tail }

var bracketedKey = regexp.MustCompile(` ?[(（][&_~][A-Za-z0-9][)）]`)

// MayHaveKey is a quick test.
func MayHaveKey(text string) bool { return strings.ContainsAny(text, keyMarkers) }

// FindKey returns the key of a line, or the zero Key unless it has exactly one. It asks isKey about doubtful words.
func FindKey(line string, isKey func(KeyedWord) bool) (key Key) {
	const longest = 400 // bytes of a label
	if len(line) > longest || !MayHaveKey(line) {
		return Key{}
	}
	found := bracketedKey.FindStringIndex(line)
	if found != nil && strings.ContainsFunc(line[:found[0]], unicode.IsLetter) {
		marker := found[0] + strings.IndexAny(line[found[0]:], keyMarkers)
		return Key{
			At: found[0], Length: found[1] - found[0],
			Marker: line[marker], Letter: rune(line[marker+1]), Bracketed: true,
		}
	}
	for at := range len(line) {
		if strings.IndexByte(keyMarkers, line[at]) < 0 {
			continue
		}
		word, possible := keyedWordAt(line, at)
		if !possible || !word.isSurelyKey() && !isKey(word) {
			continue
		}
		if key.Length > 0 {
			return Key{}
		}
		letter, _ := utf8.DecodeRuneInString(word.Tail)
		key = Key{At: at, Length: 1, Marker: word.Marker, Letter: letter, Within: word.Head != ""}
	}
	return key
}

// looksLikeCode matches what no word of a label has: two markers, an entity, a placeholder, a path or a call.
var looksLikeCode = regexp.MustCompile(
	`[&_~].*[&_~]|&\w+;|%.*\w|%[&~]|[$@=\\{}<>#\x60]|\w\.\w|/[&_~]?[a-z]|\w\(\)|^--`)

// keyedWordAt returns the word around a marker, and whether that could be a key.
func keyedWordAt(line string, at int) (KeyedWord, bool) {
	inWord := func(r rune) bool { return classOf(r) == Word || unicode.IsMark(r) }
	notSpace := func(r rune) bool { return !isSpace(r) && r != '\uFFFC' }
	startOf := func(in func(rune) bool) int { return len(strings.TrimRightFunc(line[:at], in)) }
	endOf := func(in func(rune) bool) int { return len(line) - len(strings.TrimLeftFunc(line[at+1:], in)) }
	w := KeyedWord{
		Head: line[startOf(inWord):at], Tail: line[at+1 : endOf(inWord)], Marker: line[at], InLabel: isLabel(line),
	}
	chunk := line[startOf(notSpace):endOf(notSpace)]
	approximates := w.Marker == '~' && w.Tail != "" && isDigit(w.Tail[0])
	return w, w.Tail != "" && !approximates && !looksLikeCode.MatchString(chunk)
}

func isLabel(line string) bool {
	const mostWords = 12
	line = strings.TrimSpace(line)
	first, _ := utf8.DecodeRuneInString(line)
	stops := strings.HasSuffix(line, ".") && !strings.HasSuffix(line, "..")
	return !unicode.IsLower(first) && !stops && strings.Count(line, " ") < mostWords
}

// isSurelyKey holds for a marker before a capital, a number, or any word if it is an ampersand.
func (w KeyedWord) isSurelyKey() bool {
	if w.Head != "" {
		return false
	}
	hasDigit := strings.ContainsFunc(w.Tail, unicode.IsDigit)
	return w.Marker == '&' || isDigit(w.Tail[0]) || ShapeOf(w.Tail) != Lower && !hasDigit
}

// isAcronyms holds for R&D and AT&T.
func (w KeyedWord) isAcronyms() bool {
	joined := w.Head + w.Tail
	return w.Marker == '&' && w.Head != "" && strings.ToUpper(joined) == joined
}

// KeyByLexicon judges a doubtful word by how common it is without its marker, and how common its halves are.
func KeyByLexicon(w KeyedWord, lexicon Lexicon, styles []Style) bool {
	const unknown, veryCommon = math.MaxUint32, 1000
	rank := func(word string) uint32 { // ids go by frequency
		return cmp.Or(Truecase(word, lexicon, styles), unknown)
	}
	joined, rarerHalf := rank(w.Head+w.Tail), max(rank(w.Head), rank(w.Tail))
	titled := w.InLabel && ShapeOf(w.Head) == Title && ShapeOf(w.Tail) == Lower
	switch {
	case w.Head == "" && w.Marker == '~':
		return w.InLabel && len(w.Tail) > 1 && joined != unknown
	case w.Head == "":
		return w.InLabel && ShapeOf(w.Tail) != Upper
	case w.isAcronyms():
		return joined < veryCommon && w.InLabel // O&K
	case joined != unknown:
		return titled || joined < rarerHalf
	}
	twoWords := rarerHalf != unknown && min(len(w.Head), len(w.Tail)) > 2
	return titled && !twoWords || w.InLabel && w.Marker != '_' && ShapeOf(w.Tail) == Lower
}

// keyByTranslation judges a doubtful word by the translation of its line, which would repeat an identifier.
func keyByTranslation(w KeyedWord, translation string) bool {
	if w.Head == "" && w.InLabel && len(w.Tail) > 1 {
		return true
	}
	if w.isAcronyms() || strings.Contains(translation, w.String()) {
		return false
	}
	return ShapeOf(w.Head) == Title || w.InLabel || strings.IndexByte(translation, w.Marker) >= 0
}
