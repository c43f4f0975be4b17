package markup

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"
)

// Render returns a translation of Plain as markup, with every tag of the run
// exactly once, and a function that maps a span of translation to one of html.
//
// words holds token-to-token links, many-to-many, and phrases holds phrase pairs
// that cover every token of both sides. The time taken is linear as long as
// words move only within their sentences.
func (r *Run) Render(translation string, words, phrases []Link) (html string, target func(Span) Span) {
	// Should the translator lose an object, it is better misplaced than gone.
	translation += strings.Repeat(Object, max(0, len(r.objects)-strings.Count(translation, Object)))
	w := writer{run: r, translation: translation, objects: r.objects}
	w.html.Grow(len(translation))
	if len(r.elements) > 1 {
		a := align(r.Plain, translation, words, phrases)
		w.tokens, w.ranges = a.tokens, project(r.elements, a)
		w.children(0)
	}
	w.textUpTo(len(translation))
	return w.html.String(), w.target.span
}

// A writer merges a translation with the markup projected onto it.
type writer struct {
	run         *Run
	translation string
	tokens      []token
	ranges      []Span   // of tokens, by element
	objects     []string // those not yet written
	written     int      // bytes of translation
	literal     bool     // within a CDATA section
	html        strings.Builder
	target      offsetMap
}

func (w *writer) children(parent int) {
	children := slices.Clone(w.run.elements[parent].children)
	slices.SortStableFunc(children, func(x, y int) int {
		return cmp.Or(cmp.Compare(w.ranges[x].Start, w.ranges[y].Start), cmp.Compare(w.ranges[x].End, w.ranges[y].End))
	})
	for _, e := range children {
		text := w.textOf(e)
		w.textUpTo(text.Start)
		w.html.WriteString(w.run.elements[e].startTag)
		w.literal = strings.HasPrefix(w.run.elements[e].startTag, cdataStart)
		w.children(e)
		w.textUpTo(text.End)
		w.literal = false
		w.html.WriteString(w.run.elements[e].endTag)
	}
}

// textOf returns e's span of the translation. An empty one clings to the token before it.
func (w *writer) textOf(e int) Span {
	r := w.ranges[e]
	if r.End == 0 {
		return Span{}
	}
	end := w.tokens[r.End-1].End
	if r.len() == 0 {
		return Span{end, end}
	}
	return Span{w.tokens[r.Start].Start, end}
}

func (w *writer) textUpTo(end int) {
	for i := w.written; i < end; {
		c, size := utf8.DecodeRuneInString(w.translation[i:end])
		replacement := w.escape(c, i)
		if w.translation[i:i+size] == Object && len(w.objects) > 0 {
			replacement, w.objects = w.objects[0], w.objects[1:]
		}
		if replacement != "" {
			w.write(w.translation[w.written:i], i)
			w.write(replacement, i+size)
		}
		i += size
	}
	if w.written < end {
		w.write(w.translation[w.written:end], end)
	}
}

// escape returns what to write for c, at an offset of the translation, or "" if c can stand as it is.
func (w *writer) escape(c rune, offset int) string {
	if !w.literal {
		return w.run.escape(c)
	}
	if strings.HasSuffix(w.translation[:offset+1], cdataEnd) { // it would end the section, so start another
		return cdataEnd + cdataStart + ">"
	}
	return ""
}

// write adds html in place of the translation up to end.
func (w *writer) write(html string, end int) {
	w.target.add(end-w.written, Span{w.html.Len(), w.html.Len() + len(html)})
	w.html.WriteString(html)
	w.written = end
}
