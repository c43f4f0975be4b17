package fill

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/targum-mt/targum/internal/text/plural"
)

// sourceClasses names the forms that a language's messages may have.
func sourceClasses(language string) []string {
	names := []string{"zero"}
	for _, c := range plural.Classes(language) {
		names = append(names, c.Name)
	}
	return names
}

// markForms finds plurals: a group whose keys are classes, and keys that end in _one, _other or _plural.
func markForms(group *entry, classes []string) {
	sets := map[string][]*entry{}
	for _, e := range group.children {
		if stem, class := splitClass(e.key); slices.Contains(plural.Names, class) {
			sets[stem] = append(sets[stem], e)
		}
	}
	isOther := func(e *entry) bool { return !slices.Contains(plural.Names, e.key) && !slices.Contains(notes, e.key) }
	if slices.ContainsFunc(group.children, isOther) {
		delete(sets, "")
	}
	for stem, forms := range sets {
		ordinal := strings.HasSuffix(stem, "_ordinal_")
		if !arePlural(forms, classes, ordinal) {
			continue
		}
		for _, e := range forms {
			e.stem, e.class = splitClass(e.key)
			e.ordinal = ordinal
		}
		if stem == "" {
			fixNotes(group)
		}
	}
	markOldForms(group)
}

func fixNotes(group *entry) {
	for _, e := range group.children {
		if slices.Contains(notes, e.key) {
			fix(e)
		}
	}
}

func splitClass(key string) (stem, class string) {
	at := strings.LastIndexByte(key, '_') + 1
	return key[:at], key[at:]
}

// arePlural tells forms from keys that only look like them, such as a lone reason_other, or step_one and step_two.
func arePlural(forms []*entry, classes []string, ordinal bool) bool {
	hasOther, hasCount, fitsLanguage := false, false, true
	for _, e := range forms {
		if e.kind != messageEntry || e.anchored {
			return false
		}
		_, class := splitClass(e.key)
		hasOther = hasOther || class == plural.Other
		hasCount = hasCount || namedCount.MatchString(e.text) || len(forms) > 1 && plural.HasCount(e.text)
		fitsLanguage = fitsLanguage && (ordinal || slices.Contains(classes, class))
	}
	return hasOther && (hasCount || len(forms) > 1 && fitsLanguage)
}

var namedCount = regexp.MustCompile(`(?i)\{[\s.]*(?:plural)?count\b`)

// markOldForms finds key and key_plural, as i18next wrote them before its version 21.
func markOldForms(group *entry) {
	var places map[string]*entry
	for _, many := range group.children {
		stem, ok := strings.CutSuffix(many.key, "_plural")
		if !ok {
			continue
		}
		if places == nil {
			places = placesByKey(group)
		}
		one := places[stem]
		if one == nil || !arePair(one, many) {
			continue
		}
		one.class, many.class = "one", plural.Other
		one.stem, many.stem = many.key, many.key
		one.formKey = func(c plural.Class, all []plural.Class) string { return oldFormKey(stem, c, all) }
		many.formKey = one.formKey
	}
}

// arePair asks for the count, since applications also keep a noun's plural under such a key, and look it up by name.
func arePair(one, many *entry) bool {
	isFree := func(e *entry) bool { return e.kind == messageEntry && e.class == "" && !e.anchored }
	return isFree(one) && isFree(many) && namedCount.MatchString(many.text)
}

// oldFormKey numbers the forms of whole numbers, unless there are two.
func oldFormKey(stem string, class plural.Class, all []plural.Class) string {
	var whole []plural.Class // a class of fractions has the sample of an earlier class
	for _, c := range all {
		if !slices.ContainsFunc(whole, func(w plural.Class) bool { return w.Sample == c.Sample }) {
			whole = append(whole, c)
		}
	}
	switch at := slices.Index(whole, class); {
	case at < 0:
		return ""
	case len(whole) != 2:
		return stem + "_" + strconv.Itoa(at)
	case at == 0:
		return stem
	}
	return stem + "_plural"
}
