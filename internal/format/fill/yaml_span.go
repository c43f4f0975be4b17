package fill

import (
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"

	"github.com/targum-mt/targum/internal/format/lines"
)

// The parser tells only the line and column where a node starts. This file finds its bytes in a text that is valid.

const (
	yamlBreaks  = "\r\n\u0085\u2028\u2029"
	yamlSpace   = " \t" + yamlBreaks
	blockStyles = yaml.LiteralStyle | yaml.FoldedStyle
)

// A yamlCursor moves forward through a text.
type yamlCursor struct {
	text             string
	at, line, column int // all from 0
}

func (c *yamlCursor) offset(node *yaml.Node) int {
	for c.at < len(c.text) && (c.line+1 < node.Line || c.line+1 == node.Line && c.column+1 < node.Column) {
		if size := breakLength(c.text[c.at:]); size > 0 {
			c.at, c.line, c.column = c.at+size, c.line+1, 0
			continue
		}
		_, size := utf8.DecodeRuneInString(c.text[c.at:])
		c.at, c.column = c.at+size, c.column+1
	}
	return c.at
}

// breakLength is that of the line break that starts a text, or 0.
func breakLength(text string) int {
	if strings.HasPrefix(text, "\r\n") {
		return len("\r\n")
	}
	if r, size := utf8.DecodeRuneInString(text); (r < ' ' || r > '~') && strings.ContainsRune(yamlBreaks, r) {
		return size
	}
	return 0
}

func columnOf(text string, at int) int {
	before := strings.TrimRightFunc(text[:at], func(r rune) bool { return !strings.ContainsRune(yamlBreaks, r) })
	return utf8.RuneCountInString(text[len(before):at])
}

// until returns the offset of the next of some characters, or the text's end.
func until(text string, at int, characters string) int {
	if n := strings.IndexAny(text[at:], characters); n >= 0 {
		return at + n
	}
	return len(text)
}

// past returns the offset after a run of some characters.
func past(text string, at int, characters string) int {
	return len(text) - len(strings.TrimLeft(text[at:], characters))
}

// pastComments skips comments and some characters around them.
func pastComments(text string, at int, characters string) int {
	at = past(text, at, characters)
	for strings.HasPrefix(text[at:], "#") {
		at = past(text, until(text, at, yamlBreaks), characters)
	}
	return at
}

// skipProperties returns where the content of a node starts, after its anchor and tag.
func skipProperties(text string, at int) int {
	for at < len(text) && (text[at] == '&' || text[at] == '!') {
		at = pastComments(text, until(text, at, yamlSpace), yamlSpace)
	}
	return at
}

// closingBracket returns the end of a flow collection whose last member ends at an offset.
func closingBracket(text string, at int) int {
	return min(pastComments(text, at, yamlSpace+",:?")+1, len(text))
}

// scalarSpan leaves out a scalar's properties. That of a block starts at its header.
func scalarSpan(text string, start int, node *yaml.Node) lines.Span {
	style := node.Style &^ yaml.TaggedStyle
	if style == 0 && node.Value == "" {
		end := emptyEnd(text, start, node)
		return lines.Span{From: end, To: end}
	}
	from := skipProperties(text, start)
	switch {
	case style == 0:
		return lines.Span{From: from, To: pastWords(text, from, node.Value)}
	case style&blockStyles != 0:
		return lines.Span{From: from, To: blockEnd(text, from, node.Value)}
	}
	return lines.Span{From: from, To: closingQuote(text, from)}
}

// emptyEnd skips the properties that a scalar with no content has.
func emptyEnd(text string, at int, node *yaml.Node) int {
	isTagged := node.Style&yaml.TaggedStyle != 0 || strings.HasPrefix(text[at:], "!") // a bare ! sets no style
	for _, has := range []bool{node.Anchor != "", isTagged} {
		if has {
			at = until(text, pastComments(text, at, yamlSpace), yamlSpace+",]}")
		}
	}
	return at
}

// pastWords returns the end of the last word of a value that is written without escapes.
func pastWords(text string, at int, value string) int {
	for word := range strings.FieldsFuncSeq(value, func(r rune) bool { return strings.ContainsRune(yamlSpace, r) }) {
		at = min(past(text, at, yamlSpace)+len(word), len(text))
	}
	return at
}

// blockEnd returns the end of a block's last line, which is empty if the block keeps such lines.
func blockEnd(text string, header int, value string) int {
	at := until(text, pastWords(text, until(text, header, yamlBreaks), value), yamlBreaks)
	tail := value[len(strings.TrimRight(value, yamlSpace)):]
	blankLines := strings.Count(strings.TrimSuffix(tail, "\n"), "\n")
	if tail == value && value != "" {
		blankLines++ // no word took us past the header's line
	}
	for range blankLines {
		at = until(text, at+breakLength(text[at:]), yamlBreaks)
	}
	return at
}

func closingQuote(text string, from int) int {
	for at := from + 1; at < len(text); at++ {
		switch quote := text[from]; {
		case quote == '"' && text[at] == '\\', quote == '\'' && strings.HasPrefix(text[at:], "''"):
			at++
		case text[at] == quote:
			return at + 1
		}
	}
	return len(text)
}
