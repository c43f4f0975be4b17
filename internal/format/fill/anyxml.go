package fill

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/orisano/gosax"

	"github.com/targum-mt/targum/internal/format/lines"
	"github.com/targum-mt/targum/internal/format/xmlscan"
	"github.com/targum-mt/targum/internal/text/langtag"
)

func init() {
	register(format{
		name:        "xml",
		extensions:  []string{".xml", ".dita", ".ditamap"},
		declaration: xmlscan.Declaration,
		segments:    anyXMLSegments,
	})
}

// An xmlScope is what an element inherits.
type xmlScope struct {
	optedOut   bool // by translate="no"
	foreign    bool // its xml:lang is neither the source nor the root's
	keepsSpace bool
}

// An xmlNode is an element of XML whose names mean nothing to us.
type xmlNode struct {
	xmlScope
	tag, content lines.Span
	end, line    int
	holdsText    bool         // that lies in none of its children
	layout       []lines.Span // the line breaks and wide gaps in that text, if it keeps its space
	children     []*xmlNode
}

// An xmlWalk finds the outermost elements that hold text. What lies within them is the translator's to carry over.
type xmlWalk struct {
	*document
	rootLanguage string
	segments     []segment
	stating      []*xmlNode // those outside the segments whose xml:lang is to be changed
	changed      bool
}

func anyXMLSegments(d *document) ([]segment, error) {
	d.keepsLines = true
	w := xmlWalk{document: d}
	whole := &xmlNode{content: lines.Span{To: len(d.content)}, line: 1}
	x := xmlscan.New(d.text())
	w.read(x, whole)
	if x.Err != nil {
		return nil, x.Err
	}
	w.visit(whole)
	return w.segments, nil
}

// read reads the content of the element that has just started.
func (w *xmlWalk) read(x *xmlscan.Scanner, e *xmlNode) {
	for depth := x.Depth(); x.Within(depth); {
		switch x.Event {
		case gosax.EventStart:
			child := &xmlNode{xmlScope: w.scope(x, e.xmlScope), tag: x.Span, line: x.Line}
			w.read(x, child)
			child.content, child.end = lines.Span{From: child.tag.To, To: x.From}, x.To
			e.children = append(e.children, child)
		case gosax.EventCData:
			e.holdsText = true
		case gosax.EventText:
			e.holdsText = e.holdsText || !lines.Blank(w.at(x.Span))
			if e.keepsSpace {
				e.addLayout(w.at(x.Span), x.From)
			}
		}
	}
}

var layoutPattern = regexp.MustCompile(`\s{2,}|[\t\n]`)

func (e *xmlNode) addLayout(text string, from int) {
	for _, at := range layoutPattern.FindAllStringIndex(text, -1) {
		e.layout = append(e.layout, lines.Span{From: from + at[0], To: from + at[1]})
	}
}

// translateMark is the value of a start tag's translate attribute, in any namespace.
func translateMark(tag string) string {
	if !strings.Contains(tag, "translate") {
		return ""
	}
	for _, attribute := range attributePattern.FindAllStringSubmatch(tag, -1) {
		if name := attribute[1]; name == "translate" || strings.HasSuffix(name, ":translate") {
			return strings.Trim(attribute[2], `"'`)
		}
	}
	return ""
}

// scope applies the attributes of a start tag to what it inherits.
func (w *xmlWalk) scope(x *xmlscan.Scanner, s xmlScope) xmlScope {
	if translate := translateMark(w.at(x.Span)); translate != "" {
		s.optedOut = strings.EqualFold(translate, "no")
	}
	if slices.Contains(strings.Fields(x.Attribute("class")), "notranslate") {
		s.optedOut = true
	}
	if space := x.Attribute("xml:space"); space != "" {
		s.keepsSpace = space == "preserve"
	}
	code := x.Attribute("xml:lang")
	if x.Depth() == 1 {
		w.rootLanguage = code
	}
	if code != "" {
		s.foreign = code != w.rootLanguage && langtag.Compare(w.options.Source, code) == langtag.Unrelated
	}
	return s
}

func (w *xmlWalk) visit(e *xmlNode) {
	translated := !e.optedOut && !e.foreign
	if _, states := findAttribute(w.at(e.tag), "xml:lang"); states && translated {
		w.stating = append(w.stating, e)
	}
	if !translated || !e.holdsText {
		for _, child := range e.children {
			w.visit(child)
		}
		return
	}
	gaps := e.appendGaps(nil)
	slices.SortFunc(gaps, func(a, b lines.Span) int { return a.From - b.From })
	from := e.content.From
	for _, gap := range gaps {
		w.add(e.line, lines.Span{From: from, To: gap.From})
		from = gap.To
	}
	w.add(e.line, lines.Span{From: from, To: e.content.To})
}

// appendGaps adds what the translator must not see: white space that is kept, and elements in other languages.
func (e *xmlNode) appendGaps(gaps []lines.Span) []lines.Span {
	gaps = append(gaps, e.layout...)
	for _, child := range e.children {
		if child.foreign {
			gaps = append(gaps, lines.Span{From: child.tag.From, To: child.end})
		} else if !child.optedOut {
			gaps = child.appendGaps(gaps)
		}
	}
	return gaps
}

func (w *xmlWalk) add(line int, at lines.Span) {
	if lines.Blank(w.at(at)) {
		return
	}
	splice := func(translations []string) error {
		return cmp.Or(w.restate(), w.replaceXML(line, at, translations[0]))
	}
	w.segments = append(w.segments, segment{texts: []string{w.at(at)}, html: true, xml: true, splice: splice})
}

// restate changes the encoding and the languages that the document states, before its first translation goes in.
func (w *xmlWalk) restate() (err error) {
	if w.changed {
		return nil
	}
	w.changed = true
	if !w.charset.IsUTF8() {
		w.convertToUTF8()
		at := lines.Span{To: len(xmlscan.Declaration.FindString(w.content))}
		err = w.replaceXML(1, at, withUTF8Declaration(w.at(at)))
	}
	for _, e := range w.stating {
		tag := withAttribute(w.at(e.tag), "xml:lang", languageAttribute(w.options.Target))
		err = cmp.Or(err, w.replaceXML(e.line, e.tag, tag))
	}
	return err
}

// withUTF8Declaration corrects the encoding that XML declares, if it does.
func withUTF8Declaration(text string) string {
	at := xmlscan.Declaration.FindStringSubmatchIndex(text)
	if at == nil {
		return text
	}
	return text[:at[2]] + "UTF-8" + text[at[3]:]
}
