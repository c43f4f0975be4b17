package markup

import (
	"cmp"
	"regexp"
	"slices"
	"sort"
	"strings"
	"unicode/utf8"
)

// A Rendering is the translation of a run, with its markup.
type Rendering struct {
	Text   string
	Insets []int // where in Text each of the run's insets starts

	target offsetMap
	raw    string
	copies []Link // from raw to Text, for the markup that holds a placeholder
	bare   bool   // an element lost all its text
}

// Target returns a span of the translation as a span of Text.
func (r *Rendering) Target(s Span) Span { return r.target.span(s) }

var (
	unnumberedPattern = regexp.MustCompile(`%[-+#0]?\d*(?:\.\d+)?[hlz]{0,2}[a-zA-Z@]|\{(?::[^{}]*)?\}`)
	// inTagPattern is stricter, since an address has escapes such as %20s.
	inTagPattern = regexp.MustCompile(`%(?:\.\d+)?[hlz]{0,2}(?:[siu@]|[df]\b)|\{\}`)
)

// IsSound reports whether every element still has text, and every unnumbered placeholder in a tag its turn.
func (r *Rendering) IsSound() bool {
	if r.bare || len(r.copies) == 0 {
		return !r.bare
	}
	source, target := unnumberedPattern.FindAllStringIndex(r.raw, -1), unnumberedPattern.FindAllStringIndex(r.Text, -1)
	before := func(placeholders [][]int, offset int) int {
		return sort.Search(len(placeholders), func(i int) bool { return placeholders[i][0] >= offset })
	}
	return !slices.ContainsFunc(r.copies, func(l Link) bool {
		return before(source, l.Source.Start) != before(target, l.Target.Start)
	})
}

// Render puts the run's markup back on a translation of Plain, with every tag exactly once.
//
// words holds token-to-token links, many-to-many, and phrases holds phrase pairs
// that cover every token of both sides. insets holds the translation of each of the run's Insets.
// The time taken is linear as long as words move only within their sentences.
func (r *Run) Render(translation string, words, phrases []Link, insets []string) *Rendering {
	// Should the translator lose an object, it is better misplaced than gone.
	translation += strings.Repeat(Object, max(0, len(r.objects)-strings.Count(translation, Object)))
	w := writer{run: r, translation: translation, objects: r.objects, insets: insets}
	w.result = &Rendering{raw: r.raw, Insets: make([]int, len(insets))}
	w.out.Grow(len(translation))
	w.out.WriteString(r.dialect.quote)
	if len(r.elements) > 1 || len(r.elements[0].attachments) > 0 {
		w.alignment = align(r, translation, words, phrases)
		w.ranges = project(r.elements, w.alignment)
		w.content(0)
	}
	w.textUpTo(len(translation))
	w.out.WriteString(r.dialect.quote)
	w.result.Text = w.out.String()
	return w.result
}

// A writer merges a translation with the markup projected onto it.
type writer struct {
	alignment
	run         *Run
	translation string
	insets      []string
	ranges      []Span // of tokens, by element
	objects     []Span // those not yet written
	written     int    // bytes of translation
	literal     bool   // within a CDATA section
	out         strings.Builder
	result      *Rendering
}

// A placement is a child element, or else an attachment, with its span of the translation.
type placement struct {
	Span
	element    int
	attachment Span
}

// content writes an element's children and attachments, and the text before each.
func (w *writer) content(parent int) {
	var placements []placement
	for _, e := range w.run.elements[parent].children {
		placements = append(placements, placement{Span: w.textOf(e), element: e})
	}
	for _, a := range w.run.elements[parent].attachments {
		at := w.place(a, parent)
		placements = append(placements, placement{Span: Span{at, at}, attachment: a.raw})
	}
	slices.SortStableFunc(placements, func(x, y placement) int {
		return cmp.Or(cmp.Compare(x.Start, y.Start), cmp.Compare(x.End, y.End))
	})
	for _, p := range placements {
		w.textUpTo(p.Start)
		if p.element == 0 {
			w.markup(p.attachment)
		} else {
			w.element(p.element, p.Span)
		}
	}
}

func (w *writer) element(index int, text Span) {
	e := &w.run.elements[index]
	w.result.bare = w.result.bare || text.len() == 0
	w.markup(e.startTag)
	w.literal = w.run.dialect.introducer == "&" && strings.HasPrefix(e.startTag.of(w.run.raw), cdataStart)
	w.content(index)
	w.textUpTo(text.End)
	w.literal = false
	w.markup(e.endTag)
}

// markup copies a span of the source, with the translations of its insets.
func (w *writer) markup(s Span) {
	raw, insets := w.run.raw, w.run.Insets
	if strings.ContainsAny(s.of(raw), "%{") && inTagPattern.MatchString(s.of(raw)) {
		w.result.copies = append(w.result.copies, Link{s, Span{w.out.Len(), w.out.Len()}})
	}
	first := sort.Search(len(insets), func(i int) bool { return insets[i].Start >= s.Start })
	for i := first; i < len(w.insets) && insets[i].Start < s.End; i++ {
		w.out.WriteString(raw[s.Start:insets[i].Start])
		w.result.Insets[i] = w.out.Len()
		w.out.WriteString(w.insets[i])
		s.Start = insets[i].End
	}
	w.out.WriteString(s.of(raw))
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
	if e == 0 { // the run also has the white space before its first token
		return Span{0, end}
	}
	return Span{w.tokens[r.Start].Start, end}
}

func (w *writer) textUpTo(end int) {
	for i := w.written; i < end; {
		c, size := utf8.DecodeRuneInString(w.translation[i:end])
		if w.translation[i:i+size] == Object && len(w.objects) > 0 {
			w.write(w.translation[w.written:i], i)
			start := w.out.Len()
			w.markup(w.objects[0])
			w.objects = w.objects[1:]
			w.advance(start, i+size)
		} else if escaped := w.escape(c, Span{i, end}); escaped != "" {
			w.write(w.translation[w.written:i], i)
			w.write(escaped, i+size)
		}
		i += size
	}
	if w.written < end {
		w.write(w.translation[w.written:end], end)
	}
}

// escape returns what to write for c, or "" if it can stand as it is. c starts rest, which ends at the next tag.
func (w *writer) escape(c rune, rest Span) string {
	switch {
	case w.literal && strings.HasSuffix(w.translation[:rest.Start+1], cdataEnd):
		return cdataEnd + cdataStart + ">" // it would end the section, so start another
	case w.literal:
		return ""
	case c == '\'' && w.run.dialect == icuDialect && mayQuote(rest.of(w.translation)[1:]):
		return "''"
	}
	return cmp.Or(w.run.entities[c], w.run.dialect.escapes[c])
}

// write adds text in place of the translation up to end.
func (w *writer) write(text string, end int) {
	start := w.out.Len()
	w.out.WriteString(text)
	w.advance(start, end)
}

// advance records that the output from start on stands for the translation up to end.
func (w *writer) advance(start, end int) {
	w.result.target.add(end-w.written, Span{start, w.out.Len()})
	w.written = end
}
