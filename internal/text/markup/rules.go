package markup

import (
	"regexp"
	"strings"
)

// Rules say how to cut a document into runs. The zero Rules are the format's own.
type Rules struct {
	// Source and Target, if given, are the languages between whose plural classes ICU's choices are translated.
	Source, Target string
	// These name the elements to leave alone, those that always end a run, and those that never do.
	Ignored, Splitting, NonSplitting []string
	// NoOutline has only the Splitting elements end a run of XML.
	NoOutline  bool
	LineBreaks LineBreaks
	// IsWord, if not nil, says whether the source language has a word. It tells
	// two words that only tags part from the halves of one.
	IsWord func(word string) bool
}

// LineBreaks says whether a line break ends a sentence.
type LineBreaks uint8

// The meanings of a line break.
const (
	ByFormat LineBreaks = iota // it does, except within an HTML element or what is plainly one sentence
	Hard                       // it always does
	Soft                       // it does not, where it only wraps a sentence
)

// named returns the traits that the rules give to elements, by their names as fold spells them.
func (r Rules) named(fold func(string) string) map[string]trait {
	named := map[string]trait{}
	lists := map[trait][]string{untranslated | optedOut: r.Ignored, breaksRun: r.Splitting, inline: r.NonSplitting}
	for t, names := range lists {
		for _, name := range names {
			named[fold(name)] |= t
		}
	}
	return named
}

var lineBreakPattern = regexp.MustCompile(`[ \t]*\r?\n\s*`)

// Unwrap joins the lines that a sentence of plain text was wrapped into. Other line breaks stay.
func Unwrap(text string) string {
	var joined strings.Builder
	copied := 0
	for _, gap := range lineBreakPattern.FindAllStringIndex(text, -1) {
		if gap[1] < len(text) && wraps(text[:gap[0]], text[gap[0]:gap[1]]) {
			joined.WriteString(text[copied:gap[0]])
			joined.WriteByte(' ')
			copied = gap[1]
		}
	}
	return joined.String() + text[copied:]
}

// wraps reports whether gap, which is white space, is one line break within a sentence.
func wraps(before, gap string) bool {
	return before != "" && strings.Count(gap, "\n") == 1 && !endsWithStop(before)
}
