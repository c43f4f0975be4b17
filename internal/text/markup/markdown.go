package markup

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const linkTitle = `(?:[ \t]+"[^"\n]*")?`

var (
	prefixPattern     = regexp.MustCompile(`^(?:(?:#{1,6}|>+|(?:[-*+]|\d{1,3}[.)])(?: \[[ xX]\])?)[ \t]+)+`)
	definitionPattern = regexp.MustCompile(`^\[[^\[\]\n^]+\]:[ \t]+\S*[/#.]\S*\w/?` + linkTitle + `[ \t\r]*(?m:$)`)
	footnotePattern   = regexp.MustCompile(`^\[\^[\w-]+\]`)
	inlineLinkPattern = regexp.MustCompile(`^\]\((?:<[^<>\n]*>|(?:[^\s()|*]|\([^\s()]*\))*)` + linkTitle + `\)`)
	referencePattern  = regexp.MustCompile(`^\]\[(?:[\pL\pN][\pL\pN _.-]*)?\]`)
)

// linePrefix reads the marks of a heading, a quotation or a list at the start of a line, and returns their end.
func (s *textScanner) linePrefix(at int) int {
	if s.depth > 0 {
		return at
	}
	for at < len(s.text) && (s.text[at] == ' ' || s.text[at] == '\t') {
		at++
	}
	rest, prefix := s.text[at:], ""
	switch first := firstRune(rest); {
	case first == '[':
		prefix = definitionPattern.FindString(rest)
		if note := footnotePattern.FindString(rest); note != "" && strings.HasPrefix(rest[len(note):], ":") {
			prefix = rest[:len(note)+1]
		}
	case first <= '>': // no letter is
		prefix = prefixPattern.FindString(rest)
	}
	if prefix != "" {
		s.add(Span{at, at + len(prefix)}, boundaryNode, 0)
	}
	return at + len(prefix)
}

// codeLength returns the length of the code span that starts text, or else of its backticks.
func codeLength(text string) int {
	ticks := len(text) - len(strings.TrimLeft(text, "`"))
	line, _, _ := strings.Cut(head(text[ticks:], lookahead), "\n")
	if end := strings.Index(line, text[:ticks]); end >= 0 {
		return ticks + end + ticks
	}
	return ticks
}

// emphasis reads a run of asterisks, underscores or tildes.
func (s *textScanner) emphasis(at int) int {
	const longest = 3
	kind := s.text[at]
	end := len(s.text) - len(strings.TrimLeft(s.text[at:], s.text[at:at+1]))
	run := Span{at, end}
	if run.len() > longest || kind == '~' && run.len() != 2 {
		return end
	}
	// Only doubled asterisks and tildes may lie within a word.
	strong := kind != '_' && run.len() > 1
	before, after := s.text[:at], s.text[end:]
	if canClose(before, after, strong) {
		run = s.closeEmphasis(kind, run)
	}
	if run.Start == at && canOpen(before, after, strong) {
		s.push(opener{Span: run, kind: kind})
	}
	return end
}

// canOpen is stricter than Markdown, since plain text also has wildcards, products and pointers.
func canOpen(before, after string, strong bool) bool {
	last, first := lastRune(before), firstRune(after)
	if unicode.IsSpace(first) || strings.ContainsRune(`,;:)]}/\=|`, first) || first == '.' && !strong {
		return false
	}
	if inWord(last) {
		return strong && unicode.IsLetter(first) && utf8.RuneCountInString(lastWord(tail(before, 16))) > 1
	}
	return !strings.ContainsRune(`%$&./\=@#^)}`, last)
}

func canClose(before, after string, strong bool) bool {
	last, first := lastRune(before), firstRune(after)
	if unicode.IsSpace(last) || strings.ContainsRune(`([{\`, last) {
		return false
	}
	return !inWord(first) || strong && unicode.IsLetter(first)
}

// closeEmphasis pairs as much of a run as it can, and returns the rest.
func (s *textScanner) closeEmphasis(kind byte, run Span) Span {
	for run.len() > 0 {
		index := s.innermost(kind, "")
		if index < 0 {
			break
		}
		o := s.openers[index]
		if o.len() < run.len() && s.open == 1 || !s.isEmphasis(o.Span, run) {
			s.dropOpeners(index)
			break
		}
		length := min(o.len(), run.len())
		s.openers[index].Start = o.End - length
		s.pair(index, Span{run.Start, run.Start + length})
		run.Start += length
		o.End -= length
		if o.len() > 0 {
			s.push(o)
		}
	}
	return run
}

// specialNames are the commonest that Python writes between double underscores.
var specialNames = strings.Fields(`add all annotations attribute bases bool builtins call class contains debug del
	delitem dict dir doc enter eq exit file format future get getattr getitem hash import init iter len lt main module
	name new next package path proto pycache repr set setattr setitem slots str tests version`)

// isEmphasis reports whether what lies between two runs is words of one paragraph, and no name such as __init__.
func (s *textScanner) isEmphasis(opener, closer Span) bool {
	text := s.text[opener.End:closer.Start]
	if !hasWord(text) || strings.Contains(text, "\n\n") {
		return false
	}
	if s.text[opener.Start] != '_' || strings.Contains(text, " ") {
		return true
	}
	after := s.text[closer.End:]
	isCode := strings.HasPrefix(after, "(") || strings.HasPrefix(after, ".") && inWord(firstRune(after[1:]))
	isMacro := !strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLower(r) || r >= utf8.RuneSelf })
	isSpecial := opener.len() == 2 && (isMacro || slices.Contains(specialNames, text))
	return !isCode && !isSpecial && !strings.Contains(text, "_")
}

// openBracket reads a footnote mark or a tag of BBCode, or what may start a link or an image.
func (s *textScanner) openBracket(at int) int {
	if note := footnotePattern.FindString(s.text[at:]); note != "" && !unicode.IsSpace(lastRune(s.text[:at])) {
		s.add(Span{at, at + len(note)}, objectNode, clings)
		return at + len(note)
	}
	if length := s.bbCode(at); length > 0 {
		return at + length
	}
	s.push(opener{Span: Span{at, at + 1}, kind: ']'})
	return at + 1
}

// closeBracket reads the end of a link or an image, if its opener started one.
func (s *textScanner) closeBracket(at int) int {
	index := s.innermost(']', "")
	if index < 0 {
		return at + 1
	}
	start := s.openers[index].Start
	closer := Span{at, at + s.destinationLength(start, at)}
	switch {
	case closer.len() == 0: // the brackets are text, and the openers between them still count
		s.open = index + copy(s.openers[index:], s.openers[index+1:s.open])
		return at + 1
	case strings.HasSuffix(s.text[:start], "!") && !inWord(lastRune(s.text[:start-1])):
		s.image(index, closer)
	default:
		s.pair(index, closer)
	}
	if destination, ok := strings.CutSuffix(closer.of(s.text), `")`); ok && strings.Count(destination, `"`) == 1 {
		title := Span{strings.IndexByte(destination, '"') + 1, len(destination)}
		s.insets = appendInset(s.insets, titleDialect, s.text, title.shifted(at))
	}
	return closer.End
}

// destinationLength returns the length of "](address)" or "][reference]" after the text of a link, or 0.
func (s *textScanner) destinationLength(opener, closer int) int {
	before, text, rest := s.text[:opener], s.text[opener+1:closer], head(s.text[closer:], lookahead)
	if inWord(lastRune(before)) { // an index, as in a[i](x)
		return 0
	}
	if inline := inlineLinkPattern.FindString(rest); inline != "" {
		return len(inline)
	}
	// Options, buttons and citations also come in touching brackets.
	reference := referencePattern.FindString(rest)
	if reference == "" || strings.HasSuffix(before, "]") || !strings.ContainsFunc(text, unicode.IsLetter) {
		return 0
	}
	isOption := strings.HasPrefix(text, "-") || strings.HasSuffix(text, ":")
	isButton := unicode.IsUpper(firstRune(reference[2:])) && !strings.Contains(text, " ")
	if isOption || isButton {
		return 0
	}
	return len(reference)
}

// image adds an image as an object, and its description as an inset.
func (s *textScanner) image(index int, closer Span) {
	o := s.openers[index]
	s.open = index
	for len(s.marks) > 0 && s.marks[len(s.marks)-1].Start > o.Start {
		s.marks = s.marks[:len(s.marks)-1]
	}
	for len(s.insets) > 0 && s.insets[len(s.insets)-1].Start > o.Start {
		s.insets = s.insets[:len(s.insets)-1]
	}
	s.add(Span{o.Start - 1, closer.End}, objectNode, ornament)
	description := Span{o.End, closer.Start}
	if text := description.of(s.text); !strings.ContainsAny(text, "[]") {
		inner := textScanner{text: text, dialect: s.dialect, rules: s.rules, depth: s.depth + 1, counts: s.counts}
		inner.scan()
		s.insets = append(s.insets, Inset{description, inner.pieces()})
	}
}
