package markup

import (
	"regexp"
	"strings"
)

// maxChoiceDepth bounds the nesting of ICU choices, each level of which reads its text again.
const maxChoiceDepth = 8

const choiceHeader = `\{\s*[\pL\pN_.]+\s*,\s*(?:plural|selectordinal|select)\s*,\s*(?:offset:\s*\d+)?`

var (
	anyChoicePattern = regexp.MustCompile(choiceHeader)
	choicePattern    = regexp.MustCompile(`^` + choiceHeader)
	selectorPattern  = regexp.MustCompile(`^\s*=?[\pL\pN_.-]+\s*\{`)
	choiceEndPattern = regexp.MustCompile(`^\s*\}`)
	selectPattern    = regexp.MustCompile(`,\s*select\s*,`)
)

// isMessage reports whether a text is an ICU message with a plural, select or selectordinal argument.
func isMessage(text string) bool {
	return strings.IndexByte(text, '{') >= 0 && anyChoicePattern.MatchString(text)
}

// brace reads the argument that starts at an offset, and returns where to go on.
func (s *textScanner) brace(at int) int {
	if s.dialect == icuDialect && s.depth < maxChoiceDepth && !s.malformed {
		if header := choicePattern.FindString(s.text[at:]); header != "" {
			return s.choice(at, header)
		}
	}
	// Nothing in a placeholder is a mark.
	if i := strings.IndexAny(s.text[at+1:], "{}\n"); i >= 0 && s.text[at+1+i] == '}' {
		return at + i + 2
	}
	return at + 1
}

// choice adds an argument as an object, and its branches as insets.
func (s *textScanner) choice(at int, header string) int {
	branches, end := findBranches(s.text, at+len(header))
	if branches == nil {
		s.malformed = true
		return at + 1
	}
	s.add(Span{at, end}, objectNode, 0)
	for _, branch := range branches {
		inner := textScanner{
			text: branch.of(s.text), dialect: icuDialect, rules: s.rules, depth: s.depth + 1,
			counts: s.counts || !selectPattern.MatchString(header),
		}
		inner.scan()
		s.insets = append(s.insets, Inset{branch, inner.pieces()})
	}
	return end
}

// findBranches returns the texts of the branches from an offset on and the end of their argument, or nil.
func findBranches(text string, at int) (branches []Span, end int) {
	for {
		if closer := choiceEndPattern.FindString(text[at:]); closer != "" {
			return branches, at + len(closer)
		}
		selector := selectorPattern.FindString(text[at:])
		start := at + len(selector)
		if selector == "" {
			return nil, 0
		}
		length := branchLength(text[start:])
		if length < 0 {
			return nil, 0
		}
		branches = append(branches, Span{start, start + length})
		at = start + length + 1
	}
}

// branchLength returns the offset of the brace that closes a branch, or -1.
func branchLength(text string) int {
	depth := 0
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '\'':
			_, length := decodeApostrophe(text[i:])
			i += length - 1
		case '{':
			depth++
		case '}':
			if depth == 0 {
				return i
			}
			depth--
		}
	}
	return -1
}

// Two apostrophes are one, and one before a character of ICU's syntax quotes all up to the next.
var quotedPattern = regexp.MustCompile(`^'[{}#|](?:[^']|'')*'`)

// decodeApostrophe gives Object for quoted text.
func decodeApostrophe(text string) (decoded string, length int) {
	if strings.HasPrefix(text, "''") {
		return "'", 2
	}
	if quoted := quotedPattern.FindString(text); quoted != "" {
		return Object, len(quoted)
	}
	return "'", 1
}

// mayQuote reports whether an apostrophe before rest could be read as the start of quoted text.
func mayQuote(rest string) bool {
	return rest == "" || strings.ContainsRune("{}#|<'"+Object, firstRune(rest))
}
