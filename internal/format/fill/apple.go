package fill

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/targum-mt/targum/internal/format/codeunit"
	"github.com/targum-mt/targum/internal/format/inline"
	"github.com/targum-mt/targum/internal/format/lines"
)

func init() {
	register(format{name: "strings", extensions: []string{".strings"}, resource: readAppleStrings})
}

// An appleReader reads the entries of a .strings file, which are those of an old-style property list.
type appleReader struct {
	*document
	pos, line int
	err       error
}

// readAppleStrings takes an entry's comments into its span, so that they are copied with it.
func readAppleStrings(d *document) (*resource, error) {
	root := &entry{kind: groupEntry}
	r := appleReader{document: d, line: 1}
	for start := r.skip(); r.pos < len(d.content) && r.err == nil; start = r.skip() {
		root.children = append(root.children, r.entry(start))
	}
	return &resource{root: root, editor: appleEditor{d}}, r.err
}

func (r *appleReader) rest() string { return r.content[r.pos:] }

func (r *appleReader) advance(length int) {
	r.line += strings.Count(r.rest()[:length], "\n")
	r.pos += length
}

// fail records the first fault, and ends the reading.
func (r *appleReader) fail(line int, cause string) {
	if r.err == nil {
		r.err = lines.ErrorAt(r.name, line, cause)
	}
	r.pos = len(r.content)
}

// skip passes white space and comments. It returns the start of a comment just above what follows, or of that.
func (r *appleReader) skip() (start int) {
	for start = -1; ; {
		line := r.line
		r.advance(len(r.rest()) - len(strings.TrimLeftFunc(r.rest(), unicode.IsSpace)))
		if start < 0 || r.line > line+1 {
			start = r.pos
		}
		if !r.skipComment() {
			return start
		}
	}
}

func (r *appleReader) skipComment() bool {
	switch rest := r.rest(); {
	case strings.HasPrefix(rest, "//"):
		length := strings.IndexAny(rest, "\r\n")
		if length < 0 {
			length = len(rest)
		}
		r.advance(length)
	case strings.HasPrefix(rest, "/*"):
		inner, _, closed := strings.Cut(rest[2:], "*/")
		if !closed {
			r.fail(r.line, "a comment is not closed")
			return false
		}
		r.advance(len(inner) + len("/**/"))
	default:
		return false
	}
	return true
}

func (r *appleReader) take(mark string) bool {
	r.skip()
	found := strings.HasPrefix(r.rest(), mark)
	if found {
		r.advance(len(mark))
	}
	return found
}

func (r *appleReader) entry(start int) *entry {
	e := &entry{line: r.line}
	e.key = r.string()
	e.text, e.value = e.key, lines.Span{From: r.pos, To: r.pos} // a key alone is its own value
	if r.take("=") {
		r.skip()
		e.value.From = r.pos
		e.text = r.string()
		e.value.To = r.pos
	}
	if line := r.line; !r.take(";") {
		r.fail(line, `an entry must be like "key" = "value"; with any quote in it written as \"`)
	}
	e.span = lines.Span{From: start, To: r.pos}
	// A comment on the same line is this entry's.
	r.advance(len(r.rest()) - len(strings.TrimLeft(r.rest(), " \t")))
	if r.skipComment() {
		e.span.To = r.pos
	}
	e.raw, e.codes = r.content, appleCodes(e.text)
	return e
}

var (
	appleWordPattern = regexp.MustCompile(`^[\w$/:.-]+`)
	// appleVariablePattern matches a variable that a .stringsdict file defines.
	appleVariablePattern = regexp.MustCompile(`%(?:\d+\$)?#@\w+@`)
	appleNumberPattern   = regexp.MustCompile(`^\\(?:[0-7]{1,3}|U[0-9A-Fa-f]{1,3})`)
	appleEscapes         = map[rune]rune{'a': '\a', 'b': '\b', 'f': '\f', 'n': '\n', 'r': '\r', 't': '\t', 'v': '\v'}
)

func (r *appleReader) string() string {
	rest := r.rest()
	if !strings.HasPrefix(rest, `"`) && !strings.HasPrefix(rest, "'") {
		word := appleWordPattern.FindString(rest)
		r.advance(len(word))
		if word == "" {
			r.fail(r.line, "a key or value in double quotes should be here")
		}
		return word
	}
	var out strings.Builder
	for at := 1; at < len(rest); {
		c, size := utf8.DecodeRuneInString(rest[at:])
		switch c {
		case rune(rest[0]):
			r.advance(at + 1)
			return out.String()
		case '\\':
			c, size = readAppleEscape(rest[at:])
		}
		out.WriteRune(c)
		at += size
	}
	r.fail(r.line, "a quote is not closed")
	return ""
}

func readAppleEscape(text string) (r rune, length int) {
	if r, length = codeunit.Unescape(text); length > 0 {
		return r, length
	}
	if number := appleNumberPattern.FindString(text); number != "" {
		n, _ := strconv.ParseUint(strings.NewReplacer(`\U`, "0x", `\`, "0o").Replace(number), 0, 16) // it is short
		return rune(n), len(number)
	}
	r, size := utf8.DecodeRuneInString(text[1:])
	if control, ok := appleEscapes[r]; ok {
		r = control
	}
	return r, 1 + size
}

// appleCodes returns nil for a text without variables. Plain text protects the other format specifiers.
func appleCodes(text string) *inline.Builder {
	if !strings.Contains(text, "#@") {
		return nil
	}
	b, done := new(inline.Builder), 0
	for _, at := range appleVariablePattern.FindAllStringIndex(text, -1) {
		b.Text(text[done:at[0]])
		b.Code(text[at[0]:at[1]])
		done = at[1]
	}
	b.Text(text[done:])
	return b
}

type appleEditor struct{ *document }

func (appleEditor) escape(text string) string {
	var out strings.Builder
	for _, r := range backslashEscapes.Replace(text) {
		switch {
		case r == '"':
			out.WriteString(`\"`)
		case unicode.IsControl(r):
			out.WriteString(codeunit.Escape(`\U`, r))
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

func (appleEditor) quoted(e *entry, value string) string {
	if e.value.From == e.value.To {
		return ` = "` + value + `"`
	}
	return `"` + value + `"`
}

func (a appleEditor) set(e *entry, value string) error {
	return a.replace(e.line, e.value, a.quoted(e, value), a.encoder())
}

func (a appleEditor) rearrange(c rearrangement) error {
	var added strings.Builder
	for _, e := range c.added {
		if strings.HasPrefix(e.beforeValue(), "/") { // a comment follows an empty line
			added.WriteByte('\n')
		}
		added.WriteString("\n" + e.beforeValue() + a.quoted(e, e.translation) + e.afterValue())
	}
	return a.appendToList(c, a.withOwnLineEnds(added.String()))
}
