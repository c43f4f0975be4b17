package text

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/words"
	"golang.org/x/text/unicode/norm"
)

// A Splitter tokenises one language.
type Splitter struct {
	Language  string
	Tokenized bool // split on spaces and change nothing
	// Typographic keeps curly quotation marks, which a translation should have but a source need not.
	Typographic bool
}

// AppendFields appends the parts of line between ASCII white space.
func AppendFields(fields []string, line string) []string {
	for from, to := nextField(line, 0); from < to; from, to = nextField(line, to) {
		fields = append(fields, line[from:to])
	}
	return fields
}

func nextField(s string, from int) (start, end int) {
	isSpace := func(b byte) bool { return b == ' ' || b-'\t' <= '\r'-'\t' }
	for start = from; start < len(s) && isSpace(s[start]); {
		start++
	}
	for end = start; end < len(s) && !isSpace(s[end]); {
		end++
	}
	return start, end
}

// Split returns the tokens of line, in the memory of tokens. It starts from
// Unicode's word boundaries (UAX #29), then finds items, detaches clitics,
// attaches the full stops of abbreviations, and marks sentences.
func (s Splitter) Split(tokens []Token, line string) []Token {
	tokens = tokens[:0]
	if s.Tokenized {
		previous := 0
		for from, to := nextField(line, 0); from < to; from, to = nextField(line, to) {
			tokens = append(tokens, Token{Text: line[from:to], Start: from, End: to, Opens: previous == 0 || strings.Contains(line[previous:from], "\n")})
			previous = to
		}
		return tokens
	}
	sc := scanner{Splitter: s, line: line, tokens: tokens, english: SameLanguage(s.Language, "en")}
	segments := words.FromString(line)
	for at := 0; segments.Next(); {
		end := at + len(segments.Value())
		if at = sc.scan(at, end); at != end {
			segments.SetText(line[at:])
		}
	}
	s.markSentences(sc.tokens, line)
	return sc.tokens
}

// SameLanguage says whether two codes name one language, whatever their case, script or region.
func SameLanguage(a, b string) bool {
	primary := func(code string) string { return code[:strings.IndexAny(code+"-", "-_")] }
	return strings.EqualFold(primary(a), primary(b))
}

type scanner struct {
	Splitter
	line    string
	tokens  []Token
	english bool
	quoted  bool // within single quotation marks
}

// isSpace includes the invisible characters that word processors leave between words.
func isSpace(r rune) bool { return unicode.IsSpace(r) || r == '\u200B' }

// scan takes the segment line[start:end], and returns where to go on.
func (s *scanner) scan(start, end int) int {
	first, size := utf8.DecodeRuneInString(s.line[start:end])
	if isSpace(first) || first >= utf8.RuneSelf && unicode.Is(unicode.Cf, first) {
		if rest := strings.TrimLeftFunc(s.line[start+size:end], isSpace); rest != "" { // a combining mark
			return end - len(rest)
		}
		return end
	}
	t := Token{Text: s.line[start:end], Start: start, End: end, Class: classOf(first)}
	var before *Token
	if n := len(s.tokens); n > 0 && s.tokens[n-1].End == start {
		t.Glued, before = true, &s.tokens[n-1]
	}
	if n, item := itemAt(s.line[start:], end-start, before); n > 0 {
		t.Text, t.End, t.Class, t.Item = s.line[start:start+n], start+n, Word, item
		s.tokens = appendItem(s.tokens, t, s.line)
		return t.End
	}
	if first == '_' && end-start > 1 {
		if t.Class = Word; ShapeOf(t.Text[1:]) == Title && wordItem(t.Text[1:]) == NoItem { // a menu's _Open
			t.Text, t.End, t.Class = "_", start+1, Mark
		}
	}
	switch t.Class {
	case Word:
		s.addWord(t)
	case Mark:
		s.addMark(t, first, before)
	default:
		t.Text = plainSpelling(t.Text)
		s.tokens = append(s.tokens, t)
	}
	return t.End
}

// addWord splits t at its apostrophes, which English gives to the word after (it 's)
// and other languages to the word before (l' eau).
func (s *scanner) addWord(t Token) {
	if isPlainASCII(t.Text) {
		s.tokens = append(s.tokens, t)
		return
	}
	for t.Text != "" {
		next := Token{Start: t.End, End: t.End, Glued: true, Class: Clitic}
		_, skip := utf8.DecodeRuneInString(t.Text)
		if i := strings.IndexAny(t.Text[skip:], "'’"); i >= 0 {
			if next.Start = t.Start + skip + i; !s.english {
				_, size := utf8.DecodeRuneInString(s.line[next.Start:])
				next.Start, t.Class, next.Class = next.Start+size, Clitic, Word
			}
		}
		t.Text, t.End, next.Text = s.line[t.Start:next.Start], next.Start, s.line[next.Start:next.End]
		if t.Item = wordItem(t.Text); t.Item != NoItem {
			s.tokens = appendItem(s.tokens, t, s.line)
		} else {
			t.Text = plainSpelling(t.Text)
			s.tokens = append(s.tokens, t)
		}
		t = next
	}
}

// isPlainASCII is the fast path: small letters, but for the first.
func isPlainASCII(word string) bool {
	for i := 1; i < len(word); i++ {
		if word[i]-'a' >= 26 {
			return false
		}
	}
	return word[0]|0x20-'a' < 26
}

var invisibles = strings.NewReplacer("’", "'", "\u00AD", "", "\u2060", "", "\uFEFF", "", "\u200E", "", "\u200F", "")

func plainSpelling(word string) string {
	// Latin-1's letters, the commonest case, are in their plain form already.
	if !strings.ContainsFunc(word, func(r rune) bool { return r > 0xFF || r == 0xAD }) {
		return word
	}
	return norm.NFC.String(invisibles.Replace(word))
}

var plainMarks = map[string]string{"‘": "'", "’": "'", "‚": "'", "“": `"`, "”": `"`, "„": `"`, "‐": "-", "‑": "-"}

// addMark takes a segment that is no word. before is the token glued before it, if any.
func (s *scanner) addMark(t Token, first rune, before *Token) {
	if t.Item = markItem(t.Text, first); t.Item != NoItem {
		if t.Item != Symbol {
			t.Class = Word
		}
		s.tokens = appendItem(s.tokens, t, s.line)
		return
	}
	plain, rest := t.Text, s.line[t.End:]
	if first >= utf8.RuneSelf && plainMarks[t.Text] != "" {
		if plain = plainMarks[t.Text]; !s.Typographic {
			t.Text = plain
		}
	}
	if before != nil && before.Class != Word {
		before = nil
	}
	afterWord := before != nil && before.Item == NoItem
	switch {
	case plain == "-" && before != nil && startsWord(rest):
		t.Text = Hyphen
	case plain == "." && afterWord && isAbbreviation(before.Text, rest):
		before.Text, before.End = before.Text+".", t.End
		return
	case plain == "'" && afterWord && !s.english && !s.quoted: // an elision before a space
		before.Text, before.End, before.Class = before.Text+"'", t.End, Clitic
		return
	case plain == "'":
		s.quoted = before == nil && !s.quoted
	}
	s.tokens = append(s.tokens, t)
}

func classOf(first rune) Class {
	switch {
	case first >= 'ก' && (first == 'ー' || unicode.In(first, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar)):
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
