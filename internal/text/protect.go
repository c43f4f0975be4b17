package text

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/targum-mt/targum/internal/text/markup"
)

func anchored(alternatives ...string) *regexp.Regexp {
	return regexp.MustCompile(`^(?:` + strings.Join(alternatives, "|") + `)`)
}

// Patterns that can fail after a long scan have a bounded length, which keeps splitting linear.
const (
	argument   = `(?:\d{1,9}|\*(?:\d\$)?)`
	printfVerb = `%(?:\d{1,2}\$|\([\w.-]{1,80}\)|\[\d\])?[-+#0'I]{0,6}` + argument + `?(?:\.` + argument + `?)?` +
		`(?:<\w{1,20}>|(?:hh|ll|[hlLqjzt])?[diouxXeEfFgGaAcspn]|[a-zA-Z@])`
	pathPart = `[\p{Latin}\p{Cyrillic}\p{Greek}\pN_.~@%+*$-]`
	urlRest  = `[^\s\pZ<>"\x{FFFC}\x{3000}-\x{303F}\x{FF00}-\x{FF20}]`
)

var (
	// placeholders has, for each first byte, what can start with it.
	placeholders = map[byte]*regexp.Regexp{
		'%':  anchored(`%%`, `%[A-Z][A-Z0-9_]{1,40}%`, `%[a-z]\w{2,40}%`, `%\{[^{}\n]{0,80}\}`, printfVerb, `%\d{1,2}`),
		'$':  anchored(`\$\{\{?[^{}\n]{0,200}\}\}?`, `\$t?\([^()\n]{1,80}\)`, `\$[A-Za-z_]\w*\$?`),
		'#':  anchored(`#\{[^{}\n]{0,200}\}`, `#\w+`),
		'@':  anchored(`@\w+(?:[.@-]\w+)*@?`),
		'[':  anchored(`\[\[[^\[\]\n]{1,80}\]\]`, `\[\w{0,20}\d\w{0,20}\]`),
		'<':  anchored(`</?[A-Za-z0-9][\w:.-]{0,40}(?:\s[^<>=\n]{1,40}=[^<>\n]{0,500})?\s?/?>`),
		'&':  anchored(`&(?:[A-Za-z]\w{1,30}|#\d{1,7}|#[xX][0-9a-fA-F]{1,6});`),
		'\\': anchored(`\\[nrt]`),
		'`':  anchored("`[^`'\n]{1,200}`"),
	}
	// These count only where no word is glued before them.
	loosePlaceholder = anchored(`--[A-Za-z][\w-]*`, `-[A-Za-z]`, `:[a-z_][a-z0-9_]+:?`, `(?:\.[a-z]\w+)+`)
	absolutePath     = anchored(`(?:~|\.\.?)?(?:/`+pathPart+`+)+/?`, `\\(?:\\`+pathPart+`+)+`)

	extension = anchored(`\.[a-z]\w{0,4}\b`) // as in %s.txt

	numberedVerb = regexp.MustCompile(`^%(?:\d+\$|\d+$|[({\[])`)
	address      = anchored(`(?i:[a-z][a-z0-9+.-]{0,20}://|www\.|mailto:)`+urlRest+`+`,
		`[\pL\pN._%+-]{1,64}@[\pL\pN-]{1,64}(?:\.[\p{Latin}\pN-]+)+`,
		`[A-Za-z]:(?:[\\/]`+pathPart+`*)+`, `[\w.-]{1,64}\.[a-z]{2,10}/`+urlRest+`*`,
		`(?:[\w.-]{1,40}[/\\]){1,12}[\w-]{1,60}(?:\.[a-z]\w{0,7})+`)

	chord = anchored(
		`(?:`+modifier+` ?\+ ?)+(?:`+keyName+`|[^\s\w"'“”)])`,
		`(?:`+modifier+`-)+(?:`+modifier+`|F\d\d?|[A-Z0-9]|Tab|Del|Enter|Esc)\b`,
		`[A-Z][A-Za-z]{0,20}(?:\+(?:`+keyName+`|\+))+`, `[A-G]#`, `[A-Z]{1,4}&[A-Z]{1,4}`) // also C++, F# and R&D
	emoticon = anchored(`[:;=]'?-?(?:\){1,5}|\({1,5}|[DPp*|/])`, `</?3`, `\^_?\^`, `[-T]_[-T]`)
	drawing  = anchored(`[-:=~<>]{3,200}`, `-+>`, `<-+`) // as in --:-- and ->
)

const (
	modifier = `(?:Ctrl|CTRL|Strg|Alt|ALT|Shift|SHIFT|Cmd|Command|Control|Option|Meta|Super|Win|Fn)`
	keyName  = `(?:(?:Page|Arrow) (?:Up|Down|Left|Right)|[A-Z0-9][A-Za-z0-9]{0,20}|[a-z])\b`
)

// itemAt returns the length and kind of the item that starts s, whose first
// Unicode word segment has the given length; or 0. before is the token glued before it, if any.
func itemAt(s string, segment int, before *Token, withUnits bool) (int, Item) {
	c, afterWord := s[0], before != nil && (before.Class == Word || before.Text == "%")
	alphanumeric := c|0x20-'a' < 26 || isDigit(c)
	if alphanumeric && segment < len(s) && s[segment] != ' ' || strings.HasPrefix(s, "www.") {
		chunk, _, _ := strings.Cut(s[:min(len(s), 160)], " ")
		if strings.ContainsAny(chunk, `@/\`) || c == 'w' {
			if n := len(trimAddress(address.FindString(s))); n > 0 {
				return n, Address
			}
		}
	}
	afterStop := c == '.' && before != nil && !isOneOf(before.Text, `(["“`)
	if !afterStop && mayStartNumber(s, segment, afterWord) {
		if n := numberLength(s, withUnits); n > 0 {
			return n, numberKind(s[:n])
		}
	}
	if n, item := chordAt(s, segment); n > 0 {
		return n, item
	}
	if before == nil && strings.IndexByte(":;=<^-~", c) >= 0 && len(s) > 1 && s[1] != ' ' {
		if n := len(emoticon.FindString(s)); n > 0 && standsAlone(s[n:]) {
			return n, Emoji
		}
		if n := len(drawing.FindString(s)); n > 0 && standsAlone(s[n:]) {
			return n, Placeholder
		}
	}
	if alphanumeric || c >= utf8.RuneSelf || c == ',' || len(s) == 1 || s[1] == ' ' && c != '{' {
		return 0, NoItem
	}
	if !afterWord && (c == '/' || c == '~' || c == '.' || c == '\\') {
		if n := len(trimAddress(absolutePath.FindString(s))); n > 1 {
			return n, Address
		}
	}
	if c == '.' && before != nil && before.Item == Placeholder {
		return len(extension.FindString(s)), Placeholder
	}
	if c == '{' {
		return bracedLength(s), Placeholder
	}
	if pattern := placeholders[c]; pattern != nil {
		return len(pattern.FindString(s)), Placeholder
	}
	if !afterWord && (c == '-' || c == ':' || c == '.' && (before == nil || before.Text != ".")) {
		if n := len(loosePlaceholder.FindString(s)); !startsWord(s[n:]) {
			return n, Placeholder
		}
	}
	return 0, NoItem
}

// chordAt finds keys that are pressed together, such as Ctrl+Shift+Home.
func chordAt(s string, segment int) (int, Item) {
	rest := s[segment:]
	if s[0]-'A' >= 26 || rest == "" || strings.IndexByte("+-#&", rest[0]) < 0 && !strings.HasPrefix(rest, " +") {
		return 0, NoItem
	}
	switch keys := chord.FindString(s); {
	case startsWord(s[len(keys):]):
		return 0, NoItem
	case hasSpace(keys):
		return len(keys), Placeholder
	default:
		return len(keys), Identifier
	}
}

// standsAlone says whether what comes before rest touches no word there.
func standsAlone(rest string) bool {
	next, size := utf8.DecodeRuneInString(rest)
	return size == 0 || isSpace(next) || strings.ContainsRune(".,!?", next)
}

// trimAddress gives back the punctuation that belongs to the sentence.
func trimAddress(s string) string {
	unopened := strings.Count(s, ")") + strings.Count(s, "]") - strings.Count(s, "(") - strings.Count(s, "[")
	return strings.TrimRightFunc(s, func(r rune) bool {
		if r == ')' || r == ']' {
			unopened--
			return unopened >= 0
		}
		return strings.ContainsRune(".,;:!?'’”»…", r)
	})
}

// bracedLength is the length of the balanced braces that start s, or 0.
func bracedLength(s string) int {
	depth := 0
	for i := 0; i < min(len(s), 400) && s[i] != '\n'; i++ {
		switch s[i] {
		case '{':
			depth++
		case '}':
			depth--
			if depth == 0 {
				return i + 1
			}
		}
	}
	return 0
}

// wordItem says whether a word segment is an item after all.
func wordItem(word string) Item {
	var letters, others, capitals int
	previous := ' '
	for _, r := range word {
		switch {
		case unicode.IsLower(r):
			if capitals > 1 && unicode.IsUpper(previous) && !strings.Contains(word, ".") {
				return Identifier
			}
			letters++
		case unicode.IsUpper(r):
			if unicode.IsLower(previous) {
				return Identifier
			}
			letters, capitals = letters+1, capitals+1
		case unicode.IsNumber(r) || r == '_':
			others++
		case unicode.IsLetter(r):
			letters++
		}
		previous = r
	}
	dot := strings.LastIndexByte(word, '.')
	switch {
	case letters == 0 && others > 0:
		return Number
	case others > 0 || dot > 0 && len(word)-dot > 2 && word[dot+1]-'a' < 26: // as in app.log
		return Identifier
	}
	return NoItem
}

// markItem says whether a segment that is no word is an item. Only ordinary punctuation may be translated.
func markItem(mark string, first rune) Item {
	switch {
	case strings.HasPrefix(mark, markup.Object) || unicode.IsControl(first):
		return Placeholder
	case first < utf8.RuneSelf && strings.ContainsRune("#$%&*+/<=>@[\\]^_`{|}~", first):
		if strings.Contains(mark, "\u20E3") { // a keycap
			return Emoji
		}
		return Symbol
	case first >= '←' && (unicode.Is(unicode.So, first) || first >= 0x1F000) || strings.Contains(mark, "\uFE0F"):
		return Emoji
	case first >= utf8.RuneSelf && first != '°' && unicode.In(first, unicode.Sm, unicode.So),
		first == '•' || unicode.Is(unicode.Co, first):
		return Symbol
	}
	return NoItem
}

// hasSpace is true of 20 000, say. No Identifier may have one, since it may become a word.
func hasSpace(s string) bool { return strings.Contains(s, " ") }

// appendItem adds t, and makes one item of those that touch, as in %s/%s or A5-0123.
func appendItem(tokens []Token, t Token, line string) []Token {
	from := len(tokens) - 1
	if !t.Glued || t.Text == "%" && tokens[from].Item != Symbol {
		return append(tokens, t)
	}
	hyphenated := tokens[from].Text == Hyphen
	if hyphenated {
		from--
	}
	before := &tokens[from]
	if before.Item == NoItem && (!hyphenated || ShapeOf(before.Text) != Upper) { // COVID-19 is one item
		return append(tokens, t)
	}
	unspaced := !hasSpace(t.Text) && !hasSpace(before.Text)
	switch {
	case before.Item == Emoji && t.Item == Emoji:
	case hyphenated && before.Item != Placeholder && t.Item != Placeholder && unspaced:
		before.Item = Identifier
	default:
		before.Item, before.Class = Placeholder, Word
	}
	before.Text, before.End = line[before.Start:t.End], t.End
	return tokens[:from+1]
}
