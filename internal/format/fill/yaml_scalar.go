package fill

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v4"
)

// scalarOf writes a string on one line, in the given style if that can hold it.
func scalarOf(text string, style yaml.Style, inFlow bool) string {
	switch {
	case strings.ContainsFunc(text, needsEscape):
	case style == yaml.SingleQuotedStyle:
		return "'" + strings.ReplaceAll(text, "'", "''") + "'"
	case style == 0 && canBePlain(text, inFlow):
		return text
	}
	return doubleQuoted(text)
}

func needsEscape(r rune) bool {
	return unicode.IsControl(r) || r > '~' && strings.ContainsRune("\u2028\u2029\ufeff\ufffe\uffff", r)
}

func doubleQuoted(text string) string {
	var out strings.Builder
	out.WriteByte('"')
	for _, r := range text {
		switch {
		case r != '"' && r != '\\' && !needsEscape(r):
			out.WriteRune(r)
		case shortEscapes[r] != "":
			out.WriteString(shortEscapes[r])
		default:
			fmt.Fprintf(&out, `\u%04X`, r)
		}
	}
	out.WriteByte('"')
	return out.String()
}

// plainStart matches a start that no version of YAML takes for a mark, a number or a date.
var plainStart = regexp.MustCompile(`^(?:\pL|[($„“«¿¡]|\d+ \pL)`)

func canBePlain(text string, inFlow bool) bool {
	return plainStart.MatchString(text) && !oldBoolean.MatchString(text) && strings.Trim(text, "yYnN") != "" &&
		!strings.Contains(text, ": ") && !strings.Contains(text, " #") && strings.TrimRight(text, ": ") == text &&
		(!inFlow || !strings.ContainsAny(text, ",[]{}?:"))
}

// canBeBlock says whether a text may take the place of a block's words, under the same header.
func canBeBlock(text, old string) bool {
	words, oldWords := strings.Trim(text, yamlSpace), strings.Trim(old, yamlSpace)
	before, after, _ := strings.Cut(old, oldWords)
	isForbidden := func(r rune) bool { return r != '\n' && r != '\t' && needsEscape(r) }
	return words != "" && oldWords != "" && text == before+words+after && !strings.ContainsFunc(text, isForbidden) &&
		!strings.ContainsAny(before, " \t") && strings.Trim(after, "\n") == "" &&
		endsIndented(words) == endsIndented(oldWords)
}

func endsIndented(text string) bool { return isIndented(text[strings.LastIndexByte(text, '\n')+1:]) }

func isIndented(line string) bool { return strings.IndexAny(line, " \t") == 0 }

// blockLines writes the words of a block. A folded one needs an empty line for each break that folding would take.
func blockLines(words string, folded bool, newline, indent string) string {
	var out strings.Builder
	previous := ""
	for line := range strings.SplitSeq(words, "\n") {
		if previous != "" {
			out.WriteString(newline)
		}
		if line == "" {
			continue
		}
		if folded && previous != "" && !isIndented(previous) && !isIndented(line) {
			out.WriteString(newline)
		}
		if previous != "" {
			out.WriteString(indent)
		}
		out.WriteString(line)
		previous = line
	}
	return out.String()
}
