package markup

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A joint is where nothing but tags lies between two stretches of text.
type joint struct {
	before, after string
	siblings      bool // one element ends there and another starts
	middle, next  int  // nodes: the first that is no end tag, and the text after the tags
}

func joints(document string, nodes []node) iter.Seq[joint] {
	return func(yield func(joint) bool) {
		for i := 0; i < len(nodes); i++ {
			if nodes[i].traits&(untranslated|clings) != 0 {
				i = nodes[i].last
			}
			if nodes[i].kind != textNode {
				continue
			}
			middle := skipTags(nodes, i+1, endNode)
			next := skipTags(nodes, middle, startNode)
			if next == i+1 || next == len(nodes) || nodes[next].kind != textNode {
				continue
			}
			siblings := i+1 < middle && middle < next
			if !yield(joint{nodes[i].of(document), nodes[next].of(document), siblings, middle, next}) {
				return
			}
		}
	}
}

// skipTags returns the first node from i on that is no ordinary tag of a kind.
func skipTags(nodes []node, i int, kind nodeKind) int {
	for i < len(nodes) && nodes[i].kind == kind && nodes[i].traits&(untranslated|literal|clings) == 0 {
		i++
	}
	return i
}

// partsHTML reports whether the joint lies between two words. HTML often styles a part of one, so it takes evidence.
func (j joint) partsHTML(isWord func(string) bool) bool {
	if j.siblings && j.capitalFollows() {
		return true
	}
	before, after := lastWord(j.before), firstWord(j.after)
	standsAlone := func(word string) bool {
		return isNumber(word) || utf8.RuneCountInString(word) > 1 && isKnown(word, isWord)
	}
	return (j.siblings || j.capitalFollows()) && standsAlone(before) && standsAlone(after) && !j.isOneWord(isWord)
}

// partsXML is partsHTML for XML, whose neighbouring elements are more often fields than parts of a word.
func (j joint) partsXML(isWord func(string) bool) bool {
	last, first := lastRune(j.before), firstRune(j.after)
	fields := j.siblings && !unicode.IsSpace(last) && (unicode.IsLetter(first) || inWord(last) && inWord(first))
	return j.capitalFollows() || fields && !j.isOneWord(isWord)
}

func (j joint) capitalFollows() bool {
	last := lastRune(j.before)
	return (unicode.IsLower(last) || isStop(last)) && unicode.IsUpper(firstRune(j.after))
}

func (j joint) isOneWord(isWord func(string) bool) bool {
	before, after := lastWord(j.before), firstWord(j.after)
	return before != "" && after != "" && !isNumber(after) && isKnown(before+after, isWord)
}

func isKnown(word string, isWord func(string) bool) bool {
	return isWord != nil && (isWord(word) || isWord(strings.ToLower(word)))
}
