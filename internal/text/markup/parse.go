package markup

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

// maxDepth bounds the nesting within a run, and with it the work per token.
const maxDepth = 64

const htmlSpace = " \t\n\f\r"

// ParseHTML cuts a document into pieces that concatenate to it. Any input is
// accepted: what cannot be understood is copied. So are the ignored elements.
func ParseHTML(document string, rules Rules) []Piece {
	d := htmlDialect(rules.LineBreaks)
	nodes := scanHTML(document, rules)
	insets := findLabels(document, nodes)
	return cutInline(d, document, nodes, insets, rules)
}

// cutInline is cut for markup whose inline elements may lie within words.
func cutInline(d *dialect, document string, nodes []node, insets []Inset, rules Rules) []Piece {
	insets = append(insets, findNotes(d, document, nodes)...)
	slices.SortFunc(insets, func(x, y Inset) int { return cmp.Compare(x.Start, y.Start) })
	for joint := range joints(document, nodes) {
		if joint.partsHTML(rules.IsWord) {
			nodes[joint.middle].traits |= startsRun
		}
	}
	return cut(d, document, nodes, insets)
}

// cut makes pieces of the nodes that cover a document. The insets are in order, and lie in no run's text.
func cut(d *dialect, document string, nodes []node, insets []Inset) []Piece {
	c := cutter{document: document, insets: insets}
	nodes = classify(document, nodes)
	attachOrnaments(document, nodes)
	for len(nodes) > 0 {
		length := runLength(nodes)
		if run, raw := newRun(d, document, nodes[:length]); run != nil {
			c.addRun(run, raw)
		}
		nodes = nodes[max(length, 1):]
	}
	c.addUpTo(len(document))
	return c.pieces
}

// A cutter collects the pieces of a document.
type cutter struct {
	document string
	insets   []Inset // those still to come
	pieces   []Piece
	done     int
}

func (c *cutter) addRun(run *Run, raw Span) {
	c.addUpTo(raw.Start)
	for _, inset := range c.takeInsets(raw.End) {
		inset.Span = inset.shifted(-raw.Start)
		run.Insets = append(run.Insets, inset)
	}
	c.pieces = append(c.pieces, Piece{Raw: run.raw, Run: run})
	c.done = raw.End
}

// addUpTo adds what lies between runs, where an inset's pieces are the document's own.
func (c *cutter) addUpTo(end int) {
	for _, inset := range c.takeInsets(end) {
		c.copyUpTo(inset.Start)
		c.pieces = append(c.pieces, inset.Pieces...)
		c.done = inset.End
	}
	c.copyUpTo(end)
}

func (c *cutter) copyUpTo(end int) {
	if c.done < end {
		c.pieces = append(c.pieces, Piece{Raw: c.document[c.done:end]})
	}
	c.done = end
}

func (c *cutter) takeInsets(end int) []Inset {
	n := 0
	for n < len(c.insets) && c.insets[n].Start < end {
		n++
	}
	taken := c.insets[:n]
	c.insets = c.insets[n:]
	return taken
}

// appendInset adds a span of the document that has no tags, if it has words.
func appendInset(insets []Inset, d *dialect, document string, s Span) []Inset {
	text := s.of(document)
	if !strings.ContainsFunc(text, unicode.IsLetter) {
		return insets
	}
	whole := node{Span: Span{0, len(text)}}
	return append(insets, Inset{s, cut(d, text, []node{whole}, nil)})
}

// runLength counts the nodes before the next boundary.
func runLength(nodes []node) int {
	for i, n := range nodes {
		if n.kind == boundaryNode {
			return i
		}
	}
	return len(nodes)
}

// classify shrinks each opaque element to one node. Every tag that is left
// either has its partner in the same run or is a boundary.
func classify(document string, nodes []node) []node {
	out := make([]node, 0, len(nodes))
	var open []int // the start tags in out that await their end tags
	lastText := -1 // in out, white space aside
	addBoundary := func(s Span) {
		for _, start := range open {
			out[start].kind = boundaryNode
		}
		open = open[:0]
		out = append(out, node{Span: s, kind: boundaryNode})
	}
	for i := 0; i < len(nodes); i++ {
		n := nodes[i]
		if n.traits&startsRun != 0 {
			addBoundary(Span{n.Start, n.Start})
		}
		if n.kind == startNode && n.traits&(untranslated|clings) != 0 {
			i = n.last
			n.kind, n.End = objectNode, nodes[i].End
			if !n.closed {
				n.kind = boundaryNode
			}
		}
		switch {
		case n.kind == boundaryNode,
			n.traits&breaksRun != 0,
			n.kind == startNode && (!n.closed || len(open) == maxDepth),
			n.kind == endNode && len(open) == 0:
			addBoundary(n.Span)
			continue
		case n.kind == startNode:
			open = append(open, len(out))
		case n.kind == endNode:
			start := open[len(open)-1]
			open = open[:len(open)-1]
			if lastText < start {
				n = emptyElement(out[start:], n)
				out = out[:start]
			}
		case n.isText(document):
			lastText = len(out)
		}
		out = append(out, n)
	}
	return out
}

// emptyElement makes one object of an element without text, from its start tag and content, and its end tag.
func emptyElement(nodes []node, end node) node {
	object := node{Span: Span{nodes[0].Start, end.End}, kind: objectNode, traits: ornament}
	if slices.ContainsFunc(nodes, func(n node) bool { return n.kind == objectNode && n.traits&ornament == 0 }) {
		object.traits = 0
	}
	return object
}

// trim returns s less the characters at its edges that satisfy drop.
func trim(text string, s Span, drop func(rune) bool) Span {
	s.Start = s.End - len(strings.TrimLeftFunc(s.of(text), drop))
	s.End = s.Start + len(strings.TrimRightFunc(s.of(text), drop))
	return s
}

func isHTMLSpace(r rune) bool { return r <= ' ' && strings.ContainsRune(htmlSpace, r) }
