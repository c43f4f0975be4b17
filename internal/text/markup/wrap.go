package markup

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	// fullLine is the length, in characters, from which a line may have been broken for its length alone.
	fullLine = 50
	// shortWord is the length of most articles and prepositions, which end no sentence.
	shortWord = 3
	// maxLine is how much of a line, in bytes, shows what it is.
	maxLine = 400
)

var (
	// columnsPattern matches a line of a table or of a usage text.
	columnsPattern = regexp.MustCompile(`[^\s.?!]  +\S|\S\t|\||\[[-A-Z]|^(?i:usage):`)
	// itemPattern matches a line that starts an item of a list, an option or a field.
	itemPattern        = regexp.MustCompile(`^(?:[-*+•–—#>$]|\(?(?:\d+|\pL)[.)]\s|\S+(?::|\s+[-=–—])\s|\S+=)`)
	sentenceEndPattern = regexp.MustCompile(`[` + stops + `](?:[\s"')”»]|$)`)
	tagsPattern        = regexp.MustCompile(`<[^<>]*>`)
)

// continues reports whether next goes on with a sentence that was wrapped at the end of line. Neither is indented.
func continues(line, next string) bool {
	last, first := lastRune(line), firstRune(next)
	open := isAlphanumeric(last) || strings.ContainsRune(`,;"')”»}`+Object, last) && !endsWithStop(line)
	if !open || !hasWord(next) || itemPattern.MatchString(next) ||
		columnsPattern.MatchString(line) || columnsPattern.MatchString(next) {
		return false
	}
	ends, phrase := sentenceEndPattern.MatchString(next), strings.Contains(line, " ")
	if utf8.RuneCountInString(line) >= fullLine {
		// Messages often have no stop, so a capital starts another unless this one is plainly unfinished.
		unfinished := last == ',' || utf8.RuneCountInString(lastWord(line)) <= shortWord && !unicode.IsDigit(last) &&
			strings.HasSuffix(line, " "+strings.ToLower(lastWord(line)))
		return unfinished || unicode.IsLetter(first) && !unicode.IsUpper(first) || ends && !startsCapital(next)
	}
	// A short line may be a title or an item, unless the two read as the start and the rest of a sentence.
	starts := unicode.IsUpper(firstRune(line))
	return unicode.IsLower(first) && phrase && (starts || ends) && !strings.Contains(line, ": ")
}

func startsCapital(text string) bool { return unicode.IsUpper(firstRune(text)) || text[0] == '%' }

// withoutTags returns a line as continues takes it.
func withoutTags(line string) string {
	return strings.TrimSpace(tagsPattern.ReplaceAllString(line, ""))
}

// wrapsInMarkup is continues for the plain text before a line break and the markup after it.
func wrapsInMarkup(before, after string) bool {
	before = tail(before, maxLine)
	line := before[strings.LastIndexByte(before, '\n')+1:]
	next, _, _ := strings.Cut(head(after, maxLine), "\n")
	return continues(strings.TrimSpace(line), withoutTags(next))
}

// Wrapped is a text whose sentences have been put on one line each. Lists, tables and paragraphs keep their lines.
type Wrapped struct {
	Text   string
	widths []int // for each line of Text, that of the longest line that was joined into it, or 0
}

// JoinWrapped finds the sentences that were wrapped in a message. Unlike Unwrap it joins only what plainly is one.
func JoinWrapped(text string) Wrapped {
	lines := strings.Split(text, "\n")
	var joined []string
	var widths []int
	for len(lines) > 0 {
		n := wrappedLines(lines)
		line, width := joinLines(lines[:n])
		joined, widths = append(joined, line), append(widths, width)
		lines = lines[n:]
	}
	return Wrapped{strings.Join(joined, "\n"), widths}
}

// wrappedLines counts the lines that are one with the first.
func wrappedLines(lines []string) int {
	previous := withoutTags(lines[0])
	for n := 1; n < len(lines); n++ {
		next := withoutTags(lines[n])
		// Only the first line may hang out of the others.
		step := len(indentOf(lines[n])) - len(indentOf(lines[n-1]))
		if step < 0 || step > 0 && n > 1 || !continues(previous, next) {
			return n
		}
		if utf8.RuneCountInString(previous) < fullLine { // a short line is judged with its sentence's start
			next = previous + " " + next
		}
		previous = next
	}
	return len(lines)
}

func joinLines(lines []string) (joined string, width int) {
	if len(lines) == 1 {
		return lines[0], 0
	}
	texts := make([]string, len(lines))
	for i, line := range lines {
		texts[i] = strings.TrimSpace(line)
		width = max(width, utf8.RuneCountInString(withoutTags(line)))
	}
	last := lines[len(lines)-1]
	ending := last[len(strings.TrimRightFunc(last, unicode.IsSpace)):]
	return indentOf(lines[0]) + strings.Join(texts, " ") + ending, width
}

func indentOf(line string) string { return line[:len(line)-len(strings.TrimLeft(line, " \t"))] }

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
	indent := indentOf(line)
	var out strings.Builder
	out.WriteString(indent)
	column, depth := 0, 0
	for i, word := range strings.Split(line[len(indent):], " ") {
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
		depth += strings.Count(word, "<") + strings.Count(word, "{")
		depth -= strings.Count(word, ">") + strings.Count(word, "}")
	}
	return out.String()
}
