package inline

import "github.com/targum-mt/targum/internal/format/lines"

// A Marked is a segment that <mrk mtype="seg"> marks in a longer text.
type Marked struct {
	lines.Span
	ID     string
	Tag    lines.Span // its start tag
	Pieces []Piece
}

// Segments returns the outermost marked segments.
func Segments(pieces []Piece) (marked []Marked) {
	for i := 0; i < len(pieces); i++ {
		p := pieces[i]
		if !p.segment {
			continue
		}
		m := Marked{Span: p.Span, ID: p.key, Tag: p.Span}
		if p.Role == startTag {
			last := endOf(pieces, i)
			m.Pieces, m.To = pieces[i+1:max(last, i+1)], pieces[last].To
			i = last
		}
		marked = append(marked, m)
	}
	return marked
}

// endOf finds the end tag of the element that starts at first.
func endOf(pieces []Piece, first int) int {
	depth := 0
	for i := first; i < len(pieces); i++ {
		switch pieces[i].Role {
		case startTag:
			depth++
		case endTag:
			depth--
		}
		if depth == 0 {
			return i
		}
	}
	return len(pieces) - 1
}
