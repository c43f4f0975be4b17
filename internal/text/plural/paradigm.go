package plural

import (
	"maps"
	"slices"
	"strings"
	"unicode/utf8"
)

// A paradigm has a word's form, or its ending, for each class.
type paradigm []string

// These are in letters.
const shortestStem, longestEnding = 3, 3

func (p paradigm) on(stem string) paradigm {
	forms := make(paradigm, len(p))
	for i, ending := range p {
		forms[i] = stem + ending
	}
	return forms
}

func (p paradigm) isDistinct() bool {
	return len(slices.Compact(slices.Sorted(slices.Values(p)))) == len(p)
}

// endings takes off what the forms start with in common. It returns nil if they are not forms of one word.
func (p paradigm) endings() paradigm {
	stem := []rune(p[0])
	for _, form := range p {
		for !strings.HasPrefix(form, string(stem)) {
			stem = stem[:len(stem)-1]
		}
	}
	endings := make(paradigm, len(p))
	for i, form := range p {
		endings[i] = form[len(string(stem)):]
		if len(stem) < shortestStem || utf8.RuneCountInString(endings[i]) > longestEnding {
			return nil
		}
	}
	return endings
}

func startOf(word string) string {
	letters := []rune(word)
	return string(letters[:min(len(letters), shortestStem)])
}

// countedWords finds the words that were seen after every class, each in the form most particular to it.
func countedWords(classes []Class, usage Usage) (counted []paradigm) {
	scores := make([]map[string]float32, len(classes))
	byStart := make([]map[string][]string, len(classes))
	for i, class := range classes {
		scores[i], byStart[i] = usage.After(class.Sample), map[string][]string{}
		for _, word := range slices.Sorted(maps.Keys(scores[i])) {
			byStart[i][startOf(word)] = append(byStart[i][startOf(word)], word)
		}
	}
	lead := func(word string, class int) (lead float32) {
		for _, score := range scores {
			lead += scores[class][word] - score[word]
		}
		return lead
	}
	rarest := slices.MinFunc(scores, func(a, b map[string]float32) int { return len(a) - len(b) })
	for word := range rarest {
		forms := make(paradigm, len(classes))
		for i := range classes {
			for _, form := range byStart[i][startOf(word)] {
				isBetter := forms[i] == "" || lead(form, i) > lead(forms[i], i)
				if isBetter && (paradigm{word, form}).endings() != nil {
					forms[i] = form
				}
			}
		}
		if forms.endings() != nil {
			counted = append(counted, forms)
		}
	}
	slices.SortFunc(counted, slices.Compare)
	return slices.CompactFunc(counted, slices.Equal)
}

// sharedEndings returns the endings that several words have, or one whose long stem is a word. The commonest
// come first.
func sharedEndings(counted []paradigm) (shared []paradigm) {
	words := map[string]int{}
	for _, forms := range counted {
		endings := forms.endings()
		words[endings.key()]++
		longStem := utf8.RuneCountInString(strings.TrimSuffix(forms[0], endings[0])) > shortestStem
		isSure := words[endings.key()] > 1 || longStem && endings.isDistinct() && endings[0] == ""
		isNew := !slices.ContainsFunc(shared, func(p paradigm) bool { return slices.Equal(p, endings) })
		if isSure && isNew && slices.Max(endings) != "" {
			shared = append(shared, endings)
		}
	}
	slices.SortStableFunc(shared, func(a, b paradigm) int { return words[b.key()] - words[a.key()] })
	return shared
}

func (p paradigm) key() string { return strings.Join(p, " ") }
