// Package qt parses Qt Linguist's .ts files into messages that know where their parts lie.
package qt

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/orisano/gosax"

	"github.com/targum-mt/targum/internal/format/lines"
	"github.com/targum-mt/targum/internal/format/xmlscan"
)

// Root names the root element, which tells these files from TypeScript.
const Root = "TS"

// VariantSeparator stands between the longer and the shorter wordings of a text.
const VariantSeparator = "\u009c"

// A File is what the root element says.
type File struct {
	Tag      lines.Span
	Line     int
	From, To string // languages
}

// A Message is a source text with its translation.
type Message struct {
	Line             int
	Context, Comment string // the class that it is in, and what tells it from its like there
	Source           string
	Numerus          bool
	Type             string // unfinished, vanished, obsolete or nothing
	Translation      Text
}

// Unfinished is the type of a translation that is missing or awaits review.
const Unfinished = "unfinished"

// A Text is an element that holds a text, or the plural forms of one.
type Text struct {
	lines.Span
	Tag   lines.Span
	Value string // with any length variants joined by VariantSeparator
	Forms []Text
}

// Blank reports whether it has no words.
func (t Text) Blank() bool {
	return lines.Blank(strings.ReplaceAll(t.Value, VariantSeparator, "")) &&
		!slices.ContainsFunc(t.Forms, func(form Text) bool { return !form.Blank() })
}

// Parse calls start on the root, and then use on each message in order.
func Parse(t lines.Text, start func(File) error, use func(*Message) error) error {
	x := xmlscan.New(t)
	return x.Roots(Root, func() error {
		file := File{Tag: x.Span, Line: x.Line, From: x.Attribute("sourcelanguage"), To: x.Attribute("language")}
		if err := start(file); err != nil {
			return err
		}
		context := ""
		for depth := x.Depth(); x.Within(depth); {
			if x.Event != gosax.EventStart {
				continue
			}
			switch string(x.Name()) {
			case "name":
				context = readText(x).Value
			case "message":
				m := readMessage(x, context)
				if x.Err != nil {
					return x.Err
				}
				if err := use(m); err != nil {
					return err
				}
			}
		}
		return x.Err
	})
}

func readMessage(x *xmlscan.Scanner, context string) *Message {
	x.StartUnit()
	defer x.EndUnit()
	m := &Message{Line: x.Line, Context: context, Numerus: x.Attribute("numerus") == "yes"}
	for range x.Children {
		switch string(x.Name()) {
		case "source":
			m.Source = readText(x).Value
		case "comment":
			m.Comment = readText(x).Value
		case "translation":
			m.Type = x.Attribute("type")
			m.Translation = readText(x)
		}
	}
	return m
}

func readText(x *xmlscan.Scanner) Text {
	t, parent := Text{Tag: x.Span}, string(x.Name())
	var value strings.Builder
	var variants []string
	for depth := x.Depth(); x.Within(depth); {
		switch name := string(x.Name()); {
		case x.Event != gosax.EventStart:
			value.WriteString(x.Characters())
		case name == "byte":
			value.WriteRune(readByte(x))
		case name == "numerusform" && parent == "translation":
			t.Forms = append(t.Forms, readText(x))
		case name == "lengthvariant" && parent != name:
			variants = append(variants, readText(x).Value)
		default:
			x.Fail("<" + name + "> cannot be inside <" + parent + ">; if it is text, write its < as &lt;")
		}
	}
	t.Span, t.Value = lines.Span{From: t.Tag.From, To: x.To}, value.String()
	if variants != nil {
		t.Value = strings.Join(variants, VariantSeparator)
	}
	return t
}

// readByte reads a character that XML cannot hold, as in <byte value="x1b"/>.
func readByte(x *xmlscan.Scanner) rune {
	base := 10
	digits, hex := strings.CutPrefix(x.Attribute("value"), "x")
	if hex {
		base = 16
	}
	n, err := strconv.ParseInt(digits, base, 32)
	if err != nil || !utf8.ValidRune(rune(n)) {
		x.Fail("the value of a <byte> is no character")
	}
	return rune(n)
}

// Disambiguation tells a message from others with its source, as gettext's context does.
func (m *Message) Disambiguation() string { return m.Context + "|" + m.Comment }
