package markup

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A runBuilder takes the markup out of one run.
type runBuilder struct {
	Run
	document string
	plain    strings.Builder
	open     []int // of elements
}

// newRun returns the run that nodes make and its span of the document, or nil
// if they hold nothing to translate.
func newRun(d *dialect, document string, nodes []node) (*Run, Span) {
	content := contentOf(document, nodes)
	if content.len() == 0 {
		return nil, Span{}
	}
	raw := trim(document, Span{nodes[0].Start, nodes[len(nodes)-1].End}, isHTMLSpace)
	b := runBuilder{Run: Run{raw: raw.of(document), nodes: nodes, origin: raw.Start, dialect: d}, document: document}
	b.startElement(Span{raw.Start, raw.Start})
	for _, n := range nodes {
		// White space that only tags part from the run's edge travels with those tags.
		switch n.kind {
		case textNode:
			n.Span = Span{max(n.Start, content.Start), min(n.End, content.End)}
			if n.parted && b.plain.Len() > 0 {
				b.write(" ", Span{n.Start, n.Start})
			}
			b.text(n)
		case startNode:
			for n.End < content.Start && isHTMLSpace(rune(document[n.End])) {
				n.End++
			}
			b.startElement(n.Span)
		case endNode:
			for n.Start > content.End && isHTMLSpace(rune(document[n.Start-1])) {
				n.Start--
			}
			b.endElement(n.Span)
		default:
			if n.traits&clings != 0 {
				b.attach(n.Span)
			} else {
				b.object(n.Span)
			}
		}
	}
	b.endElement(Span{raw.End, raw.End})
	run := b.Run
	if run.Plain = b.plain.String(); !hasWord(run.Plain) {
		return nil, Span{}
	}
	return &run, raw
}

// Pinned cuts the run's piece at every tag, so that none can move. It returns nil if there is no way to.
func (r *Run) Pinned() []Piece {
	nodes := slices.Clone(r.nodes)
	cuts := false
	for i := range nodes {
		n := &nodes[i]
		if n.traits&literal != 0 {
			return nil
		}
		n.Span = Span{min(max(n.Start-r.origin, 0), len(r.raw)), min(max(n.End-r.origin, 0), len(r.raw))}
		if n.kind == startNode || n.kind == endNode || n.traits&clings != 0 {
			n.kind, cuts = boundaryNode, true
		}
	}
	if !cuts {
		return nil
	}
	return cut(r.dialect, r.raw, nodes, r.Insets)
}

// contentOf returns the span from the first character or object of nodes to the last.
func contentOf(document string, nodes []node) Span {
	isContent := func(n node) bool {
		return n.kind == objectNode || n.isText(document)
	}
	first := slices.IndexFunc(nodes, isContent)
	if first < 0 {
		return Span{}
	}
	last := len(nodes) - 1
	for !isContent(nodes[last]) {
		last--
	}
	return trim(document, Span{nodes[first].Start, nodes[last].End}, isHTMLSpace)
}

func (b *runBuilder) startElement(tag Span) {
	b.open = append(b.open, len(b.elements))
	b.elements = append(b.elements, element{
		startTag: tag.shifted(-b.origin),
		text:     Span{Start: b.plain.Len()},
		objects:  Span{Start: len(b.objects)},
	})
}

func (b *runBuilder) endElement(tag Span) {
	index := b.open[len(b.open)-1]
	b.open = b.open[:len(b.open)-1]
	e := &b.elements[index]
	e.endTag = tag.shifted(-b.origin)
	e.text = trim(b.plain.String(), Span{e.text.Start, b.plain.Len()}, unicode.IsSpace)
	e.objects.End = len(b.objects)
	e.leaves = max(e.leaves, 1)
	if len(b.open) > 0 {
		parent := &b.elements[b.open[len(b.open)-1]]
		parent.children = append(parent.children, index)
		parent.leaves += e.leaves
	}
}

func (b *runBuilder) write(plain string, raw Span) {
	b.plain.WriteString(plain)
	b.source.add(len(plain), raw.shifted(-b.origin))
}

func (b *runBuilder) object(raw Span) {
	b.objects = append(b.objects, raw.shifted(-b.origin))
	b.write(Object, raw)
}

func (b *runBuilder) attach(raw Span) {
	parent := &b.elements[b.open[len(b.open)-1]]
	a := attachment{raw: raw.shifted(-b.origin), offset: b.plain.Len()}
	if n := len(parent.children); n > 0 && b.elements[parent.children[n-1]].text.End == a.offset {
		a.sibling = parent.children[n-1]
	}
	parent.attachments = append(parent.attachments, a)
}

func (b *runBuilder) text(n node) {
	special := Object + "\t\n\f\r"
	if n.traits&literal == 0 {
		special += b.dialect.introducer
	}
	for s := n.Span; s.len() > 0; {
		rest := s.of(b.document)
		length := strings.IndexAny(rest, special)
		switch {
		case length != 0:
			if length < 0 {
				length = len(rest)
			}
			b.write(rest[:length], Span{s.Start, s.Start + length})
		case rest[:1] == b.dialect.introducer:
			var decoded string
			decoded, length = b.dialect.decodeEntity(rest)
			b.entity(decoded, Span{s.Start, s.Start + length})
		case strings.HasPrefix(rest, Object):
			length = len(Object)
			b.object(Span{s.Start, s.Start + length})
		default: // a line break or tab, and the indentation after it
			length = len(rest) - len(strings.TrimLeft(rest, htmlSpace))
			b.write(b.layout(Span{s.Start, s.Start + length}, n.enclosed), Span{s.Start, s.Start + length})
		}
		s.Start += length
	}
}

// layout returns white space as the translator should see it: a space, unless it ends a sentence.
func (b *runBuilder) layout(s Span, enclosed bool) string {
	gap, before := s.of(b.document), b.plain.String()
	joins := false
	switch b.dialect.lineBreaks {
	case ByFormat:
		joins = enclosed || strings.Count(gap, "\n") == 1 && wrapsInMarkup(before, b.document[s.End:])
	case Soft:
		joins = enclosed || wraps(before, gap)
	}
	if joins {
		return " "
	}
	return gap
}

func (b *runBuilder) entity(decoded string, raw Span) {
	r, size := utf8.DecodeRuneInString(decoded)
	switch {
	case decoded == Object || decoded == "\u00A0":
		b.object(raw)
		return
	case isHTMLSpace(r):
		decoded = " "
	case size == len(decoded) && raw.len() > 1 && !unicode.IsLetter(r):
		if b.entities == nil {
			b.entities = map[rune]string{}
		}
		// With no semicolon it could run into whatever follows it in the translation.
		terminator := b.dialect.terminator
		b.entities[r] = strings.TrimSuffix(raw.of(b.document), terminator) + terminator
	}
	b.write(decoded, raw)
}
