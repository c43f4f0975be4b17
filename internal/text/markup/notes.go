package markup

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxNoteNodes is the most nodes that a footnote mark or an exponent has, and so bounds the work for each element.
const maxNoteNodes = 16

var (
	// noteMarkPattern matches what is a footnote mark or a counter even if it is not raised.
	noteMarkPattern = regexp.MustCompile(`^(?:\d{1,4}|\[\w{1,4}\]|\(\d{1,4}\)|[*†‡§®™]{1,3})$`)
	// noteBasePattern matches the end of what such a mark may follow. The A of A4 is none, nor the 3. of 3.14.
	noteBasePattern = regexp.MustCompile(`(?:\pL\p{Ll}{2}|\pL\pL[.,;:!?"”’)»]+|[。、])$`)
	longWordPattern = regexp.MustCompile(`\pL{4}`)
)

// findNotes makes attachments of footnote marks and exponents, and objects of formulas such as H<sub>2</sub>O.
// It returns the words within those attachments.
func findNotes(d *dialect, document string, nodes []node) []Inset {
	var insets []Inset
	for i := 0; i < len(nodes); i++ {
		n := &nodes[i]
		if n.kind != startNode {
			continue
		}
		if n.traits&clings != 0 && n.last+1 < len(nodes) { // ruby text needs no end tag
			next := nodes[n.last+1]
			n.closed = n.closed || next.kind == endNode || next.traits&clings != 0
		}
		if n.closed && n.traits&(untranslated|clings|breaksRun|literal) == 0 && n.last-i < maxNoteNodes {
			note := note{document, nodes, i}
			if note.classify() {
				insets = note.appendWords(insets, d)
			}
		}
		if n.traits&(untranslated|clings) != 0 {
			i = n.last
		}
	}
	return insets
}

// A note is a small element that may belong to the word before it.
type note struct {
	document string
	nodes    []node
	start    int
}

// classify gives the note its traits, and reports whether it is an attachment.
func (n note) classify() bool {
	start := &n.nodes[n.start]
	text, position, ok := n.content()
	if !ok {
		return false
	}
	before, after := n.textAt(n.start-1), n.textAt(start.last+1)
	base, rest := lastWord(before), firstWord(after)
	isLetter := func(word string) bool { return utf8.RuneCountInString(word) == 1 && !isNumber(word) }
	switch {
	case position == 0:
		if rest != "" || !noteMarkPattern.MatchString(text) || !noteBasePattern.MatchString(tail(before, 32)) {
			return false
		}
	case position == subscript && base+rest != "", base != "" && rest != "", isLetter(base + rest):
		n.takeWord(base, rest)
		return false
	case unicode.IsSpace(lastRune(before)) && (before != "" || !n.followsTag()):
		return n.classifyLoose(before, text, rest)
	case rest != "":
		n.nodes[start.last+1].parted = true
	}
	start.traits |= clings
	return true
}

// classifyLoose is classify for raised or lowered text that touches no word before it.
func (n note) classifyLoose(before, text, rest string) bool {
	start := &n.nodes[n.start]
	switch {
	case longWordPattern.MatchString(text):
	case hasWord(before) && rest == "":
		n.takeBefore(len(before) - len(strings.TrimRight(before, htmlSpace)))
		start.traits |= clings
		return true
	default:
		start.traits |= untranslated | ornament
	}
	return false
}

// content returns the note's text, and whether all of that is raised or lowered. It must hold only text and tags.
func (n note) content() (text string, position trait, ok bool) {
	for _, inner := range n.nodes[n.start : n.nodes[n.start].last+1] {
		switch {
		case inner.traits&(breaksRun|untranslated|literal) != 0 || inner.kind == boundaryNode:
			return "", 0, false
		case inner.kind == textNode:
			text += inner.of(n.document)
		case inner.kind == startNode && text == "" && n.endsWith(inner):
			position |= inner.traits & (superscript | subscript)
		}
	}
	return text, position, text != ""
}

// endsWith reports whether only end tags follow an element within the note.
func (n note) endsWith(inner node) bool {
	return skipTags(n.nodes[:n.nodes[n.start].last+1], inner.last, endNode) > n.nodes[n.start].last
}

// followsTag reports whether the note touches the end of an element or an object.
func (n note) followsTag() bool {
	if n.start == 0 {
		return false
	}
	before := n.nodes[n.start-1]
	return before.kind != startNode && before.kind != boundaryNode && before.traits&breaksRun == 0
}

func (n note) textAt(i int) string {
	if i < 0 || i >= len(n.nodes) || n.nodes[i].kind != textNode {
		return ""
	}
	return n.nodes[i].of(n.document)
}

// takeWord makes one object of the note and the parts of a word around it.
func (n note) takeWord(before, after string) {
	start := &n.nodes[n.start]
	start.traits |= untranslated
	n.takeBefore(len(before))
	if after != "" {
		n.nodes[start.last].End += len(after)
		n.nodes[start.last+1].Start += len(after)
	}
}

func (n note) takeBefore(length int) {
	if length > 0 {
		n.nodes[n.start].Start -= length
		n.nodes[n.start-1].End -= length
	}
}

// appendWords adds what is to be translated of a note such as [citation needed].
func (n note) appendWords(insets []Inset, d *dialect) []Inset {
	for _, inner := range n.nodes[n.start:n.nodes[n.start].last] {
		text := inner.of(n.document)
		if inner.kind == textNode && longWordPattern.MatchString(entitiesPattern.ReplaceAllString(text, "")) {
			insets = appendInset(insets, d, n.document, inner.Span)
		}
	}
	return insets
}

var entitiesPattern = regexp.MustCompile(`&\w+;`)

// attachOrnaments makes attachments of the images and icons before a sentence or at the start of an element.
// As objects they would take the place of its first word.
func attachOrnaments(document string, nodes []node) {
	atStart, afterText := true, false
	for i := range nodes {
		n := &nodes[i]
		switch {
		case n.kind == boundaryNode || n.kind == startNode:
			atStart, afterText = true, false
		case n.isText(document):
			atStart, afterText = endsWithStop(n.of(document)), true
		case n.kind != objectNode || n.traits&clings != 0:
		case atStart && n.traits&ornament != 0 && startsSentence(document, nodes[i+1:]):
			n.traits |= clings
			if next := &nodes[i+1]; next.kind == textNode && !afterText {
				next.Start = trim(document, next.Span, isHTMLSpace).Start
				n.End = next.Start
			}
			afterText = false
		default:
			atStart = false
		}
	}
}

// startsSentence reports whether the text of nodes needs nothing before it, as "is our logo" would.
func startsSentence(document string, nodes []node) bool {
	spaced := false
	for _, n := range nodes[:min(len(nodes), maxNoteNodes)] {
		switch {
		case n.kind == textNode:
			text := n.of(document)
			spaced = spaced || unicode.IsSpace(firstRune(text)) && text != ""
			if n.isText(document) {
				first := firstRune(strings.TrimLeft(text, htmlSpace+`"'“‘«„¿¡(`))
				return unicode.IsUpper(first) || spaced && isAlphanumeric(first) && !unicode.IsLower(first)
			}
		case n.kind == boundaryNode, n.kind == objectNode && n.traits&ornament == 0:
			return false
		}
	}
	return false
}
