package plural

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// An Agreement makes the noun after a number agree with it. A translator does that only for the nouns that it has seen
// counted, so their endings are carried over to the others that the language is known to have. A nil one does nothing.
type Agreement struct {
	language string
	classes  []Class
	usage    Usage
	counted  []paradigm // whole words, as they were seen after each class
	endings  []paradigm
}

// Usage is what is known of a language's text.
type Usage interface {
	// After returns the words that follow numbers of n's class, and the probability that each does.
	After(n int) map[string]float32
	// Follows says whether a word was seen after another and a number of n's class.
	Follows(before string, n int, word string) bool
	// Knows says whether a word was seen at all, in any letter case.
	Knows(word string) bool
}

// NewAgreement returns nil for a language of two classes, whose forms follow from the source's singular and plural.
func NewAgreement(language string, usage Usage) *Agreement {
	classes := slices.DeleteFunc(Classes(language), func(c Class) bool { return Of(language, c.Sample) != c.Name })
	if len(classes) <= 2 {
		return nil
	}
	a := &Agreement{language: language, classes: classes, usage: usage}
	a.counted = countedWords(classes, usage)
	a.endings = sharedEndings(a.counted)
	return a
}

// Steps returns a translation after each change of a word that makes it agree with n, which it must have once.
func (a *Agreement) Steps(translation string, n int) (steps []string) {
	const mostWords = 3 // adjectives and their noun
	number, ok := findNumber(translation, n)
	if a == nil || !ok {
		return nil
	}
	class := slices.IndexFunc(a.classes, func(c Class) bool { return c.Name == Of(a.language, n) })
	if a.governs(lastWord(translation[:number.from]), class) {
		return nil
	}
	at := number.to
	for range mostWords {
		rest, spaced := strings.CutPrefix(translation[at:], " ")
		word := rest[:len(rest)-len(strings.TrimLeftFunc(rest, isOfWord))]
		forms := a.formsOf(word, class)
		if !spaced || forms == nil || strings.HasPrefix(rest[len(word):], "-") {
			break
		}
		if forms[class] != word {
			translation = translation[:at+1] + forms[class] + rest[len(word):]
			steps = append(steps, translation)
		}
		if !a.isAdjective(forms) {
			break
		}
		at += 1 + len(forms[class])
	}
	return steps
}

func isOfWord(r rune) bool { return unicode.IsLetter(r) || unicode.IsMark(r) }

func lastWord(text string) string {
	text = strings.TrimSuffix(text, " ")
	return strings.ToLower(text[len(strings.TrimRightFunc(text, isOfWord)):])
}

// governs says whether a word, such as a preposition, mostly gives what is counted after it another case.
func (a *Agreement) governs(before string, class int) bool {
	lead := 0
	for _, forms := range a.counted {
		for _, word := range slices.Compact(slices.Clone(forms)) {
			switch {
			case !a.usage.Follows(before, a.classes[class].Sample, word):
			case word == forms[class]:
				lead--
			default:
				lead++
			}
		}
	}
	return lead > 0
}

// isAdjective holds for a word with equal forms, and for one that ends as those do: the same in another gender.
func (a *Agreement) isAdjective(forms paradigm) bool {
	last := len(forms) - 1
	return !forms.isDistinct() || slices.ContainsFunc(a.endings, func(p paradigm) bool {
		return !p.isDistinct() && utf8.RuneCountInString(p[last]) > 1 && strings.HasSuffix(forms[last], p[last])
	})
}

// formsOf returns the forms of a word, or nil. A noun's, which all differ, are preferred to an adjective's, and those
// that were seen counted to others. If the word is the class's form in another gender or case, it stays so.
func (a *Agreement) formsOf(word string, class int) paradigm {
	readings := a.readings(word)
	if readings == nil {
		return nil
	}
	best := readings[max(0, slices.IndexFunc(readings, paradigm.isDistinct))]
	for _, forms := range readings {
		if _, seen := slices.BinarySearchFunc(a.counted, forms, slices.Compare); seen && forms.isDistinct() {
			best = forms
			break
		}
	}
	kept := slices.Clone(best)
	kept[class] = word
	if slices.ContainsFunc(readings, func(forms paradigm) bool { return slices.Equal(forms, kept) }) {
		return kept
	}
	return best
}

// readings lists the paradigms on a word's stem whose forms are all known words, the likeliest first.
// The word itself may be in a form that no number takes, if that ends in one letter.
func (a *Agreement) readings(word string) (readings []paradigm) {
	last, size := utf8.DecodeLastRuneInString(word)
	if unicode.IsUpper(last) {
		return nil
	}
	isEnding := slices.ContainsFunc(a.endings, func(p paradigm) bool { return slices.Contains(p, string(last)) })
	unknown := func(form string) bool { return !a.usage.Knows(form) }
	for _, endings := range a.endings {
		var stems []string
		for _, ending := range endings {
			if stem, ok := strings.CutSuffix(word, ending); ok {
				stems = append(stems, stem)
			}
		}
		if isEnding && endings.isDistinct() {
			stems = append(stems, word[:len(word)-size])
		}
		for _, stem := range stems {
			forms := endings.on(stem)
			if utf8.RuneCountInString(stem) >= shortestStem && !slices.ContainsFunc(forms, unknown) {
				readings = append(readings, forms)
			}
		}
	}
	return readings
}
