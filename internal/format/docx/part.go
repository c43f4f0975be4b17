package docx

import (
	"regexp"
	"strings"

	"github.com/orisano/gosax"

	"github.com/targum-mt/targum/internal/format/inline"
	"github.com/targum-mt/targum/internal/format/lines"
	"github.com/targum-mt/targum/internal/format/xmlscan"
)

// A Paragraph is a w:p element. Those of its text boxes are translated and written with it.
type Paragraph struct {
	Line       int
	lines.Span // of its content, after its properties

	part   *part
	tokens []token
	style  string       // the properties of the text that is in no code
	boxed  []*Paragraph // in its text boxes

	translation []token // nil while it is as it was
}

// A part is the text of a Part, and the state of its reading.
type part struct {
	content string
	prefix  string // of WordprocessingML's names, with its colon
	x       *xmlscan.Scanner
}

// An element is a node of a paragraph's tree.
type element struct {
	lines.Span
	name     string     // without its prefix; "" if it is not WordprocessingML
	inner    lines.Span // between its tags
	value    string     // its text, or the attribute that says most about it
	children []*element
	boxed    []*Paragraph // the outermost paragraphs in it
}

// valueAttributes names the attribute that is an element's value.
var valueAttributes = map[string]string{
	"fldChar": "fldCharType", "fldSimple": "instr", "pStyle": "val", "rStyle": "val", "rFonts": "ascii",
}

// Paragraphs returns the outermost paragraphs of a part, whose text is content.
func Paragraphs(text lines.Text, content string) ([]*Paragraph, error) {
	p := &part{content: content, x: xmlscan.New(text)}
	var paragraphs []*Paragraph
	roots := 0
	for range p.x.Children {
		roots++
		p.prefix = strings.TrimSuffix(string(p.x.QualifiedName()), string(p.x.Name()))
		for p.x.Within(1) {
			if p.x.Event == gosax.EventStart && p.name() == "p" {
				paragraphs = append(paragraphs, p.element().boxed...)
			}
		}
	}
	if roots != 1 {
		p.x.Fail("not well-formed XML: it must have one root element")
	}
	return paragraphs, p.x.Err
}

func (p *part) name() string {
	name, ok := strings.CutPrefix(string(p.x.QualifiedName()), p.prefix)
	if !ok {
		return ""
	}
	return name
}

// element reads the element whose start tag is current.
func (p *part) element() *element {
	x, line := p.x, p.x.Line
	e := &element{Span: x.Span, name: p.name(), inner: lines.Span{From: x.To}}
	if attribute := valueAttributes[e.name]; attribute != "" {
		e.value = x.Attribute(p.prefix + attribute)
	} else if isRangeMark(e.name) {
		e.value = x.Attribute(p.prefix + "id")
	}
	var text strings.Builder
	for depth := x.Depth(); x.Within(depth); {
		if x.Event != gosax.EventStart {
			text.WriteString(x.Characters())
			continue
		}
		child := p.element()
		e.children = append(e.children, child)
		e.boxed = append(e.boxed, child.boxed...)
	}
	if x.Err != nil {
		return &element{}
	}
	e.inner.To, e.To = x.From, x.To
	if e.name == "t" || e.name == "instrText" {
		e.value = text.String()
	}
	if e.name == "p" {
		e.boxed, e.children = []*Paragraph{p.paragraph(e, line)}, nil
	}
	return e
}

// child returns the first child of a name, or else an empty element.
func (e *element) child(name string) *element {
	for _, c := range e.children {
		if c.name == name {
			return c
		}
	}
	return &element{}
}

// codeStyle matches the styles that Word and pandoc give to computer code.
var codeStyle = regexp.MustCompile(`^(?:SourceCode|VerbatimChar|Code|HTML(?:Code|Preformatted|Keyboard|Typewriter))$`)

func (p *part) paragraph(e *element, line int) *Paragraph {
	paragraph := &Paragraph{Line: line, Span: e.inner, part: p, boxed: e.boxed}
	children := e.children
	if len(children) > 0 && children[0].name == "pPr" {
		paragraph.From, children = children[0].To, children[1:]
	}
	if !codeStyle.MatchString(e.child("pPr").child("pStyle").value) {
		paragraph.tokens, paragraph.style = styled(p.tokens(children))
	}
	if !inline.HasLetters(paragraph.tokens) {
		paragraph.tokens = nil
	}
	return paragraph
}

// All returns the paragraphs with text to translate, among p and those in its text boxes.
func (p *Paragraph) All() (all []*Paragraph) {
	if p.tokens != nil {
		all = append(all, p)
	}
	for _, boxed := range p.boxed {
		all = append(all, boxed.All()...)
	}
	return all
}

// HTML returns the paragraph as a fragment to translate.
func (p *Paragraph) HTML() string { return inline.HTML(p.tokens) }
