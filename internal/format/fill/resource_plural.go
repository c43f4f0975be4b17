package fill

import (
	"cmp"
	"slices"

	"github.com/targum-mt/targum/internal/text/langtag"
	"github.com/targum-mt/targum/internal/text/plural"
)

// A wanted is an entry that a translation should have.
type wanted struct {
	key, class string
	from       *entry // in the source
	counts     []int  // the number that a plural form is translated with, if any
}

// A planner gives a source's plural messages the forms of the target language.
type planner struct {
	source, target      string
	cardinals, ordinals []plural.Class // of the target; nil if the source's forms serve as they are
	exactZero           bool
}

func newPlanner(r *resource, o Options) planner {
	p := planner{source: o.Source, target: o.Target, exactZero: r.exactZero}
	if _, known := langtag.Parse(o.Target); known && langtag.Compare(o.Source, o.Target) == langtag.Unrelated {
		p.cardinals, p.ordinals = plural.Classes(o.Target), plural.OrdinalClasses(o.Target)
	}
	return p
}

// plan lists the children that a group should have in the translation.
func (p planner) plan(group *entry) []wanted {
	forms := map[string][]*entry{}
	for _, e := range group.children {
		if e.class != "" {
			forms[e.stem] = append(forms[e.stem], e)
		}
	}
	all := make([]wanted, 0, len(group.children))
	for _, e := range group.children {
		switch {
		case e.class == "" || p.cardinals == nil:
			all = append(all, wanted{key: e.key, class: e.class, from: e})
		case e == forms[e.stem][0]:
			all = append(all, p.planForms(forms[e.stem])...)
		}
	}
	return all
}

func (p planner) planForms(forms []*entry) (all []wanted) {
	first, classes := forms[0], p.cardinals
	if first.ordinal {
		classes = p.ordinals
	}
	zero := formOf(forms, "zero")
	if p.exactZero && zero != nil && classes[0].Name != "zero" {
		all = append(all, wanted{key: zero.key, class: zero.class, from: zero})
	}
	for _, c := range classes {
		w := wanted{key: first.stem + c.Name, class: c.Name, from: p.formFor(forms, c), counts: []int{c.Sample}}
		if first.formKey != nil {
			w.key = first.formKey(c, classes)
		}
		if w.key != "" {
			all = append(all, w)
		}
	}
	return all
}

// formFor chooses the source's form for a class of the target.
func (p planner) formFor(forms []*entry, c plural.Class) *entry {
	classOf := plural.Of
	if forms[0].ordinal {
		classOf = plural.OrdinalOf
	}
	if zero := formOf(forms, "zero"); zero != nil && p.exactZero && c.Sample == 0 {
		return zero
	}
	if other := formOf(forms, plural.Other); other != nil && c.Name == plural.Other {
		return other
	}
	of := func(n int) *entry {
		return cmp.Or(formOf(forms, classOf(p.source, n)), formOf(forms, plural.Other), forms[len(forms)-1])
	}
	// With no number to agree with, the class that has 1 is simply the singular.
	if !plural.HasCount(of(c.Sample).text) && classOf(p.target, 1) == c.Name {
		return of(1)
	}
	return of(c.Sample)
}

func formOf(forms []*entry, class string) *entry {
	if at := slices.IndexFunc(forms, func(e *entry) bool { return e.class == class }); at >= 0 {
		return forms[at]
	}
	return nil
}
