package markup

import (
	"strings"
	"unicode"
)

// place returns the offset in the translation at which an attachment of an element belongs.
func (w *writer) place(a attachment, parent int) int {
	source, target := w.run.elements[parent].text, w.textOf(parent)
	switch {
	case a.offset <= source.Start:
		return target.Start
	case a.sibling != 0:
		return w.textOf(a.sibling).End
	case a.offset >= source.End && (parent != 0 || !isAlphanumeric(lastRune(w.run.Plain))):
		return target.End
	}
	before := strings.TrimRightFunc(w.run.Plain[:a.offset], unicode.IsSpace)
	at := w.after(before)
	if len(before) < a.offset && strings.HasPrefix(w.translation[at:], " ") {
		at++
	}
	return min(max(at, target.Start), target.End)
}

// after returns the end of the translation of the last word or mark of before, which is a prefix of Plain.
func (w *writer) after(before string) int {
	last := lastRune(before)
	edges := w.edgesFrom(Span{len(before) - 1, len(before)})
	if edges.len() == 0 { // the word was dropped, so take the one before it
		edges.Start = max(0, edges.Start-1)
	}
	linked, alike := -1, -1
	for _, e := range w.edges[edges.Start:edges.End] {
		for t := e.tokens.Start; t < e.tokens.End; t++ {
			linked = max(linked, t)
			if w.tokens[t].isWord == isAlphanumeric(last) {
				alike = max(alike, t)
			}
		}
	}
	if alike >= 0 {
		linked = alike
	}
	if linked < 0 {
		return 0
	}
	if isStop(last) { // its link may be to the last word, or to a ¿
		for _, t := range w.tokens[linked:min(len(w.tokens), linked+reach)] {
			if isStop(lastRune(t.of(w.translation))) {
				return t.End
			}
		}
	}
	return w.tokens[linked].End
}
