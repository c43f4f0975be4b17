package fill

import (
	"regexp"
	"strings"

	"github.com/targum-mt/targum/internal/format/inline"
	"github.com/targum-mt/targum/internal/format/lines"
)

// libraryCode matches the placeholders that plain text would not protect: i18next's $t(key) and __name__, Symfony's
// %name%, Vue's @:key, and a WebExtension's $1.
const libraryCode = `\$t\((?:[^()\n]|\([^()\n]*\))*\)|\b__[a-z]\w*__\b|%[a-z][\w.-]*\w%\B|` +
	`@(?:\.[a-z]+)?:(?:\([\w.-]+\)|[\w.-]*\w)|\$\d\b`

var (
	hasLibraryCode = regexp.MustCompile(libraryCode)
	codeOrTag      = regexp.MustCompile(libraryCode + `|<(/?)([A-Za-z0-9][\w:-]*)(?:\s[^<>]*)?/?>`)
	choice         = regexp.MustCompile(`\{\s*\w+\s*,\s*(?:plural|select|selectordinal)\s*,`)
	// interval matches the numbers that an alternative serves in Symfony and Laravel, as in "{0} None|[1,*] Some".
	interval = regexp.MustCompile(`^\s*(?:\{[\d,\s]+\}|[\[\]][-+\w\s]+,[-+\w\s*]+[\[\]])\s`)
)

// findCodes marks what a message holds besides plain text.
func findCodes(e *entry) {
	if !strings.ContainsAny(e.text, "|$_%@") || choice.MatchString(e.text) {
		return
	}
	alternatives := splitAlternatives(e.text)
	if len(alternatives) == 1 {
		e.codes = codesOf(e.text)
		return
	}
	for i, text := range alternatives {
		lead := interval.FindString(text)
		text = text[len(lead):]
		if i > 0 {
			lead = "|" + lead
		}
		part := &entry{line: e.line, text: text, codes: codesOf(text)}
		e.parts = append(e.parts, &entry{kind: fixedEntry, text: lead}, part)
	}
}

// splitAlternatives cuts a message at the bars outside its brackets and tags, as in "no apples | {n} apples".
func splitAlternatives(text string) (alternatives []string) {
	depth, start := 0, 0
	for i := range len(text) {
		switch text[i] {
		case '{', '(', '<':
			depth++
		case '}', ')', '>':
			depth = max(depth-1, 0)
		case '|':
			if depth == 0 && !lines.Blank(text[start:i]) {
				alternatives, start = append(alternatives, text[start:i]), i+1
			}
		}
	}
	return append(alternatives, text[start:])
}

// codesOf returns nil for a text that needs no codes. In any other, tags are codes too, so that they stay nested.
func codesOf(text string) *inline.Builder {
	if !hasLibraryCode.MatchString(text) {
		return nil
	}
	matches := codeOrTag.FindAllStringSubmatchIndex(text, -1)
	opens, closes := pairTags(text, matches)
	b, done := new(inline.Builder), 0
	for i, at := range matches {
		b.Text(text[done:at[0]])
		switch raw := text[at[0]:at[1]]; {
		case opens[i]:
			b.Open(raw)
		case closes[i]:
			b.Close(raw)
		default:
			b.Code(raw)
		}
		done = at[1]
	}
	b.Text(text[done:])
	return b
}

// pairTags says which matches of codeOrTag open and close an element.
func pairTags(text string, matches [][]int) (opens, closes map[int]bool) {
	opens, closes = map[int]bool{}, map[int]bool{}
	name := func(i int) string { return text[matches[i][4]:matches[i][5]] }
	var open []int
	for i, at := range matches {
		last := len(open) - 1
		switch isTag, isEnd := at[2] >= 0, at[3] > at[2]; {
		case !isTag || name(i) == "br" || strings.HasSuffix(text[:at[1]], "/>"):
		case !isEnd:
			open = append(open, i)
		case last >= 0 && name(open[last]) == name(i):
			opens[open[last]], closes[i] = true, true
			open = open[:last]
		}
	}
	return opens, closes
}
