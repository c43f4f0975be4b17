package inline

import (
	"fmt"
	"html"
	"regexp"
	"strconv"
	"strings"
)

// A Builder writes a segment as HTML, with <span> for each pair of its codes and <img> for the others.
// A code is any piece of a file that must come back as it was.
type Builder struct {
	fragment strings.Builder
	codes    []code
	open     []int // indexes into codes
}

type code struct {
	start, end string
	paired     bool
}

// Text adds text as a reader sees it.
func (b *Builder) Text(text string) { b.fragment.WriteString(html.EscapeString(text)) }

// Code adds a code that stands alone.
func (b *Builder) Code(raw string) {
	fmt.Fprintf(&b.fragment, `<img data-code="%d">`, len(b.codes))
	b.codes = append(b.codes, code{start: raw})
}

// Open adds a code that Close must end.
func (b *Builder) Open(raw string) {
	fmt.Fprintf(&b.fragment, `<span data-code="%d">`, len(b.codes))
	b.open = append(b.open, len(b.codes))
	b.codes = append(b.codes, code{start: raw, paired: true})
}

// Close ends the innermost open code.
func (b *Builder) Close(raw string) {
	last := len(b.open) - 1
	b.fragment.WriteString("</span>")
	b.codes[b.open[last]].end, b.open = raw, b.open[:last]
}

// HTML returns the segment.
func (b *Builder) HTML() string { return b.fragment.String() }

var codeTag = regexp.MustCompile(`<(span|img) data-code="(\d+)">|</span>`)

// Restore puts the codes back into a translation of HTML, if each is there once and they nest.
// It writes the text between them with escape.
func (b *Builder) Restore(fragment string, escape func(string) string) (restored string, ok bool) {
	var out strings.Builder
	var open []code
	seen, done := map[int]bool{}, 0
	for _, at := range codeTag.FindAllStringSubmatchIndex(fragment, -1) {
		out.WriteString(escape(html.UnescapeString(fragment[done:at[0]])))
		done = at[1]
		if at[2] < 0 {
			if len(open) == 0 {
				return "", false
			}
			out.WriteString(open[len(open)-1].end)
			open = open[:len(open)-1]
			continue
		}
		n, err := strconv.Atoi(fragment[at[4]:at[5]])
		if err != nil || n >= len(b.codes) || seen[n] || b.codes[n].paired != (fragment[at[2]:at[3]] == "span") {
			return "", false
		}
		out.WriteString(b.codes[n].start)
		seen[n] = true
		if b.codes[n].paired {
			open = append(open, b.codes[n])
		}
	}
	out.WriteString(escape(html.UnescapeString(fragment[done:])))
	return out.String(), len(seen) == len(b.codes) && len(open) == 0
}
