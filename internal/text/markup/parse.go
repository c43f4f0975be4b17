package markup

import (
	"strings"
	"unicode"
)

// maxDepth bounds the nesting within a run, and with it the work per token.
const maxDepth = 64

const htmlSpace = " \t\n\f\r"

// ParseHTML cuts a document into pieces that concatenate to it. Any input is
// accepted: what cannot be understood is copied. So are the ignored elements.
func ParseHTML(document string, rules Rules) []Piece {
	return cut(dialect{decodeHTMLEntity, rules.LineBreaks}, document, scanHTML(document, rules))
}

// A dialect says how to read the text between tags.
type dialect struct {
	// decodeEntity decodes the entity, or else the bare ampersand, that text starts with.
	decodeEntity func(text string) (decoded string, length int)
	lineBreaks   LineBreaks
}

// cut makes pieces of the nodes that cover a document.
func cut(d dialect, document string, nodes []node) []Piece {
	var pieces []Piece
	copied := 0
	copyUpTo := func(end int) {
		if copied < end {
			pieces = append(pieces, Piece{Raw: document[copied:end]})
		}
	}
	nodes = classify(document, nodes)
	for len(nodes) > 0 {
		length := runLength(nodes)
		if run, raw := newRun(d, document, nodes[:length]); run != nil {
			copyUpTo(raw.Start)
			pieces = append(pieces, Piece{raw.of(document), run})
			copied = raw.End
		}
		nodes = nodes[max(length, 1):]
	}
	copyUpTo(len(document))
	return pieces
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

// classify rewrites nodes in place. Opaque elements shrink to one node, and
// every tag that is left either has its partner in the same run or is a boundary.
func classify(document string, nodes []node) []node {
	out := nodes[:0]
	var open []int // the start tags in out that await their end tags
	lastText := -1 // in out, white space aside
	for i := 0; i < len(nodes); i++ {
		n := nodes[i]
		if n.kind == startNode && n.traits&untranslated != 0 {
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
			n.kind = boundaryNode
			for _, start := range open {
				out[start].kind = boundaryNode
			}
			open = open[:0]
		case n.kind == startNode:
			open = append(open, len(out))
		case n.kind == endNode:
			start := open[len(open)-1]
			open = open[:len(open)-1]
			if lastText < start {
				n.kind, n.Start = objectNode, out[start].Start
				out = out[:start]
			}
		case n.isText(document):
			lastText = len(out)
		}
		out = append(out, n)
	}
	return out
}

// trim returns s less the characters at its edges that satisfy drop.
func trim(text string, s Span, drop func(rune) bool) Span {
	s.Start = s.End - len(strings.TrimLeftFunc(s.of(text), drop))
	s.End = s.Start + len(strings.TrimRightFunc(s.of(text), drop))
	return s
}

func isHTMLSpace(r rune) bool { return r <= ' ' && strings.ContainsRune(htmlSpace, r) }

func hasWord(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}
