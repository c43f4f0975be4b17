package plural

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

const printfVerb = `%(?:\d{1,2}\$|\([\w.-]{1,80}\))?[-+#0'I]{0,6}(?:\d{1,3}|\*)?(?:\.(?:\d{1,3}|\*))?` +
	`(?:<PRI\w{1,20}>|(?:hh|ll|[hlLqjzt])?[diouxXeEfFgGaAcspn@])`

// parts matches placeholders and numbers, and the tags and entities whose contents are neither.
var parts = regexp.MustCompile(`%%|` + printfVerb + `|%L?\d{1,2}|\{\{[^{}\n]{0,80}\}\}|[%$]?\{[^{}\n]{0,80}\}|` +
	`</?[A-Za-z][\w:.-]*(?:\s+[\w:-]+=(?:"[^"]*"|'[^']*'))*\s*/?>|&#?\w{1,30};|#\w*|\d+(?:[.,]\d+)*`)

const countName = `(?i:n|num|number|\w*count(?:er)?|num_?\w+)`

// countPatterns match what may stand for a count, the surest first.
var countPatterns = [...]*regexp.Regexp{
	regexp.MustCompile(`^(?:%L?n|%\(` + countName + `\).*|[%$]?\{\{?\s*` + countName + `\s*(?:[,:][^{}]*)?\}\}?)$`),
	regexp.MustCompile(`^%[^{]*(?:[diu]|<PRI[diu]\w+>)$`),
	regexp.MustCompile(`^(?:#|%L?1|\{0?(?::[^{}]*)?\})$`),
}

var (
	unnumberedVerb = regexp.MustCompile(`^(?:%[^$({]*[A-Za-z@>]|\{(?::[^{}]*)?\})$`)
	numberedVerb   = regexp.MustCompile(`^%(\d+)\$`)
)

// A part is a match of parts.
type part struct {
	text     string
	from, to int
}

func partsOf(text string) (found []part) {
	for _, at := range parts.FindAllStringIndex(text, -1) {
		found = append(found, part{text[at[0]:at[1]], at[0], at[1]})
	}
	return found
}

func (p part) replacedIn(text, with string) string { return text[:p.from] + with + text[p.to:] }

func (p part) isPlaceholder() bool {
	return p.text != "%%" && strings.ContainsRune("%${", rune(p.text[0]))
}

// isUnnumbered says whether a placeholder takes the next argument. Qt's %n takes none.
func (p part) isUnnumbered() bool {
	return unnumberedVerb.MatchString(p.text) && !strings.HasSuffix(p.text, "n")
}

// argumentsOf names what each part shows, so that a second %d and %2$d have the same name.
func argumentsOf(all []part) []string {
	arguments := make([]string, len(all))
	next := 1
	for i, p := range all {
		arguments[i] = p.text
		if match := numberedVerb.FindStringSubmatch(p.text); match != nil {
			arguments[i] = "%" + match[1] + "$"
		} else if p.isUnnumbered() {
			arguments[i] = "%" + strconv.Itoa(next) + "$"
			next++
		}
	}
	return arguments
}

// findCount returns the index of the part that stands for a message's count, or -1. Of equal candidates it takes
// the first that seems to have a noun after it, as in "%d of %d files".
func findCount(text string, all []part) int {
	const shortestNoun = 4
	for _, pattern := range countPatterns {
		first := -1
		for i, p := range all {
			switch {
			case !pattern.MatchString(p.text):
			case lettersAfter(text[p.to:]) >= shortestNoun:
				return i
			case first < 0:
				first = i
			}
		}
		if first >= 0 {
			return first
		}
	}
	return findLonePlaceholder(text, all)
}

// findLonePlaceholder finds the %s of "%s files", where the program has formatted the number itself.
func findLonePlaceholder(text string, all []part) int {
	lone := -1
	for i, p := range all {
		if !p.isPlaceholder() {
			continue
		}
		if lone >= 0 || lettersAfter(text[p.to:]) == 0 {
			return -1
		}
		lone = i
	}
	return lone
}

// lettersAfter is the length of the word that starts rest, after any space.
func lettersAfter(rest string) int {
	rest = strings.TrimLeftFunc(rest, unicode.IsSpace)
	return utf8.RuneCountInString(rest[:len(rest)-len(strings.TrimLeftFunc(rest, unicode.IsLetter))])
}
