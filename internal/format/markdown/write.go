package markdown

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/util"

	"github.com/targum-mt/targum/internal/format/inline"
)

// A style is a way to write tokens.
type style struct {
	delimiters map[string]string // by element; the original's if it has none
	guarded    bool              // whether all that could be markup is escaped
	tags       bool              // whether emphasis is written as HTML
}

var stars = map[string]string{"em": "*", "strong": "**"}

// styles are tried in turn, from the nearest to the original to the surest.
var styles = []style{
	{},
	{delimiters: stars},
	{guarded: true},
	{guarded: true, delimiters: stars},
	{guarded: true, delimiters: map[string]string{"em": "_", "strong": "**"}},
	{guarded: true, delimiters: map[string]string{"em": "*", "strong": "__"}},
	{guarded: true, tags: true},
}

func isEmphasis(t token) bool { return t.Type != inline.Text && t.Code.emphasis != "" }

// tidied moves spaces out of emphasis, which cannot start or end with one, and drops emphasis that has no content.
func tidied(tokens []token) (tidy []token) {
	for _, t := range tokens {
		switch {
		case t.Type == inline.Text:
			rest, first := strings.TrimLeftFunc(t.Text, unicode.IsSpace), len(tidy)
			for first > 0 && tidy[first-1].Type == inline.Open && isEmphasis(tidy[first-1]) {
				first--
			}
			if first < len(tidy) && rest != t.Text {
				tidy = slices.Insert(tidy, first, token{Text: strings.TrimSuffix(t.Text, rest)})
				t.Text = rest
			}
			tidy = appendText(tidy, t.Text)
		case t.Type == inline.Close && isEmphasis(t):
			space := ""
			if last := len(tidy) - 1; tidy[last].Type == inline.Text {
				text := tidy[last].Text
				rest := strings.TrimRightFunc(text, unicode.IsSpace)
				tidy, space = appendText(tidy[:last], rest), text[len(rest):]
			}
			if last := len(tidy) - 1; tidy[last].Type == inline.Open {
				tidy = appendText(tidy[:last], space)
			} else {
				tidy = appendText(append(tidy, t), space)
			}
		default:
			tidy = append(tidy, t)
		}
	}
	return tidy
}

func appendText(tokens []token, text string) []token {
	if text == "" {
		return tokens
	}
	return append(tokens, token{Text: text})
}

// signature is equal for tokens that make the same tree, whatever their white space, escapes and delimiters.
func signature(tokens []token) string {
	var s strings.Builder
	for _, t := range tokens {
		switch {
		case t.Type == inline.Text:
			s.WriteString(t.Text)
		case isEmphasis(t):
			fmt.Fprintf(&s, "\x00%d%s\x00", t.Type, t.Code.emphasis)
		case t.Code.raw != "\n":
			s.WriteString("\x00" + signature(t.Code.description) + t.Code.raw + "\x00")
		}
	}
	return strings.Join(strings.Fields(s.String()), "")
}

// restyled returns tokens with a style's delimiters. A guarded one also parts bare addresses from their neighbours.
func restyled(tokens []token, s style) (out []token) {
	for i, t := range tokens {
		switch {
		case isEmphasis(t) && s.tags && t.Type == inline.Open:
			t.Code = &code{raw: "<" + t.Code.emphasis + ">"}
		case isEmphasis(t) && s.tags:
			t.Code = &code{raw: "</" + t.Code.emphasis + ">"}
		case isEmphasis(t) && s.delimiters[t.Code.emphasis] != "":
			t.Code = &code{raw: s.delimiters[t.Code.emphasis], emphasis: t.Code.emphasis}
		case t.Type == inline.Object && t.Code.bare && s.tags && !strings.HasPrefix(t.Code.raw, "www."):
			t.Code = &code{raw: "<" + t.Code.raw + ">"}
		case t.Type == inline.Object && t.Code.bare && s.guarded:
			if i > 0 && !isEmphasis(tokens[i-1]) && !strings.ContainsRune(" (", lastRune(tokens[i-1].Text)) {
				out = appendText(out, " ")
			}
			out = append(out, t)
			if i+1 < len(tokens) && !isEmphasis(tokens[i+1]) && !endsAddress.MatchString(tokens[i+1].Text) {
				out = appendText(out, " ")
			}
			continue
		}
		out = append(out, t)
	}
	return out
}

var endsAddress = regexp.MustCompile(`^(?:[.,:?)]* |[.,?]$)`)

type writer struct {
	*Block
	style
	out     []byte
	stretch stretch
	left    [][]float64 // the wraps of the stretches to come
}

// write returns the block's lines in a style, and the tokens that they should parse as.
func (b *Block) write(tokens []token, s style) (written string, meant []token) {
	w := writer{Block: b, style: s, left: b.wraps}
	meant = restyled(tokens, s)
	w.inlines(meant, true)
	w.wrap()
	return strings.Trim(string(w.out), " \t"), meant
}

// wrap ends a stretch.
func (w *writer) wrap() {
	if len(w.left) > 0 {
		w.stretch.wrap(w.out, w.left[0])
		w.left = w.left[1:]
	}
	w.stretch = stretch{start: len(w.out)}
}

func (w *writer) inlines(tokens []token, outermost bool) {
	linkText := 0
	for i, t := range tokens {
		switch {
		case t.Type == inline.Text:
			w.text(t.Text, i > 0 && needsMarkAfter(tokens, i-1), i+1 < len(tokens) && needsMarkBefore(tokens, i+1))
		case t.Code.isImage:
			w.out = append(w.out, "!["...)
			start := len(w.out)
			w.inlines(tidied(t.Code.description), false)
			w.code(t.Code, start)
		default:
			w.code(t.Code, linkText)
			if t.Code.raw == "[" {
				linkText = len(w.out)
			}
			if t.Type == inline.Break && !t.Code.isTag && outermost {
				w.wrap()
			}
		}
	}
}

// code writes a code. If it ends a link, the link's text starts at the given offset.
func (w *writer) code(c *code, linkText int) {
	if c.short != "" && !w.guarded && string(w.out[linkText:]) == c.label {
		w.out = append(w.out, c.short...)
		return
	}
	if strings.HasSuffix(c.raw, "\n") {
		for len(w.out) > w.stretch.start && w.out[len(w.out)-1] == ' ' {
			w.out = w.out[:len(w.out)-1]
		}
	}
	w.out = append(w.out, c.raw...)
}

// needsMarkBefore reports whether the token at i opens an emphasis that a letter before it would undo.
func needsMarkBefore(tokens []token, i int) bool {
	t := tokens[i]
	return t.Type == inline.Open && isEmphasis(t) &&
		(strings.HasPrefix(t.Code.raw, "_") || !inWord(firstRune(tokens[i+1].Text)))
}

// needsMarkAfter reports whether the token at i closes an emphasis that a letter after it would undo.
func needsMarkAfter(tokens []token, i int) bool {
	t := tokens[i]
	return t.Type == inline.Close && isEmphasis(t) &&
		(strings.HasPrefix(t.Code.raw, "_") || !inWord(lastRune(tokens[i-1].Text)))
}

// inWord reports whether CommonMark takes a character for neither a space nor punctuation.
func inWord(r rune) bool {
	return r != unicode.ReplacementChar && !util.IsSpaceRune(r) && !unicode.IsPunct(r) && !unicode.IsSymbol(r)
}

var listNumber = regexp.MustCompile(`(?:^|\n)\d{1,9}$`)

// text writes text. A guarded style writes its first or last letter as an entity if an emphasis needs a mark there.
func (w *writer) text(text string, markFirst, markLast bool) {
	for i, r := range text {
		startsLine := len(w.out) == 0 || w.out[len(w.out)-1] == '\n'
		isLast := i+len(string(r)) == len(text)
		switch {
		case (r == ' ' || r == '\t') && startsLine:
		case r == ' ':
			w.stretch.spaces = append(w.stretch.spaces, len(w.out))
			w.out = append(w.out, ' ')
		case w.spellings[r] != "":
			w.out = append(w.out, w.spellings[r]...)
		case w.guarded && inWord(r) && (i == 0 && markFirst || isLast && markLast):
			w.out = fmt.Appendf(w.out, "&#%d;", r)
		case r == '|' && w.isCell() || w.guarded && w.couldBeMarkup(text, i, startsLine):
			w.out = append(w.out, '\\', byte(r))
		default:
			w.out = append(w.out, string(r)...)
		}
	}
}

// couldBeMarkup reports whether the byte at i of a text needs a backslash to be sure of staying text.
func (w *writer) couldBeMarkup(text string, i int, startsLine bool) bool {
	before := w.out[max(0, len(w.out)-16):]
	switch c := text[i]; c {
	case '\\', '`', '*', '_', '~', '[', ']', '<', '&', '#', '$', '{', '@':
		return true
	case '-', '+', '=', '>', '|', '?':
		return startsLine
	case '!':
		return startsLine || i == len(text)-1
	case '(':
		return i == 0 && !startsLine && before[len(before)-1] == ']'
	case ':':
		return startsLine || i == 0 && before[len(before)-1] == ']' || strings.HasPrefix(text[i:], "://")
	case '.', ')':
		return listNumber.Match(before) || c == '.' && strings.HasSuffix(text[:i], "www")
	}
	return false
}
