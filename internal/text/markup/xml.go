package markup

import (
	"encoding/xml"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	cdataStart, cdataEnd = "<![CDATA[", "]]>"

	xmlName = `[\pL_:][\pL\pM\pN_.:·-]*`
)

// A tag holds no "<", so a failed match never reads past the next one.
var tagPattern = regexp.MustCompile(`^</?(` + xmlName + `)(?:\s(?:[^<>"']|"[^<"]*"|'[^<']*')*|/)?>`)

// ParseXML cuts a document or a fragment into pieces that concatenate to it, as ParseHTML does.
// No name means anything of itself: an element that holds text ends a run, unless it lies within text.
func ParseXML(document string, rules Rules) []Piece {
	s := newScanner(document, rules.named(func(name string) string { return name }))
	for offset := 0; offset < len(document); {
		offset = s.scanXML(offset)
	}
	s.closeFrom(0)
	if !rules.NoOutline {
		findOutline(document, s.nodes)
	}
	partWords(document, s.nodes)
	return cut(dialect{decodeXMLEntity, rules.LineBreaks}, document, s.nodes)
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
	t := s.named[name] | s.named[localName(name)]
	for _, attribute := range attributePattern.FindAllStringSubmatch(tag, -1) {
		if forbidsTranslation(localName(attribute[1]), attributeValue(attribute)) {
			t |= untranslated
		}
	}
	if strings.HasSuffix(tag, "/>") {
		s.add(span, objectNode, t)
	} else {
		s.openElement(name, span, t)
	}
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

// partWords marks where only tags part two words, as in <a>one</a><a>two</a> or one<a>Two</a>.
func partWords(document string, nodes []node) {
	for i := range nodes {
		if nodes[i].kind != textNode {
			continue
		}
		next := i + 1
		for next < len(nodes) && nodes[next].isPlainTag() {
			next++
		}
		if next == i+1 || next == len(nodes) || nodes[next].kind != textNode {
			continue
		}
		before, _ := utf8.DecodeLastRuneInString(nodes[i].of(document))
		after, _ := utf8.DecodeRuneInString(nodes[next].of(document))
		siblings := nodes[i+1].kind == endNode && nodes[next-1].kind == startNode
		ended := unicode.IsLower(before) || strings.ContainsRune(stops, before)
		nodes[next].parted = siblings && !unicode.IsSpace(before) && unicode.IsLetter(after) ||
			ended && unicode.IsUpper(after)
	}
}

func (n node) isPlainTag() bool {
	return (n.kind == startNode || n.kind == endNode) && n.traits&(untranslated|literal) == 0
}
