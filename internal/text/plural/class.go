// Package plural knows the classes of numbers that a language's words agree with, and lets a message be translated
// with a number of one class in the place of its count.
package plural

import (
	"slices"
	"sync"

	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"

	"github.com/targum-mt/targum/internal/text/langtag"
)

// Other names the class that every language has.
const Other = "other"

const (
	// LikeFractions is the whole number whose form is closest to that of a class of fractions, such as Russian's other.
	LikeFractions = 2
	// Usual is in the largest class of each language.
	Usual = 15
)

// A Class is the numbers that take one form of a message.
type Class struct {
	Name string // zero, one, two, few, many or other
	// Sample is a number to translate the form with. Russian's one has 21, since its text must suit more than 1.
	Sample int
}

// Names are those of all classes, in CLDR's order.
var Names = []string{"zero", "one", "two", "few", "many", Other}

var names = map[plural.Form]string{
	plural.Zero: "zero", plural.One: "one", plural.Two: "two", plural.Few: "few", plural.Many: "many",
	plural.Other: Other,
}

// Classes returns a language's cardinal classes in CLDR's order. An unknown language has only Other.
func Classes(lang string) []Class { return slices.Clone(grammarOf(lang).cardinal) }

// Of names the cardinal class of a whole number.
func Of(lang string, n int) string { return classOf(plural.Cardinal, grammarOf(lang).tag, n) }

// OrdinalClasses is like Classes for first, second and so on.
func OrdinalClasses(lang string) []Class { return slices.Clone(grammarOf(lang).ordinal) }

// OrdinalOf names the ordinal class of a whole number.
func OrdinalOf(lang string, n int) string { return classOf(plural.Ordinal, grammarOf(lang).tag, n) }

type grammar struct {
	tag               language.Tag
	cardinal, ordinal []Class
}

// grammars are kept by language, since finding samples takes longer than translating a message.
var grammars sync.Map

func grammarOf(lang string) *grammar {
	g, ok := grammars.Load(lang)
	if !ok {
		tag, _ := langtag.Parse(lang)
		g, _ = grammars.LoadOrStore(lang, &grammar{tag, classes(plural.Cardinal, tag), classes(plural.Ordinal, tag)})
	}
	return g.(*grammar)
}

func classOf(rules *plural.Rules, tag language.Tag, n int) string {
	return names[rules.MatchPlural(tag, max(n, -n), 0, 0, 0, 0)]
}

func classes(rules *plural.Rules, tag language.Tag) (found []Class) {
	ofFractions := names[rules.MatchPlural(tag, 2, 1, 1, 5, 5)] // 2.5
	for _, name := range Names {
		sample, ok := Sample(func(n int) bool { return classOf(rules, tag, n) == name })
		if !ok {
			ok = name == Other || name == ofFractions && rules == plural.Cardinal
			sample, _ = Sample(func(n int) bool { return classOf(rules, tag, n) == classOf(rules, tag, LikeFractions) })
		}
		if ok {
			found = append(found, Class{name, sample})
		}
	}
	return found
}

// TakesSingular says whether a class is translated from a message's singular. A singular that lacks
// placeholders of the plural, as "one file" does, can serve only a class with no number but 1.
func TakesSingular(has func(n int) bool, complete bool) bool {
	if !has(1) || has(2) && has(Usual) {
		return false
	}
	return complete || !has(0) && !has(2) && !has(11) && !has(21) && !has(101)
}

// Sample chooses a number that a class has. It prefers those that a model sees as their class,
// and takes 1 or 0 only if there is no greater one.
func Sample(has func(n int) bool) (n int, ok bool) {
	for _, span := range [...][2]int{{21, 99}, {2, 20}, {100, 200}, {1, 1}, {0, 0}, {1e6, 1e6}} {
		for n := span[0]; n <= span[1]; n++ {
			if has(n) {
				return n, true
			}
		}
	}
	return 0, false
}
