package markup

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/targum-mt/targum/internal/text/plural"
)

// A Form is a branch that the translation of an ICU choice is to have. A closing brace follows it.
type Form struct {
	Opener string  // such as " few {"
	Source Span    // of the branch that it translates, in its piece's Raw
	Pieces []Piece // of that branch
	// Numbered, if not nil, are the pieces of Count.Text: the branch with a number of the form's class.
	Numbered []Piece
	Count    plural.Counted
}

// Restore puts the count back in a translation of Numbered.
func (f Form) Restore(translation string) (restored string, ok bool) {
	restored, ok = f.Count.Restore(translation)
	startsQuotation := strings.Count(restored, "'#")+strings.Count(restored, "'{") >
		strings.Count(translation, "'#")+strings.Count(translation, "'{")
	return restored, ok && !startsQuotation
}

// maxInflected bounds the nesting of plurals that get new branches, since each level multiplies them.
const maxInflected = 2

// A counter is what the plural around a text counts with.
type counter struct {
	argument string // that shows the same number as #, if any does
	number   int    // to translate with
	known    bool
}

// inflect makes one piece of the branches of a choice, with the forms that they have in the target language.
func (s *textScanner) inflect(c choice) Inset {
	whole := Span{c.branches[0].from, c.branches[len(c.branches)-1].End + 1}
	wanted := c.branches
	if c.kind != selectKind && s.plurals < maxInflected {
		wanted = c.branchesFor(s.text, s.rules.Source, s.rules.Target)
	}
	var forms []Form
	for _, b := range wanted {
		count := s.counter
		if c.kind != selectKind {
			count = c.counterOf(b.selector, s.rules.Target)
		}
		inner := s.scanBranch(c, b.of(s.text), count)
		form := Form{Opener: b.opener, Source: b.shifted(-whole.Start)}
		// Each level with a number doubles the work on those within it.
		if count.known && inner.countEnd > 0 && (s.depth == 0 || inner.insets == nil) {
			if counted, ok := plural.InsertAt(inner.text, inner.countStart, count.number); ok {
				form.Count, form.Numbered = counted, s.scanBranch(c, counted.Text, count).pieces()
			}
		}
		form.Pieces = inner.pieces()
		forms = append(forms, form)
	}
	return Inset{whole, []Piece{{Raw: whole.of(s.text), Forms: forms}}}
}

func (c choice) classes(language string) []plural.Class {
	if c.kind == ordinalKind {
		return plural.OrdinalClasses(language)
	}
	return plural.Classes(language)
}

// counterOf returns the number that # shows in a branch. Ordinals get none, as their endings are glued to them.
func (c choice) counterOf(selector, language string) (count counter) {
	if c.kind != pluralKind {
		return counter{}
	}
	if c.offset == 0 {
		count.argument = c.argument
	}
	if exact, err := strconv.Atoi(strings.TrimPrefix(selector, "=")); err == nil {
		count.number, count.known = exact-c.offset, exact >= c.offset
	}
	for _, class := range plural.Classes(language) {
		if class.Name == selector {
			count.number, count.known = class.Sample, true
		}
	}
	return count
}

// branchesFor returns the branches of a translation, each with the span of the one that it translates. A branch that
// is for no class of the source's, such as =0, is the author's own and stays.
func (c choice) branchesFor(text, source, target string) (wanted []branch) {
	other, ok := c.branch(plural.Other)
	if !ok || len(c.branches) == 1 && !c.showsCount(other.of(text)) {
		return c.branches
	}
	from, to := c.classes(source), c.classes(target)
	for _, b := range c.branches {
		named := func(class plural.Class) bool { return class.Name == b.selector }
		if !slices.ContainsFunc(from, named) && !slices.ContainsFunc(to, named) {
			wanted = append(wanted, b)
		}
	}
	for _, class := range to {
		b, given := c.branch(class.Name)
		_, exact := c.branch("=" + strconv.Itoa(class.Sample+c.offset))
		if !given && exact && c.isAlone(class, target) {
			continue
		}
		if !given { // it is laid out as other is
			b.selector, b.opener = class.Name, strings.Replace(other.opener, plural.Other, class.Name, 1)
		}
		b.Span = c.sourceOf(class, text, source, target).Span
		wanted = append(wanted, b)
	}
	return c.spaced(wanted)
}

// spaced gives the first branch the white space that was before the first, and the rest that before the last.
func (c choice) spaced(branches []branch) []branch {
	model := c.branches[0]
	for i, b := range branches {
		space, _, _ := strings.Cut(model.opener, model.selector)
		if i > 0 && len(c.branches) == 1 {
			space = cmp.Or(space, " ")
		}
		branches[i].opener = space + strings.TrimLeftFunc(b.opener, unicode.IsSpace)
		model = c.branches[len(c.branches)-1]
	}
	return branches
}

// isAlone says whether a class has no number but its sample.
func (c choice) isAlone(class plural.Class, language string) bool {
	_, hasMore := plural.Sample(func(n int) bool { return n != class.Sample && plural.Of(language, n) == class.Name })
	return c.kind == pluralKind && class.Name != plural.Other && !hasMore
}

func (c choice) showsCount(text string) bool {
	return strings.Contains(text, "#") || strings.Contains(text, "{"+c.argument)
}

// sourceOf returns the branch that a class of the target's is translated from.
func (c choice) sourceOf(class plural.Class, text, source, target string) branch {
	other, _ := c.branch(plural.Other)
	named, given := c.branch(class.Name)
	isSources := slices.ContainsFunc(c.classes(source), func(own plural.Class) bool { return own.Name == class.Name })
	switch {
	case given && (c.kind == ordinalKind || !isSources):
		return named
	case c.kind == ordinalKind:
		return other
	}
	ofOne, ofSample := plural.Of(source, 1), plural.Of(source, class.Sample)
	if singular, ok := c.branch(ofOne); ok {
		has := func(n int) bool { return plural.Of(target, n) == class.Name }
		if plural.TakesSingular(has, plural.SamePlaceholders(singular.of(text), other.of(text))) {
			return singular
		}
	}
	if ofSample == ofOne {
		ofSample = plural.Of(source, plural.Usual)
	}
	if b, ok := c.branch(ofSample); ok {
		return b
	}
	return other
}
