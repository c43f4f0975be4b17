// Package xmlscan reads XML as a stream of tags and text, with the place of each and a limit on its size.
package xmlscan

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/orisano/gosax"

	"github.com/targum-mt/targum/internal/format/lines"
)

// Declaration captures the encoding that a document declares.
var Declaration = regexp.MustCompile(`^\s*<\?xml[^>]*\sencoding\s*=\s*["']([^"']+)`)

// A Scanner steps through tags and text, checks that they nest, and knows where each lies.
// It is several times as fast as encoding/xml, and leaves a tag as it was written.
type Scanner struct {
	file   string
	input  *lines.Allowance
	events *gosax.Reader
	Err    error

	Event      uint8  // one of gosax's events
	raw        []byte // valid until the next step
	lines.Span        // of raw in the text
	Line       int    // on which raw ends

	names []byte // of the open elements, end to end
	open  []int  // where each starts in names
	Empty bool   // whether raw is a tag like <x/>, whose end is the next step

	unitLine int // where the open unit starts, or 0 outside one

	entities map[string]entity
	expanded int // bytes that they have given
}

// New returns a Scanner at the start of a text.
func New(t lines.Text) *Scanner {
	entities, whole := readProlog(t)
	input := &lines.Allowance{R: whole}
	events := gosax.NewReaderSize(input, 64<<10)
	return &Scanner{file: t.Name, input: input, events: events, Line: 1, entities: entities}
}

const (
	maxDepth    = 10_000
	maxEmbedded = 256 << 20 // XLIFF may hold the whole of the original document
	replacement = "\ufffd"
)

// limit is the most bytes that the open unit, or else the next step, may take.
func (x *Scanner) limit() int {
	if name := string(x.Name()); x.unitLine == 0 && (name == "internal-file" || name == "skeleton") {
		return maxEmbedded
	}
	return lines.MaxEntry
}

// StartUnit has all steps until EndUnit share one limit, since their text is kept.
func (x *Scanner) StartUnit() { x.unitLine, x.input.Left = x.Line, lines.MaxEntry }

// EndUnit gives each step its own limit again.
func (x *Scanner) EndUnit() { x.unitLine = 0 }

func (x *Scanner) tooLong() bool {
	what := "a tag, comment or text"
	if x.unitLine > 0 {
		what, x.Line = "a unit", x.unitLine
	}
	return x.Fail(lines.OverLimit(what, x.limit()) + "; something in it may not be closed")
}

// Fail records the first fault, at the current line, and returns false.
func (x *Scanner) Fail(cause string) bool {
	if x.Err == nil {
		x.Err = lines.ErrorAt(x.file, x.Line, cause)
	}
	return false
}

// next takes a step. After false, Err says whether the document simply ended.
func (x *Scanner) next() bool {
	if x.Err != nil {
		return false
	}
	if x.Empty {
		x.Event, x.raw, x.From, x.Empty = gosax.EventEnd, nil, x.To, false
		return x.pop()
	}
	if x.unitLine == 0 {
		x.input.Left = x.limit()
	}
	event, err := x.events.Event()
	if x.input.Spent() {
		return x.tooLong()
	}
	x.Event, x.raw, x.Span = event.Type(), event.Bytes, lines.Span{From: x.To, To: x.To + len(event.Bytes)}
	x.Line += bytes.Count(x.raw, []byte("\n"))
	switch {
	case errors.Is(err, io.EOF):
		return x.Fail("the file ends inside a tag")
	case err != nil:
		if placed, ok := errors.AsType[lines.Error](err); ok {
			x.Err = placed
		}
		return x.Fail("not well-formed XML: " + err.Error())
	case x.Event == gosax.EventEOF:
		return len(x.open) > 0 && x.Fail(fmt.Sprintf("the file ends inside <%s>", x.QualifiedName()))
	case x.Event == gosax.EventStart:
		name, _ := gosax.Name(x.raw)
		if bytes.IndexByte(x.raw[1:], '<') >= 0 || len(name) == 0 {
			return x.Fail("a < that starts no tag; write it as &lt;")
		}
		if len(x.open) == maxDepth || len(x.names) > lines.MaxEntry {
			return x.Fail("elements are nested too deeply; one may not be closed")
		}
		x.open = append(x.open, len(x.names))
		x.names = append(x.names, name...)
		x.Empty = bytes.HasSuffix(x.raw, []byte("/>"))
	case x.Event == gosax.EventEnd:
		if name, _ := gosax.Name(x.raw); len(x.open) == 0 || !bytes.Equal(name, x.QualifiedName()) {
			return x.Fail(fmt.Sprintf("</%s> does not match the open tag <%s>", name, x.QualifiedName()))
		}
		return x.pop()
	}
	return true
}

func (x *Scanner) pop() bool {
	last := len(x.open) - 1
	x.names, x.open = x.names[:x.open[last]], x.open[:last]
	return true
}

// QualifiedName is that of the innermost open element.
func (x *Scanner) QualifiedName() []byte {
	if len(x.open) == 0 {
		return nil
	}
	return x.names[x.open[len(x.open)-1]:]
}

// Name is QualifiedName without its prefix.
func (x *Scanner) Name() []byte {
	name := x.QualifiedName()
	return name[bytes.IndexByte(name, ':')+1:]
}

// Attribute returns a value from the start tag just read, or nothing.
func (x *Scanner) Attribute(key string) string {
	for _, rest := gosax.Name(x.raw); len(rest) > 0; {
		a, after, err := gosax.NextAttribute(rest)
		if err != nil || len(a.Key) > 0 && len(a.Value) < 2 {
			x.Fail(fmt.Sprintf("a malformed attribute in <%s>", x.QualifiedName()))
			break
		}
		rest = after
		if string(a.Key) == key {
			return string(x.withEntities(a.Value[1 : len(a.Value)-1]))
		}
	}
	return ""
}

// Depth is the number of open elements.
func (x *Scanner) Depth() int { return len(x.open) }

// Within steps on, and is false once the element at that depth has ended.
func (x *Scanner) Within(depth int) bool { return x.next() && len(x.open) >= depth }

// Children stops at the start tag of each child of the current element.
func (x *Scanner) Children(yield func() bool) {
	for depth := len(x.open); x.Within(depth); {
		if x.Event == gosax.EventStart && len(x.open) == depth+1 && !yield() {
			return
		}
	}
}

// Roots is Children for the document, or for several that were joined end to end.
func (x *Scanner) Roots(name string, read func() error) error {
	return x.RootsAmong([]string{name}, read)
}

// RootsAmong is Roots for a format whose root has several names.
func (x *Scanner) RootsAmong(names []string, read func() error) error {
	name := strings.Join(names, "> or <")
	found := false
	for range x.Children {
		found = true
		if !slices.Contains(names, string(x.Name())) {
			x.Fail(fmt.Sprintf("the root element is <%s>, not <%s>", x.Name(), name))
		} else if err := read(); err != nil {
			return err
		}
	}
	if !found && x.To > 0 {
		x.Fail("not XML: it has no <" + name + "> element")
	}
	return x.Err
}

// Characters returns the current step's text, if it has any.
func (x *Scanner) Characters() string {
	switch x.Event {
	case gosax.EventCData:
		inner := bytes.TrimSuffix(bytes.TrimPrefix(x.raw, []byte("<![CDATA[")), []byte("]]>"))
		return string(bytes.ReplaceAll(inner, []byte("\r\n"), []byte("\n")))
	case gosax.EventText:
		text := x.withEntities(x.raw)
		before := bytes.Count(text, []byte(replacement))
		plain, err := gosax.Unescape(text)
		if err != nil || bytes.Count(plain, []byte(replacement)) > before || bytes.IndexByte(plain, 0) >= 0 {
			x.Fail("an & that starts no XML entity or valid character reference; write it as &amp;")
		}
		return string(plain)
	}
	return ""
}
