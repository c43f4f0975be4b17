package bitext

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"

	"github.com/orisano/gosax"

	"github.com/targum-mt/targum/internal/format/lines"
)

var xmlDeclaration = regexp.MustCompile(`^\s*<\?xml[^>]*\sencoding\s*=\s*["']([^"']+)`)

// An xmlScanner steps through tags and text, checks that they nest, and knows where each lies.
// It is several times as fast as encoding/xml, and leaves a tag as it was written.
type xmlScanner struct {
	file   string
	input  *allowance
	events *gosax.Reader
	err    error

	kind uint8  // one of gosax's events
	raw  []byte // valid until the next step
	span        // of raw in the text
	line int    // on which raw ends

	names []byte // of the open elements, end to end
	open  []int  // where each starts in names
	empty bool   // whether raw is a tag like <x/>, whose end is the next step

	unitLine int // where the open unit starts, or 0 outside one
}

// A span is a range of bytes in a text.
type span struct{ from, to int }

func newXMLScanner(t lines.Text) *xmlScanner {
	input := &allowance{r: t}
	return &xmlScanner{file: t.Name, input: input, events: gosax.NewReaderSize(input, 64<<10), line: 1}
}

const (
	maxDepth    = 10_000
	maxEmbedded = 256 << 20 // XLIFF may hold the whole of the original document
	replacement = "\ufffd"
)

// limit is the most bytes that the open unit, or else the next step, may take.
func (x *xmlScanner) limit() int {
	if name := string(x.name()); x.unitLine == 0 && (name == "internal-file" || name == "skeleton") {
		return maxEmbedded
	}
	return maxEntry
}

// startUnit has all steps until endUnit share one limit, since their text is kept.
func (x *xmlScanner) startUnit() { x.unitLine, x.input.left = x.line, maxEntry }

func (x *xmlScanner) endUnit() { x.unitLine = 0 }

func (x *xmlScanner) tooLong() bool {
	what := "a tag, comment or text"
	if x.unitLine > 0 {
		what, x.line = "a unit", x.unitLine
	}
	return x.fail(overLimit(what, x.limit()) + "; something in it may not be closed")
}

func (x *xmlScanner) fail(cause string) bool {
	if x.err == nil {
		x.err = lineError(x.file, x.line, cause)
	}
	return false
}

// next takes a step. After false, err says whether the document simply ended.
func (x *xmlScanner) next() bool {
	if x.err != nil {
		return false
	}
	if x.empty {
		x.kind, x.raw, x.from, x.empty = gosax.EventEnd, nil, x.to, false
		return x.pop()
	}
	if x.unitLine == 0 {
		x.input.left = x.limit()
	}
	event, err := x.events.Event()
	if x.input.spent() {
		return x.tooLong()
	}
	x.kind, x.raw, x.span = event.Type(), event.Bytes, span{x.to, x.to + len(event.Bytes)}
	x.line += bytes.Count(x.raw, []byte("\n"))
	switch {
	case errors.Is(err, io.EOF):
		return x.fail("the file ends inside a tag")
	case err != nil:
		if placed, ok := errors.AsType[lines.Error](err); ok {
			x.err = placed
		}
		return x.fail("not well-formed XML: " + err.Error())
	case x.kind == gosax.EventEOF:
		return len(x.open) > 0 && x.fail(fmt.Sprintf("the file ends inside <%s>", x.qualifiedName()))
	case x.kind == gosax.EventStart:
		name, _ := gosax.Name(x.raw)
		if bytes.IndexByte(x.raw[1:], '<') >= 0 || len(name) == 0 {
			return x.fail("a < that starts no tag; write it as &lt;")
		}
		if len(x.open) == maxDepth || len(x.names) > maxEntry {
			return x.fail("elements are nested too deeply; one may not be closed")
		}
		x.open, x.names, x.empty = append(x.open, len(x.names)), append(x.names, name...), bytes.HasSuffix(x.raw, []byte("/>"))
	case x.kind == gosax.EventEnd:
		if name, _ := gosax.Name(x.raw); len(x.open) == 0 || !bytes.Equal(name, x.qualifiedName()) {
			return x.fail(fmt.Sprintf("</%s> does not match the open tag <%s>", name, x.qualifiedName()))
		}
		return x.pop()
	}
	return true
}

func (x *xmlScanner) pop() bool {
	last := len(x.open) - 1
	x.names, x.open = x.names[:x.open[last]], x.open[:last]
	return true
}

// qualifiedName is that of the innermost open element.
func (x *xmlScanner) qualifiedName() []byte {
	if len(x.open) == 0 {
		return nil
	}
	return x.names[x.open[len(x.open)-1]:]
}

// name is qualifiedName without its prefix.
func (x *xmlScanner) name() []byte {
	name := x.qualifiedName()
	return name[bytes.IndexByte(name, ':')+1:]
}

// attribute returns a value from the start tag just read, or nothing.
func (x *xmlScanner) attribute(key string) string {
	for _, rest := gosax.Name(x.raw); len(rest) > 0; {
		a, after, err := gosax.NextAttribute(rest)
		if err != nil || len(a.Key) > 0 && len(a.Value) < 2 {
			x.fail(fmt.Sprintf("a malformed attribute in <%s>", x.qualifiedName()))
			break
		}
		if rest = after; string(a.Key) == key {
			return string(a.Value[1 : len(a.Value)-1])
		}
	}
	return ""
}

// within steps on, and is false once the element at that depth has ended.
func (x *xmlScanner) within(depth int) bool { return x.next() && len(x.open) >= depth }

// children stops at the start tag of each child of the current element.
func (x *xmlScanner) children(yield func() bool) {
	for depth := len(x.open); x.within(depth); {
		if x.kind == gosax.EventStart && len(x.open) == depth+1 && !yield() {
			return
		}
	}
}

// roots is children for the document, or for several that were joined end to end.
func (x *xmlScanner) roots(name string, read func() error) error {
	found := false
	for range x.children {
		if found = true; string(x.name()) != name {
			x.fail(fmt.Sprintf("the root element is <%s>, not <%s>", x.name(), name))
		} else if err := read(); err != nil {
			return err
		}
	}
	if !found && x.to > 0 {
		x.fail("not XML: it has no <" + name + "> element")
	}
	return x.err
}

// characters returns the current step's text, if it has any.
func (x *xmlScanner) characters() string {
	switch x.kind {
	case gosax.EventCData:
		inner := bytes.TrimSuffix(bytes.TrimPrefix(x.raw, []byte("<![CDATA[")), []byte("]]>"))
		return string(bytes.ReplaceAll(inner, []byte("\r\n"), []byte("\n")))
	case gosax.EventText:
		before := bytes.Count(x.raw, []byte(replacement))
		plain, err := gosax.Unescape(x.raw)
		if err != nil || bytes.Count(plain, []byte(replacement)) > before || bytes.IndexByte(plain, 0) >= 0 {
			x.fail("an & that starts no XML entity or valid character reference; write it as &amp;")
		}
		return string(plain)
	}
	return ""
}
