package text

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/words"
)

// A Splitter tokenises one language.
type Splitter struct {
	Language  string
	Tokenized bool // split on spaces and change nothing
	// IsTarget gives all quotation marks one form, and makes tokens of the spaces between phrases.
	IsTarget bool
	// Counted is the language whose plural classes numbers get: the target's, on both sides.
	Counted string

	looseUnits bool // a currency or a unit is a word of its own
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
			opens := previous == 0 || strings.Contains(line[previous:from], "\n")
			tokens = append(tokens, Token{Text: line[from:to], Start: from, End: to, Opens: opens})
			previous = to
		}
		return tokens
	}
	sc := scanner{Splitter: s, line: line, tokens: tokens, english: SameLanguage(s.Language, "en")}
	segments := words.FromString(line)
	for at := 0; segments.Next(); {
		end := at + len(segments.Value())
		at = sc.scan(at, end)
		if at != end {
			segments.SetText(line[at:])
		}
	}
	s.markQuotes(sc.tokens, line)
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
		if s.IsTarget && first == ' ' {
			s.addPhraseSpace(start, end)
		}
		return end
	}
	t := Token{Text: s.line[start:end], Start: start, End: end, Class: classOf(first)}
	var before *Token
	if n := len(s.tokens); n > 0 && s.tokens[n-1].End == start {
		t.Glued, before = true, &s.tokens[n-1]
	} else if n > 0 && s.line[start-1] != ' ' {
		t.Space = spaceOf(s.line[s.tokens[n-1].End:start])
	}
	if n, item := itemAt(s.line[start:], end-start, before, !s.looseUnits); n > 0 {
		t.Text, t.End, t.Class, t.Item = s.line[start:start+n], start+n, Word, item
		if item == Number || item == Small {
			t.Plural = pluralOf(t.Text, s.Counted)
		}
		s.tokens = appendItem(s.tokens, t, s.line)
		return t.End
	}
	if first == '_' && end-start > 1 {
		t.Class = Word
	}
	switch t.Class {
	case Word:
		t.End = wordEnd(s.line, end)
		t.Text = s.line[start:t.End]
		s.addWord(t)
	case Mark:
		s.addMark(t, first, before)
	default:
		t.Text = plainSpelling(t.Text)
		s.tokens = append(s.tokens, t)
	}
	return t.End
}

// addPhraseSpace makes a token of a space that touches a script which has spaces only between phrases.
func (s *scanner) addPhraseSpace(start, end int) {
	n := len(s.tokens)
	if n == 0 || s.tokens[n-1].End != start || end == len(s.line) || max(s.line[start-1], s.line[end]) < utf8.RuneSelf {
		return
	}
	before, _ := utf8.DecodeLastRuneInString(s.line[:start])
	after, _ := utf8.DecodeRuneInString(s.line[end:])
	if (hasPhraseSpaces(before) || hasPhraseSpaces(after)) && !isSpace(after) && !isLayout(s.line[start:end]) {
		s.tokens = append(s.tokens, Token{Text: PhraseSpace, Start: start, End: end, Class: Mark, Glued: true})
	}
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
		if at := s.findClitic(t.Text); at > 0 {
			next.Start = t.Start + at
			if !s.english {
				_, size := utf8.DecodeRuneInString(s.line[next.Start:])
				next.Start, t.Class, next.Class = next.Start+size, Clitic, Word
			}
		}
		t.Text, t.End, next.Text = s.line[t.Start:next.Start], next.Start, s.line[next.Start:next.End]
		t.Item = wordItem(t.Text)
		if t.Item != NoItem {
			s.tokens = appendItem(s.tokens, t, s.line)
		} else {
			t.Text = plainSpelling(t.Text)
			s.tokens = append(s.tokens, t)
		}
		t = next
	}
}

// findClitic returns the first apostrophe at which a word splits, or 0. That of a name such as O'Neill is none.
func (s *scanner) findClitic(word string) int {
	previous := ' '
	for at, r := range word {
		if at > 0 && strings.ContainsRune(apostrophes, r) && (r != 'ʼ' || previous < utf8.RuneSelf) {
			rest := word[at+utf8.RuneLen(r):]
			isName := ShapeOf(rest) == Title && len(rest) > 2 && (s.english || word[:at] == "O")
			if !isName {
				return at
			}
		}
		previous = r
	}
	return 0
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

var plainMarks = map[string]string{"‘": "'", "’": "'", "‚": "'", "“": `"`, "”": `"`, "„": `"`, "‐": "-", "‑": "-"}

// addMark takes a segment that is no word. before is the token glued before it, if any.
func (s *scanner) addMark(t Token, first rune, before *Token) {
	t.Item = markItem(t.Text, first)
	if t.Item != NoItem {
		if t.Item != Symbol {
			t.Class = Word
		}
		s.tokens = appendItem(s.tokens, t, s.line)
		return
	}
	plain, rest := t.Text, s.line[t.End:]
	if first >= utf8.RuneSelf && plainMarks[t.Text] != "" {
		plain = plainMarks[t.Text]
		if !s.IsTarget {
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
