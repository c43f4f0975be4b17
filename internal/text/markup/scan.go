package markup

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
)

type nodeKind uint8

const (
	textNode nodeKind = iota
	startNode
	endNode
	objectNode   // opaque within a run
	boundaryNode // copied between runs
)

// A node is a stretch of text, a tag or a comment.
type node struct {
	Span
	last     int // the last node of the element that this one starts, or else this one
	kind     nodeKind
	traits   trait
	closed   bool // a start tag that has an end tag
	enclosed bool // lies inside an HTML element
	parted   bool // text that starts a word, though no space comes before it
}

// isText reports whether n is text other than white space.
func (n node) isText(document string) bool {
	return n.kind == textNode && trim(document, n.Span, isHTMLSpace).len() > 0
}

// A scanner finds where each element ends. Unlike html.Parse it neither moves
// nor invents anything, and takes linear time at any depth.
type scanner struct {
	document string
	named    map[string]trait // by the caller's rules
	nodes    []node
	open     []openElement
	depths   map[string][]int // where each name lies in open
	linkEnd  int              // the offset after the latest </a>
}

type openElement struct {
	name string
	node int
}

func newScanner(document string, named map[string]trait) *scanner {
	nodes := make([]node, 0, strings.Count(document, "<")+1)
	return &scanner{document: document, named: named, depths: map[string][]int{}, nodes: nodes}
}

// scanHTML returns nodes that cover the document.
func scanHTML(document string, rules Rules) []node {
	s := newScanner(document, rules.named(strings.ToLower))
	z := html.NewTokenizer(strings.NewReader(document))
	offset := 0
	for kind := z.Next(); kind != html.ErrorToken; kind = z.Next() {
		// Only Raw's length is used: the other accessors may overwrite its bytes.
		span := Span{offset, offset + len(z.Raw())}
		offset = span.End
		switch kind {
		case html.TextToken:
			s.add(span, textNode, 0)
		case html.StartTagToken, html.SelfClosingTagToken:
			s.startTag(z, span, kind == html.SelfClosingTagToken)
		case html.EndTagToken:
			name, _ := z.TagName()
			s.endTag(string(name), span)
		case html.CommentToken:
			if span.End < len(document) {
				s.add(span, objectNode, ornament)
			} else { // it may be cut short, and would swallow words moved after it
				s.add(span, boundaryNode, 0)
			}
		default:
			s.add(span, boundaryNode, 0)
		}
	}
	if offset < len(document) { // a tag cut short
		s.add(Span{offset, len(document)}, boundaryNode, 0)
	}
	s.closeFrom(0)
	s.markEnclosed()
	return s.nodes
}

func (s *scanner) add(span Span, kind nodeKind, traits trait) {
	s.nodes = append(s.nodes, node{Span: span, last: len(s.nodes), kind: kind, traits: traits})
}

func (s *scanner) startTag(z *html.Tokenizer, span Span, selfClosing bool) {
	tagName, hasAttributes := z.TagName()
	name := string(tagName)
	t := traits[name]
	if s.named[name]&inline != 0 {
		t &^= breaksRun
	}
	t |= s.named[name]
	if hasAttributes {
		t |= attributeTraits(z)
	}
	if t&endsParagraph != 0 {
		s.closeImplied(paragraphEnd)
	}
	s.closeImplied(impliedEnds[name])
	if name == "a" && span.Start == s.linkEnd {
		// Links that touch are a menu, not the halves of a word.
		s.add(Span{span.Start, span.Start}, boundaryNode, 0)
	}
	if selfClosing || t&void != 0 {
		z.NextIsNotRawText() // XHTML's <script/> has no content
		s.add(span, objectNode, t)
		return
	}
	s.openElement(name, span, t)
}

func (s *scanner) openElement(name string, span Span, t trait) {
	s.depths[name] = append(s.depths[name], len(s.open))
	s.open = append(s.open, openElement{name, len(s.nodes)})
	s.add(span, startNode, t)
}

// attributeTraits reads the attributes of the current tag.
func attributeTraits(z *html.Tokenizer) (t trait) {
	for more := true; more; {
		var key, value []byte
		key, value, more = z.TagAttr()
		if forbidsTranslation(string(key), string(value)) {
			t |= untranslated | optedOut
		}
		if labels[string(key)] != nil {
			t |= labelled
		}
	}
	return t
}

func forbidsTranslation(attribute, value string) bool {
	return attribute == "translate" && strings.EqualFold(value, "no") ||
		attribute == "class" && slices.Contains(strings.Fields(value), "notranslate")
}

func (s *scanner) endTag(name string, span Span) {
	depth := s.innermost(name)
	if depth < 0 {
		s.add(span, boundaryNode, 0)
		return
	}
	if name == "a" {
		s.linkEnd = span.End
	}
	s.closeFrom(depth + 1)
	start := &s.nodes[s.open[depth].node]
	start.closed = true
	s.add(span, endNode, start.traits)
	s.closeFrom(depth)
}

// innermost returns the depth of the last open element with one of the names, or -1.
func (s *scanner) innermost(names ...string) int {
	depth := -1
	for _, name := range names {
		if depths := s.depths[name]; len(depths) > 0 {
			depth = max(depth, depths[len(depths)-1])
		}
	}
	return depth
}

func (s *scanner) closeImplied(rule impliedEnd) {
	for {
		depth := s.innermost(rule.ends...)
		if depth < 0 || depth < s.innermost(rule.shields...) {
			return
		}
		s.closeFrom(depth)
	}
}

// closeFrom ends the open elements at depth and deeper with the latest node.
func (s *scanner) closeFrom(depth int) {
	for _, e := range s.open[depth:] {
		s.nodes[e.node].last = len(s.nodes) - 1
		depths := s.depths[e.name]
		s.depths[e.name] = depths[:len(depths)-1]
	}
	s.open = s.open[:depth]
}

// markEnclosed does not count an inline tag that is never closed, lest a stray
// <name> join all the lines after it.
func (s *scanner) markEnclosed() {
	until := -1
	for i := range s.nodes {
		n := &s.nodes[i]
		n.enclosed = i <= until
		if n.closed || n.traits&(block|void|untranslated|inline) != 0 {
			until = max(until, n.last)
		}
	}
}
