package inline

import (
	"fmt"
	"html"
	"regexp"
	"strconv"
	"strings"

	"github.com/targum-mt/targum/internal/format/lines"
)

// A Code is what an HTML tag stands for while a segment is translated. A standalone one has no end.
type Code struct {
	start, end lines.Span
	paired     bool
}

// partners maps each piece that opens to the one that closes it. Markers that
// overlap others, or have no partner here, cannot be HTML elements and get none.
func partners(pieces []Piece) map[int]int {
	closedBy := map[int]int{}
	var open []int
	for i, p := range pieces {
		switch p.Role {
		case startTag, opener:
			open = append(open, i)
		case endTag, closer:
			for depth := len(open) - 1; depth >= 0; depth-- {
				first := pieces[open[depth]]
				if p.closes(first) {
					closedBy[open[depth]], open = i, open[:depth]
					break
				}
				if first.Role == startTag {
					break
				}
			}
		}
	}
	return closedBy
}

// ToHTML writes a segment with <span> for paired codes, and <img> for the others and for protected text.
func ToHTML(pieces []Piece) (string, []Code) {
	var b strings.Builder
	var codes []Code
	closedBy, closes := partners(pieces), map[int]bool{}
	for i := 0; i < len(pieces); i++ {
		p := pieces[i]
		switch last, paired := closedBy[i]; {
		case p.Role == Words:
			b.WriteString(html.EscapeString(p.text))
		case closes[i]:
			b.WriteString("</span>")
		case paired && !p.protected:
			fmt.Fprintf(&b, `<span data-code="%d">`, len(codes))
			codes = append(codes, Code{p.Span, pieces[last].Span, true})
			closes[last] = true
		default:
			i = max(i, last)
			fmt.Fprintf(&b, `<img data-code="%d">`, len(codes))
			codes = append(codes, Code{start: lines.Span{From: p.From, To: pieces[i].To}})
		}
	}
	return b.String(), codes
}

var codeTag = regexp.MustCompile(`<(span|img) data-code="(\d+)">|</span>`)

// FromHTML puts the codes back, if each is there once and they nest. It copies them from the document.
func FromHTML(fragment string, codes []Code, document string, escape func(string) string) (xml string, ok bool) {
	var b strings.Builder
	var open []Code
	seen, done := map[int]bool{}, 0
	for _, at := range codeTag.FindAllStringSubmatchIndex(fragment, -1) {
		b.WriteString(escape(html.UnescapeString(fragment[done:at[0]])))
		done = at[1]
		if at[2] < 0 {
			if len(open) == 0 {
				return "", false
			}
			b.WriteString(open[len(open)-1].end.Of(document))
			open = open[:len(open)-1]
			continue
		}
		n, err := strconv.Atoi(fragment[at[4]:at[5]])
		if err != nil || n >= len(codes) || seen[n] || codes[n].paired != (fragment[at[2]:at[3]] == "span") {
			return "", false
		}
		b.WriteString(codes[n].start.Of(document))
		seen[n] = true
		if codes[n].paired {
			open = append(open, codes[n])
		}
	}
	b.WriteString(escape(html.UnescapeString(fragment[done:])))
	return b.String(), len(seen) == len(codes) && len(open) == 0
}

func (p Piece) closes(first Piece) bool {
	if first.Role == startTag {
		return p.Role == endTag
	}
	return p.Role == closer && first.key == p.key
}
