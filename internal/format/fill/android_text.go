package fill

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/orisano/gosax"

	"github.com/targum-mt/targum/internal/format/codeunit"
	"github.com/targum-mt/targum/internal/format/inline"
)

const (
	androidSpace = " \t\r\n"
	androidVerb  = `%(?:\d+\$)?[-+#0,]*\d*(?:\.\d+)?[a-zA-Z]`
	// androidMarked matches an <xliff:g> that holds no element, and captures its text.
	androidMarked = `<\w+:g(?:\s[^<>]*[^<>/])?>([^<]*)</\w+:g>`
)

var (
	androidVerbPattern   = regexp.MustCompile(`^` + androidVerb + `$`)
	androidMarkedPattern = regexp.MustCompile(androidMarked)
	androidPartPattern   = regexp.MustCompile(androidMarked + `|<[^<>]*>|%%|` + androidVerb)
)

// An androidText applies aapt2's rules to the characters of a string: outside double quotes, white space collapses.
type androidText struct {
	quoted    bool
	space     bool // whether white space awaits a character
	started   bool
	inTag     bool // of HTML that is written as text
	attribute bool // whether the open quote starts a value in such a tag
}

// read returns what a run of XML's characters shows. It is not ok if an escape is malformed.
func (t *androidText) read(run string) (shown string, ok bool) {
	var out strings.Builder
	for at := 0; at < len(run); {
		c, size := utf8.DecodeRuneInString(run[at:])
		if !t.quoted && strings.ContainsRune(androidSpace, c) {
			t.space = true
			at += size
			continue
		}
		out.WriteString(t.pendingSpace())
		shows := true
		switch c {
		case '\\':
			if c, size = readAndroidEscape(run[at:]); size == 0 {
				return "", false
			}
			shows = size > 1
		case '"':
			// aapt2 drops an attribute's quotes too, but the HTML means the same with them.
			shows = t.attribute || t.inTag && strings.HasSuffix(run[:at], "=")
			t.quoted, t.attribute = !t.quoted, shows && !t.attribute
		case '<', '>':
			t.inTag = c == '<'
		}
		if shows {
			out.WriteRune(c)
		}
		at += size
	}
	return out.String(), true
}

// pendingSpace is what comes before a character or a code. The ends of a string have no space.
func (t *androidText) pendingSpace() (space string) {
	if t.space && t.started {
		space = " "
	}
	t.space, t.started = false, true
	return space
}

func readAndroidEscape(text string) (r rune, length int) {
	switch r, size := utf8.DecodeRuneInString(text[1:]); r {
	case 'u':
		return codeunit.Unescape(text)
	case 'n':
		return '\n', 2
	case 't':
		return '\t', 2
	default:
		return r, 1 + size
	}
}

// readText reads the rest of a string's element. Its spans are codes, and so is what <xliff:g> protects.
func (r androidReader) readText() (text string, codes *inline.Builder) {
	var plain strings.Builder
	var t androidText
	b := new(inline.Builder)
	add := func(text string) {
		plain.WriteString(text)
		b.Text(text)
	}
	for depth := r.x.Depth(); r.x.Within(depth); {
		raw := r.at(r.x.Span)
		if r.x.Event == gosax.EventText || r.x.Event == gosax.EventCData {
			add(r.characters(&t))
			continue
		}
		add(t.pendingSpace())
		switch {
		case r.x.Event == gosax.EventStart && strings.HasSuffix(string(r.x.QualifiedName()), ":g"):
			element, shown := r.readProtected(&t)
			if androidVerbPattern.MatchString(shown) { // the translator protects it, and may need it as a count
				add(shown)
				continue
			}
			plain.WriteString(shown)
			b.Code(element)
		case r.x.Event == gosax.EventStart:
			b.Open(raw)
			t.quoted = false
		case r.x.Event == gosax.EventEnd:
			b.Close(raw)
			t.quoted = false
		default: // a comment
			b.Code(raw)
		}
		codes = b
	}
	return plain.String(), codes
}

func (r androidReader) characters(t *androidText) string {
	shown, ok := t.read(r.x.Characters())
	if !ok {
		r.x.Fail(codeunit.Malformed)
	}
	return shown
}

// readProtected writes an <xliff:g> again, so that it needs no quotes around it.
func (r androidReader) readProtected(t *androidText) (element, shown string) {
	var written, plain strings.Builder
	written.WriteString(r.at(r.x.Span))
	for depth := r.x.Depth(); r.x.Within(depth); {
		if r.x.Event == gosax.EventText || r.x.Event == gosax.EventCData {
			text := r.characters(t)
			plain.WriteString(text)
			written.WriteString(withAndroidEdges(escapeAndroid(text)))
		} else {
			written.WriteString(r.at(r.x.Span))
		}
	}
	return written.String() + r.at(r.x.Span), plain.String()
}

var androidEscapes = strings.NewReplacer(`\`, `\\`, "\t", `\t`, "\n", `\n`, `"`, `\"`, "'", `\'`, "  ", ` \u0020`,
	"&", "&amp;", "<", "&lt;", ">", "&gt;")

func escapeAndroid(text string) string {
	var out strings.Builder
	for _, r := range androidEscapes.Replace(text) {
		if r != ' ' && (unicode.IsSpace(r) || unicode.IsControl(r)) || r == 0xFFFE || r == 0xFFFF {
			out.WriteString(codeunit.Escape(`\u`, r))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

// withAndroidEdges keeps the spaces at a value's ends, and keeps its start from reading as a reference.
func withAndroidEdges(value string) string {
	if rest, ok := strings.CutSuffix(value, " "); ok {
		value = rest + `\u0020`
	}
	if rest, ok := strings.CutPrefix(value, " "); ok {
		return `\u0020` + rest
	}
	if strings.HasPrefix(value, "@") || strings.HasPrefix(value, "?") {
		return `\` + value
	}
	return value
}

// withMarkedVerbs puts back the <xliff:g> that the original had around each format verb.
func withMarkedVerbs(value, original string) string {
	marked := map[string][]string{}
	for _, match := range androidMarkedPattern.FindAllStringSubmatch(original, -1) {
		marked[match[1]] = append(marked[match[1]], match[0])
	}
	if len(marked) == 0 {
		return value
	}
	return androidPartPattern.ReplaceAllStringFunc(value, func(part string) string {
		elements := marked[part]
		if len(elements) == 0 || part == "%%" {
			return part
		}
		marked[part] = elements[1:]
		return elements[0]
	})
}
