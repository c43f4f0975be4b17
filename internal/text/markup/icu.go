package markup

import (
	"regexp"
	"strconv"
	"strings"
)

// maxChoiceDepth bounds the nesting of ICU choices, each level of which reads its text again.
const maxChoiceDepth = 8

const choiceHeader = `\{\s*([\pL\pN_.]+)\s*,\s*(plural|selectordinal|select)\s*,(?:\s*offset:\s*(\d+))?`

const pluralKind, ordinalKind, selectKind = "plural", "selectordinal", "select"

// A choice is an argument that picks one of its branches.
type choice struct {
	Span
	argument, kind string
	offset         int
	branches       []branch
}

// A branch's span is that of its text, within its braces.
type branch struct {
	Span
	from     int    // where its opener starts
	opener   string // its selector and opening brace, with the white space before each
	selector string
}

func (c choice) branch(selector string) (branch, bool) {
	for _, b := range c.branches {
		if b.selector == selector {
			return b, true
		}
	}
	return branch{}, false
}

var (
	anyChoicePattern = regexp.MustCompile(choiceHeader)
	choicePattern    = regexp.MustCompile(`^` + choiceHeader)
	selectorPattern  = regexp.MustCompile(`^\s*(=?[\pL\pN_.-]+)\s*\{`)
	choiceEndPattern = regexp.MustCompile(`^\s*\}`)
)

// IsMessage reports whether a text is an ICU message with a plural, select or selectordinal argument.
func IsMessage(text string) bool {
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
		name, _, _ := strings.Cut(s.text[at+1:at+1+i], ",")
		if s.counter.argument != "" && strings.TrimSpace(name) == s.counter.argument {
			s.noteCount(Span{at, at + i + 2})
		}
		return at + i + 2
	}
	return at + 1
}

// noteCount keeps the place of the first count.
func (s *textScanner) noteCount(at Span) {
	if s.countEnd == 0 {
		s.countStart, s.countEnd = at.Start, at.End
	}
}

// choice adds an argument as an object, and its branches as insets.
func (s *textScanner) choice(at int, header string) int {
	branches, end := findBranches(s.text, at+len(header))
	if branches == nil {
		s.malformed = true
		return at + 1
	}
	fields := choicePattern.FindStringSubmatch(header)
	offset, _ := strconv.Atoi(fields[3]) // it is 0 if there is none
	c := choice{Span: Span{at, end}, argument: fields[1], kind: fields[2], offset: offset, branches: branches}
	s.choices = append(s.choices, c)
	s.add(c.Span, objectNode, 0)
	if s.rules.Target != "" {
		s.insets = append(s.insets, s.inflect(c))
		return end
	}
	for _, b := range branches {
		s.insets = append(s.insets, Inset{b.Span, s.scanBranch(c, b.of(s.text), counter{}).pieces()})
	}
	return end
}

func (s *textScanner) scanBranch(c choice, text string, count counter) *textScanner {
	inner := &textScanner{
		text: text, dialect: icuDialect, rules: s.rules, depth: s.depth + 1,
		counts: s.counts, plurals: s.plurals, counter: count,
	}
	if c.kind != selectKind {
		inner.counts = true
		inner.plurals++
	}
	inner.scan()
	return inner
}

// findBranches returns the branches from an offset on and the end of their argument, or nil.
func findBranches(text string, at int) (branches []branch, end int) {
	for {
		if closer := choiceEndPattern.FindString(text[at:]); closer != "" {
			return branches, at + len(closer)
		}
		opener := selectorPattern.FindStringSubmatch(text[at:])
		if opener == nil {
			return nil, 0
		}
		start := at + len(opener[0])
		length := branchLength(text[start:])
		if length < 0 {
			return nil, 0
		}
		branches = append(branches, branch{Span{start, start + length}, at, opener[0], opener[1]})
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
