package inline

import (
	"slices"
	"strings"

	"github.com/targum-mt/targum/internal/format/lines"
)

// A Template is a segment that is ready for translation as HTML, with what it takes to obey its marks afterwards.
type Template struct {
	Texts []string // to be translated
	parts []part
}

// A part is a stretch of a segment that is translated by itself, or is copied.
type part struct {
	copied string
	codes  *Builder // nil if it is copied
	// rigid says that its codes must keep their order. If its translation moves them,
	// the runs of text between them are used instead, each translated alone.
	rigid bool
}

// NewTemplate divides some pieces of a document, to which a Protection has been applied.
func NewTemplate(pieces []Piece, document string) *Template {
	t := new(Template)
	closedBy, start := partners(pieces), 0
	nextFree := 0 // the first piece from i on that is not frozen
	for i := 0; i < len(pieces); i++ {
		for nextFree < len(pieces) && (nextFree < i || pieces[nextFree].frozen) {
			nextFree++
		}
		switch last, paired := closedBy[i]; {
		case !pieces[i].frozen:
		case paired && pieces[i].protected && last < nextFree: // it can move within its sentence as one code
			i = last
		default:
			t.add(pieces[start:i], document)
			t.copy(pieces[i:i+1], document)
			start = i + 1
		}
	}
	t.add(pieces[start:], document)
	return t
}

func (t *Template) copy(pieces []Piece, document string) {
	for _, p := range pieces {
		t.parts = append(t.parts, part{copied: p.Of(document)})
	}
}

func (t *Template) add(pieces []Piece, document string) {
	if !Translatable(pieces) {
		t.copy(pieces, document)
		return
	}
	p := part{codes: Build(pieces, document), rigid: isRigid(pieces)}
	t.parts = append(t.parts, p)
	t.Texts = append(t.Texts, p.codes.HTML())
	if p.rigid {
		t.Texts = append(t.Texts, slices.DeleteFunc(codeTag.Split(p.codes.HTML(), -1), lines.Blank)...)
	}
}

// isRigid finds codes that may not be reordered, and those that HTML cannot keep nested or in order.
func isRigid(pieces []Piece) bool {
	paired := map[int]bool{}
	for first, last := range partners(pieces) {
		paired[first], paired[last] = true, true
	}
	loose := 0
	for i, p := range pieces {
		switch {
		case p.fixed:
			return true
		case paired[i]:
		case p.Role == startTag || p.Role == endTag:
			return true
		case p.Role == opener || p.Role == closer:
			loose++
		}
	}
	return loose > 1
}

// Fill makes the segment's content of the translations of Texts, if they have each code once and nested.
func (t *Template) Fill(translations []string, escape func(string) string) (content string, ok bool) {
	var out strings.Builder
	for _, p := range t.parts {
		if p.codes == nil {
			out.WriteString(p.copied)
			continue
		}
		fragment := translations[0]
		translations = translations[1:]
		if p.rigid {
			fragment, translations = keepOrder(p.codes.HTML(), fragment, translations)
		}
		restored, ok := p.codes.Restore(fragment, escape)
		if !ok {
			return "", false
		}
		out.WriteString(restored)
	}
	return out.String(), true
}

// keepOrder returns the translation if its codes are in the original's order, or else one that is made of the
// translated runs. It also returns the runs that belong to later parts.
func keepOrder(original, translation string, runs []string) (fragment string, rest []string) {
	tags := codeTag.FindAllString(original, -1)
	var piecewise strings.Builder
	for i, run := range codeTag.Split(original, -1) {
		if !lines.Blank(run) {
			run, runs = runs[0], runs[1:]
		}
		piecewise.WriteString(run)
		if i < len(tags) {
			piecewise.WriteString(tags[i])
		}
	}
	if slices.Equal(tags, codeTag.FindAllString(translation, -1)) {
		return translation, runs
	}
	return piecewise.String(), runs
}
