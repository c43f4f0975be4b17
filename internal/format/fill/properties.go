package fill

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/targum-mt/targum/internal/format/codeunit"
	"github.com/targum-mt/targum/internal/format/lines"
)

func init() {
	register(format{
		name:       "properties",
		extensions: []string{".properties"},
		parts:      openProperties,
		resource:   readProperties,
	})
}

// openProperties follows Java's ResourceBundle, which reads a file that is not UTF-8 as ISO-8859-1.
func openProperties(name string, raw []byte, o Options) ([]*document, packer, error) {
	reading := o
	if o.Encoding == "" && !utf8.Valid(raw) {
		reading.Encoding = "ISO-8859-1"
	}
	d, err := readDocument(name, bytes.NewReader(raw), nil, reading)
	d.options = o
	return []*document{d}, func(edited [][]byte) ([]byte, error) { return edited[0], nil }, err
}

const propertySpace = " \t\f"

// A propertiesReader reads a file as java.util.Properties does.
type propertiesReader struct {
	*document
	pos, line int
}

func readProperties(d *document) (*resource, error) {
	root := &entry{kind: groupEntry}
	r := propertiesReader{document: d, line: 1}
	editor := &propertiesEditor{document: d}
	editor.inASCII = !d.charset.IsUTF8() || utf8.RuneCountInString(d.content) == len(d.content)
	for r.skipSpace(0); r.pos < len(d.content); r.skipSpace(0) {
		switch d.content[r.pos] {
		case '\r', '\n':
			r.skipLineEnd()
		case '#', '!':
			for !r.atLineEnd() {
				r.pos++
			}
		default:
			e, err := r.property()
			if err != nil {
				return nil, err
			}
			root.children = append(root.children, e)
		}
	}
	return &resource{root: root, editor: editor}, nil
}

func (r *propertiesReader) atLineEnd() bool {
	return r.pos == len(r.content) || r.content[r.pos] == '\n' || r.content[r.pos] == '\r'
}

func (r *propertiesReader) atOneOf(set string) bool {
	return r.pos < len(r.content) && strings.IndexByte(set, r.content[r.pos]) >= 0
}

func (r *propertiesReader) skipLineEnd() {
	if strings.HasPrefix(r.content[r.pos:], "\r\n") {
		r.pos++
	}
	r.pos = min(r.pos+1, len(r.content))
	r.line++
}

// skipContinuation passes a backslash that ends a line, and the next line's indent.
func (r *propertiesReader) skipContinuation() bool {
	rest := r.content[r.pos:]
	if rest != `\` && !strings.HasPrefix(rest, "\\\n") && !strings.HasPrefix(rest, "\\\r") {
		return false
	}
	r.pos++
	r.skipLineEnd()
	for r.atOneOf(propertySpace) {
		r.pos++
	}
	return true
}

// skipSpace returns where the last space ends, which is before any continuation, or else end.
func (r *propertiesReader) skipSpace(end int) int {
	for {
		if r.atOneOf(propertySpace) {
			r.pos++
			end = r.pos
		} else if !r.skipContinuation() {
			return end
		}
	}
}

func (r *propertiesReader) property() (*entry, error) {
	e := &entry{line: r.line}
	start := r.pos
	key, keyEnd, err := r.readUntil("=:" + propertySpace)
	if err != nil {
		return nil, err
	}
	valueStart := r.skipSpace(keyEnd)
	if r.atOneOf("=:") {
		r.pos++
		valueStart = r.skipSpace(r.pos)
	}
	value, valueEnd, err := r.readUntil("")
	if err != nil {
		return nil, err
	}
	if value == "" {
		valueEnd = valueStart
	}
	e.span, e.value = lines.Span{From: start, To: valueEnd}, lines.Span{From: valueStart, To: valueEnd}
	e.key, e.raw = key, r.content
	if isSetting(key, value) {
		e.kind = fixedEntry
	}
	e.text, e.codes = readMessageFormat(value)
	return e, nil
}

var propertyEscapes = map[rune]rune{'t': '\t', 'n': '\n', 'r': '\r', 'f': '\f'}

// readUntil reads up to one of stops or the end of the logical line. It also returns where its last character ends.
func (r *propertiesReader) readUntil(stops string) (text string, end int, err error) {
	var out strings.Builder
	for end = r.pos; !r.atLineEnd() && !r.atOneOf(stops); {
		if r.skipContinuation() {
			continue
		}
		c, size := utf8.DecodeRuneInString(r.content[r.pos:])
		if strings.HasPrefix(r.content[r.pos:], `\u`) {
			if c, size = codeunit.Unescape(r.content[r.pos:]); size == 0 {
				return "", 0, lines.ErrorAt(r.name, r.line, codeunit.Malformed)
			}
		} else if c == '\\' {
			r.pos++
			c, size = utf8.DecodeRuneInString(r.content[r.pos:])
			if control, ok := propertyEscapes[c]; ok {
				c = control
			}
		}
		out.WriteRune(c)
		r.pos += size
		end = r.pos
	}
	return out.String(), end, nil
}

type propertiesEditor struct {
	*document
	inASCII bool // whether other characters are escaped, which every Java reads
}

func (*propertiesEditor) escape(text string) string { return writeMessageFormat(text) }

func (p *propertiesEditor) set(e *entry, value string) error {
	written := p.written(e, value)
	if e.value.From == e.value.To && !hasSeparator(e.beforeValue()) {
		written = "=" + written
	}
	return p.replace(e.line, e.value, written, p.encoder())
}

// hasSeparator reports whether a key is followed by one that is not escaped.
func hasSeparator(raw string) bool {
	for i := 0; i < len(raw); i++ {
		switch raw[i] {
		case '\\':
			i++
		case '=', ':':
			return true
		}
	}
	return false
}

func (p *propertiesEditor) rearrange(c rearrangement) error {
	var added strings.Builder
	for _, e := range c.added {
		added.WriteString(p.newline)
		for _, r := range e.beforeValue() {
			added.WriteString(p.inCharset(r))
		}
		added.WriteString(p.written(e, e.translation))
	}
	return p.appendToList(c, added.String())
}

// written is a value as the file has it. Only a pattern of MessageFormat keeps its apostrophes doubled.
func (p *propertiesEditor) written(e *entry, value string) string {
	if !hasMessageArgument(value) && !doublesApostrophes(e.value.Of(e.raw)) {
		value = strings.ReplaceAll(value, "''", "'")
	}
	var out strings.Builder
	for i, r := range backslashEscapes.Replace(value) {
		if i == 0 && strings.ContainsRune(" =:", r) {
			out.WriteByte('\\')
		}
		if unicode.IsControl(r) {
			out.WriteString(codeunit.Escape(`\u`, r))
		} else {
			out.WriteString(p.inCharset(r))
		}
	}
	return out.String()
}

func (p *propertiesEditor) inCharset(r rune) string {
	if p.inASCII && r > unicode.MaxASCII {
		return codeunit.Escape(`\u`, r)
	}
	return string(r)
}
