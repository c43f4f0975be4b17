package markup

import (
	"bytes"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	// fullLine is the length, in characters, from which a line may have been broken for its length alone.
	fullLine = 50
	// maxLine is how much of a line, in bytes, shows what it is.
	maxLine = 400
)

var (
	// columnsPattern matches a line of a table or of a usage text.
	columnsPattern = regexp.MustCompile(`[^\s.?!]  +\S|\S\t|\||\[[-A-Z]|^(?i:usage):`)
	// itemPattern matches a line that starts an item of a list, an option or a field.
	itemPattern = regexp.MustCompile(`^(?:[-*+•–—#>$]|\(?(?:\d+|\pL)[.)]\s|\S+(?::|\s+[-=–—])\s|\S+=)`)
	tagsPattern = regexp.MustCompile(`<[^<>]*>`)
)

// continues reports whether next goes on with a sentence that was wrapped at the end of line. Neither is indented.
func continues(line, next string) bool {
	last, first := lastRune(line), firstRune(next)
	open := isAlphanumeric(last) || strings.ContainsRune(`,;"')”»}`+Object, last) && !endsWithStop(line)
	if !open || !hasWord(next) || itemPattern.MatchString(next) ||
		columnsPattern.MatchString(line) || columnsPattern.MatchString(next) {
		return false
	}
	if utf8.RuneCountInString(line) >= fullLine {
		return true
	}
	// A short line may be a title or an item, unless the two read as the start and the rest of a sentence.
	starts, ends := unicode.IsUpper(firstRune(line)), strings.ContainsFunc(next, isStop)
	phrase := strings.Contains(line, " ")
	return unicode.IsLower(first) && (starts && (phrase || ends) || phrase && ends) && !strings.Contains(line, ": ")
}

// wrapsInMarkup is continues for the plain text before a line break and the markup after it.
func wrapsInMarkup(before, after string) bool {
	before = tail(before, maxLine)
	line := before[strings.LastIndexByte(before, '\n')+1:]
	next, _, _ := strings.Cut(head(after, maxLine), "\n")
	next = strings.TrimSpace(tagsPattern.ReplaceAllString(next, ""))
	// A file may have a snippet on each line, however long.
	return unicode.IsLower(firstRune(next)) && continues(strings.TrimSpace(line), next)
}

// Wrapped is a text whose sentences have been put on one line each. Lists, tables and paragraphs keep their lines.
type Wrapped struct {
	Text   string
	widths []int // for each line of Text, that of the longest line that was joined into it, or 0
}

// JoinWrapped finds the sentences that were wrapped in a message. Unlike Unwrap it joins only what plainly is one.
func JoinWrapped(text string) Wrapped {
	var joined []byte
	var widths []int
	previous, width := "", 0
	for line := range strings.Lines(text) {
		content := strings.TrimSpace(line)
		if len(joined) > 0 && continues(previous, content) {
			joined = append(joined[:len(joined)-trailingSpace(joined)], ' ')
			line = strings.TrimLeftFunc(line, unicode.IsSpace)
			width = max(width, utf8.RuneCountInString(content))
			widths[len(widths)-1] = width
			if utf8.RuneCountInString(previous) < fullLine { // what follows is judged with the sentence's start
				content = previous + " " + content
			}
		} else {
			width = utf8.RuneCountInString(content)
			widths = append(widths, 0)
		}
		joined = append(joined, line...)
		previous = content
	}
	return Wrapped{string(joined), widths}
}

func trailingSpace(text []byte) int {
	return len(text) - len(bytes.TrimRightFunc(text, unicode.IsSpace))
}

// Rewrap breaks the lines of a translation of Text at the width that full lines had in the source.
func (w Wrapped) Rewrap(translation string) string {
	lines := strings.Split(translation, "\n")
	for i, width := range w.widths[:min(len(w.widths), len(lines))] {
		if width >= fullLine {
			lines[i] = wrap(lines[i], width)
		}
	}
	return strings.Join(lines, "\n")
}

// wrap breaks a line only before a letter, and within no tag or placeholder.
func wrap(line string, width int) string {
	text := strings.TrimLeft(line, " \t")
	indent := line[:len(line)-len(text)]
	var out strings.Builder
	out.WriteString(indent)
	column, depth := 0, 0
	for i, word := range strings.Split(text, " ") {
		length := utf8.RuneCountInString(word)
		switch {
		case i == 0:
		case column+1+length > width && depth <= 0 && unicode.IsLetter(firstRune(word)):
			out.WriteString("\n" + indent)
			column = 0
		default:
			out.WriteByte(' ')
			column++
		}
		out.WriteString(word)
		column += length
		depth += strings.Count(word, "<") + strings.Count(word, "{") - strings.Count(word, ">") - strings.Count(word, "}")
	}
	return out.String()
}
