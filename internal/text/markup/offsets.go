package markup

import "sort"

// An offsetMap leads from plain text to the same text with markup. Its
// segments cover the plain text in order.
type offsetMap []segment

// A segment maps byte for byte if its sides are equally long, else as a whole.
type segment struct{ plain, marked Span }

func (s segment) verbatim() bool { return s.plain.len() == s.marked.len() }

// add maps the next length bytes of plain text to marked.
func (m *offsetMap) add(length int, marked Span) {
	if length == 0 {
		return
	}
	start := 0
	if n := len(*m); n > 0 {
		start = (*m)[n-1].plain.End
	}
	*m = append(*m, segment{Span{start, start + length}, marked})
}

// span leaves out the tags that only touch s.
func (m offsetMap) span(s Span) Span {
	if len(m) == 0 {
		return Span{}
	}
	start := m.start(s.Start)
	if s.len() <= 0 {
		return Span{start, start}
	}
	return Span{start, m.end(s.End)}
}

func (m offsetMap) start(offset int) int {
	switch s := m.holding(offset); {
	case offset >= s.plain.End:
		return s.marked.End
	case s.verbatim():
		return s.marked.Start + offset - s.plain.Start
	default:
		return s.marked.Start
	}
}

func (m offsetMap) end(offset int) int {
	s := m.holding(offset - 1)
	if s.verbatim() && offset < s.plain.End {
		return s.marked.Start + offset - s.plain.Start
	}
	return s.marked.End
}

// holding returns the segment that holds offset, or else the last.
func (m offsetMap) holding(offset int) segment {
	return m[sort.Search(len(m)-1, func(i int) bool { return m[i].plain.End > offset })]
}
