package markup

import (
	"cmp"
	"slices"
	"strings"
)

// ParseText cuts plain text at its marks: those of Markdown, paired tags and bidi controls, and ICU's choices.
// It returns nil, and allocates nothing, if the text has none. What only looks like a mark stays in its run.
func ParseText(text string, rules Rules) []Piece {
	s := textScanner{text: text, dialect: plainDialect, rules: rules}
	if IsMessage(text) {
		s.dialect = icuDialect
	}
	s.scan()
	if len(s.marks) == 0 {
		return nil
	}
	return s.pieces()
}

// WithoutMarks returns what a translator would see of a line of plain text.
func WithoutMarks(line string) string {
	runs := Plains(ParseText(line, Rules{}))
	if len(runs) == 0 {
		return line
	}
	return strings.Join(runs, " ")
}

// Plains returns the text of each run.
func Plains(pieces []Piece) (plains []string) {
	for _, piece := range pieces {
		if piece.Run != nil {
			plains = append(plains, piece.Run.Plain)
		}
		for _, form := range piece.Forms {
			plains = append(plains, Plains(form.Pieces)...)
		}
	}
	return plains
}

// A textScanner finds the marks of plain text. An opener is text until its closer has come.
type textScanner struct {
	text    string
	dialect *dialect
	rules   Rules
	marks   []node // in any order
	insets  []Inset

	openers [maxOpeners]opener // the innermost last
	open    int

	depth                int     // of ICU choices around the text
	counts               bool    // one of those is a plural, so # is its number
	plurals              int     // how many of those are plurals
	counter              counter // of the innermost plural
	countStart, countEnd int     // of the text's first count, if it has one
	choices              []choice
	malformed            bool // an ICU choice was, so no more are tried
}

const maxOpeners = 16

// An opener is a mark that awaits its closer.
type opener struct {
	Span
	kind   byte   // the character that marks of its kind start with
	name   string // of a tag
	traits trait
}

// startsMark has the bytes at which scan has anything to do.
var startsMark = func() (set [256]bool) {
	for _, c := range []byte("\n\\`*_~[]<{#'" + bidiLead) {
		set[c] = true
	}
	return set
}()

func (s *textScanner) scan() {
	for at := s.linePrefix(0); at < len(s.text); {
		if startsMark[s.text[at]] {
			at = s.scanMark(at)
		} else {
			at++
		}
	}
	s.dropOpeners(0)
}

// scanMark reads what may be a mark, and returns where to go on.
func (s *textScanner) scanMark(at int) int {
	switch c := s.text[at]; {
	case c == '\n':
		return s.linePrefix(at + 1)
	case c == '\\' && strings.ContainsRune("*_~[]`", firstRune(s.text[at+1:])):
		return at + 2
	case c == '`':
		return at + codeLength(s.text[at:])
	case c == '*' || c == '_' || c == '~':
		return s.emphasis(at)
	case c == '[':
		return s.openBracket(at)
	case c == ']':
		return s.closeBracket(at)
	case c == '<':
		return s.tag(at)
	case c == '{':
		return s.brace(at)
	case c == '#' && s.counts:
		s.add(Span{at, at + 1}, objectNode, 0)
		s.noteCount(Span{at, at + 1})
	case c == '\'' && s.dialect == icuDialect:
		_, length := decodeApostrophe(s.text[at:])
		return at + length
	case c == bidiLead[0]:
		s.bidiControl(at)
	}
	return at + 1
}

func (s *textScanner) add(span Span, kind nodeKind, traits trait) {
	s.marks = append(s.marks, node{Span: span, kind: kind, traits: traits, closed: true})
}

// push forgets the outermost opener if there are too many.
func (s *textScanner) push(o opener) {
	if s.open == maxOpeners {
		s.abandon(s.openers[0])
		s.open = copy(s.openers[:], s.openers[1:])
	}
	s.openers[s.open] = o
	s.open++
}

// innermost returns the index of the last opener of a kind and name, or -1.
func (s *textScanner) innermost(kind byte, name string) int {
	for i := s.open - 1; i >= 0; i-- {
		if s.openers[i].kind == kind && strings.EqualFold(s.openers[i].name, name) {
			return i
		}
	}
	return -1
}

// pair makes an element of an opener and its closer. The openers between them can no longer be closed.
func (s *textScanner) pair(index int, closer Span) {
	s.dropOpeners(index + 1)
	s.open = index
	o := s.openers[index]
	s.add(o.Span, startNode, o.traits)
	s.add(closer, endNode, o.traits)
}

func (s *textScanner) dropOpeners(from int) {
	for i := from; i < s.open; i++ {
		s.abandon(s.openers[i])
	}
	s.open = from
}

// abandon leaves an opener in the text, unless it is a bidi control, which the tokeniser would lose.
func (s *textScanner) abandon(o opener) {
	if o.kind == bidiLead[0] {
		s.add(o.Span, objectNode, clings)
	}
}

// pieces cuts the text at the marks that were found.
func (s *textScanner) pieces() []Piece {
	slices.SortFunc(s.marks, func(x, y node) int { return cmp.Compare(x.Start, y.Start) })
	var nodes []node
	var open []int
	done := 0
	add := func(n node) {
		n.last = len(nodes)
		nodes, done = append(nodes, n), n.End
	}
	for _, mark := range s.marks {
		if done < mark.Start {
			add(node{Span: Span{done, mark.Start}})
		}
		switch mark.kind {
		case startNode:
			open = append(open, len(nodes))
		case endNode:
			nodes[open[len(open)-1]].last = len(nodes)
			open = open[:len(open)-1]
		}
		add(mark)
	}
	if done < len(s.text) {
		add(node{Span: Span{done, len(s.text)}})
	}
	return cutInline(s.dialect, s.text, nodes, s.insets, s.rules)
}
