package markup

import (
	"encoding/xml"
	"regexp"
	"strings"
)

const (
	cdataStart, cdataEnd = "<![CDATA[", "]]>"

	xmlName = `[\pL_:][\pL\pM\pN_.:·-]*`
)

// A tag holds no "<", so a failed match never reads past the next one.
var tagPattern = regexp.MustCompile(`^</?(` + xmlName + `)(?:\s(?:[^<>"']|"[^<"]*"|'[^<']*')*|/)?>`)

// xmlTraits has the few names that mean the same in XHTML, DITA, DocBook and JATS.
var xmlTraits = byName(map[trait]string{
	superscript: "sup superscript", subscript: "sub subscript", clings: "rp rt wbr",
})

// ParseXML cuts a document or a fragment into pieces that concatenate to it, as ParseHTML does.
// An element that holds text ends a run, unless it lies within text.
func ParseXML(document string, rules Rules) []Piece {
	s := newScanner(document, rules.named(func(name string) string { return name }))
	for offset := 0; offset < len(document); {
		offset = s.scanXML(offset)
	}
	s.closeFrom(0)
	if !rules.NoOutline {
		findOutline(document, s.nodes)
	}
	d := xmlDialect(rules.LineBreaks)
	insets := findNotes(d, document, s.nodes)
	for joint := range joints(document, s.nodes) {
		s.nodes[joint.next].parted = joint.partsXML(rules.IsWord)
	}
	return cut(d, document, s.nodes, insets)
}

// scanXML adds what starts at an offset, and returns its end.
func (s *scanner) scanXML(offset int) int {
	rest := s.document[offset:]
	// What is cut short is copied: as an object it would swallow the words moved after it.
	through := func(end string, kind nodeKind) (Span, nodeKind) {
		if i := strings.Index(rest, end); i >= 0 {
			return Span{offset, offset + i + len(end)}, kind
		}
		return Span{offset, len(s.document)}, boundaryNode
	}
	var span Span
	var kind nodeKind
	switch {
	case strings.HasPrefix(rest, "<!--"):
		span, kind = through("-->", objectNode)
	case strings.HasPrefix(rest, "<?xml"):
		span, kind = through("?>", boundaryNode)
	case strings.HasPrefix(rest, "<?"):
		span, kind = through("?>", objectNode)
	case strings.HasPrefix(rest, cdataStart):
		if span, kind = through(cdataEnd, textNode); kind == textNode {
			s.cdata(span)
			return span.End
		}
	case strings.HasPrefix(rest, "<!DOCTYPE"):
		span, kind = Span{offset, offset + doctypeLength(rest)}, boundaryNode
	default:
		if tag := tagPattern.FindStringSubmatch(rest); tag != nil {
			span = Span{offset, offset + len(tag[0])}
			s.xmlTag(tag[1], span)
			return span.End
		}
		text, _, _ := strings.Cut(rest[1:], "<") // a "<" that starts no markup is text
		span, kind = Span{offset, offset + 1 + len(text)}, textNode
	}
	s.add(span, kind, 0)
	return span.End
}

func doctypeLength(text string) int {
	decoder := xml.NewDecoder(strings.NewReader(text))
	if _, err := decoder.RawToken(); err != nil {
		return len(text)
	}
	return int(decoder.InputOffset())
}

// cdata adds a section as an inline element, so that it comes back around the translation of its text.
func (s *scanner) cdata(section Span) {
	text := Span{section.Start + len(cdataStart), section.End - len(cdataEnd)}
	s.openElement(cdataStart, Span{section.Start, text.Start}, literal|inline)
	s.add(text, textNode, literal)
	s.endTag(cdataStart, Span{text.End, section.End})
}

func (s *scanner) xmlTag(name string, span Span) {
	tag := span.of(s.document)
	if strings.HasPrefix(tag, "</") {
		s.endTag(name, span)
		return
	}
	t := s.named[name] | s.named[localName(name)] | xmlTraits[localName(name)]
	t |= optOutTraits(tag)
	if strings.HasSuffix(tag, "/>") {
		s.add(span, objectNode, t|ornament)
	} else {
		s.openElement(name, span, t)
	}
}

// optOutTraits returns untranslated if a tag's attributes ask for that.
func optOutTraits(tag string) trait {
	for _, attribute := range attributePattern.FindAllStringSubmatch(tag, -1) {
		if forbidsTranslation(localName(attribute[1]), attributeValue(attribute)) {
			return untranslated
		}
	}
	return 0
}

// localName is a name without its namespace's prefix.
func localName(name string) string { return name[strings.IndexByte(name, ':')+1:] }

// findOutline has the outermost elements that hold text end runs.
func findOutline(document string, nodes []node) {
	if holdsText(document, nodes, Span{0, len(nodes)}) {
		return
	}
	for i := 0; i < len(nodes); i++ {
		n := &nodes[i]
		if n.kind != startNode || !holdsText(document, nodes, Span{i + 1, n.last + 1}) {
			continue
		}
		if n.traits&inline == 0 {
			n.traits |= breaksRun
		}
		i = n.last
	}
}

// holdsText reports whether a range of nodes has text that lies in none of its elements.
func holdsText(document string, nodes []node, within Span) bool {
	for i := within.Start; i < within.End; i = nodes[i].last + 1 {
		if n := nodes[i]; n.kind == startNode && n.traits&literal != 0 || n.isText(document) {
			return true
		}
	}
	return false
}
