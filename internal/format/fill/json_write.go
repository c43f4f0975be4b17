package fill

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	surrogates "unicode/utf16"
	"unicode/utf8"
)

// A jsonStyle is how a file writes what JSON leaves open.
type jsonStyle struct {
	colon, indent string

	hasUnicode, escapesUnicode bool // whether it has visible characters beyond ASCII as they are, and as escapes
	escapesSlash, escapesHTML  bool
	capitalHex                 bool
}

// noteEscapes learns from a token.
func (s *jsonStyle) noteEscapes(raw string) {
	for i := 0; i < len(raw); i++ {
		s.hasUnicode = s.hasUnicode || raw[i] >= utf8.RuneSelf
		if raw[i] != '\\' {
			continue
		}
		i++
		s.escapesSlash = s.escapesSlash || raw[i] == '/'
		if raw[i] == 'u' {
			digits := raw[i+1 : i+5]
			code, _ := strconv.ParseUint(digits, 16, 16) // the tokeniser has checked them
			s.escapesUnicode = s.escapesUnicode || code >= utf8.RuneSelf && unicode.IsPrint(rune(code))
			s.escapesHTML = s.escapesHTML || code == '<' || code == '&'
			s.capitalHex = s.capitalHex || strings.ContainsAny(digits, "ABCDEF")
		}
	}
}

// shortEscapes are the same in JSON and YAML.
var shortEscapes = map[rune]string{'"': `\"`, '\\': `\\`, '\n': `\n`, '\r': `\r`, '\t': `\t`}

func (s jsonStyle) quote(text string) string {
	escape := `\u%04x`
	if s.capitalHex {
		escape = `\u%04X`
	}
	out := append(make([]byte, 0, len(text)+2), '"')
	for _, r := range text {
		switch {
		case (r < ' ' || r == '"' || r == '\\') && shortEscapes[r] != "":
			out = append(out, shortEscapes[r]...)
		case r == '/' && s.escapesSlash:
			out = append(out, `\/`...)
		case s.escapes(r):
			for _, unit := range surrogates.AppendRune(nil, r) {
				out = fmt.Appendf(out, escape, unit)
			}
		default:
			out = utf8.AppendRune(out, r)
		}
	}
	return string(append(out, '"'))
}

func (s jsonStyle) escapes(r rune) bool {
	if r >= utf8.RuneSelf {
		return s.escapesUnicode && !s.hasUnicode || r == '\u2028' || r == '\u2029'
	}
	return r < ' ' || s.escapesHTML && strings.ContainsRune("<>&", r)
}

type jsonEditor struct {
	*document
	jsonStyle
	top, language *entry
}

func newJSONEditor(d *document, top *entry, style jsonStyle) *jsonEditor {
	j := &jsonEditor{document: d, jsonStyle: style, top: top}
	if j.colon == "" {
		j.colon = ": "
	}
	j.indent = "  "
	if len(top.children) > 0 {
		j.indent = strings.TrimPrefix(j.breakBefore(top.children[0]), d.newline)
	}
	return j
}

// breakBefore returns the line break and indentation before an entry, or "" if it does not start a line.
func (j *jsonEditor) breakBefore(e *entry) string {
	if e == j.top {
		return j.newline
	}
	before := j.content[:e.span.From]
	indented := strings.TrimRight(before, " \t")
	if !strings.HasSuffix(indented, "\n") {
		return ""
	}
	return j.newline + before[len(indented):]
}

func (j *jsonEditor) escape(text string) string { return text }

func (j *jsonEditor) set(e *entry, value string) error {
	if e == j.language {
		value = strings.ReplaceAll(value, "-", "_") // Flutter wants it as in the file's name
	}
	return j.replace(e.line, e.value, j.quote(value), j.encoder())
}

func (j *jsonEditor) rearrange(c rearrangement) error {
	parent := c.parent
	if len(parent.children) == 0 {
		filled := &entry{kind: groupEntry, list: c.list, children: c.added}
		return j.replace(parent.line, parent.value, j.value(filled, j.breakBefore(parent)), j.encoder())
	}
	if c.after == nil && c.before != nil && strings.HasPrefix(c.before.key, "@@") {
		c.after = c.before // an ARB file starts with its locale
	}
	lineBreak := j.breakBefore(parent.children[0])
	at, text := c.betweenCommas(j.members(c.added, c.list, lineBreak), j.comma(lineBreak))
	return j.replace(parent.line, at, text, j.encoder())
}

func (j *jsonEditor) comma(lineBreak string) string {
	if lineBreak == "" && strings.HasSuffix(j.colon, " ") {
		return ", "
	}
	return "," + lineBreak
}

func (j *jsonEditor) members(entries []*entry, list bool, lineBreak string) (written []string) {
	for _, e := range entries {
		member := j.value(e, lineBreak)
		if !list {
			member = j.quote(e.key) + j.colon + member
		}
		written = append(written, member)
	}
	return written
}

func (j *jsonEditor) value(e *entry, lineBreak string) string {
	switch {
	case e.kind == messageEntry && !e.empty():
		return j.quote(e.translation)
	case e.kind != groupEntry:
		return e.raw
	}
	inner := ""
	if len(e.children) == 0 {
		lineBreak = ""
	} else if lineBreak != "" {
		inner = lineBreak + j.indent
	}
	body := inner + strings.Join(j.members(e.children, e.list, inner), j.comma(inner)) + lineBreak
	if e.list {
		return "[" + body + "]"
	}
	return "{" + body + "}"
}
