package bitext

import (
	"fmt"
	"html"
	"regexp"
	"strconv"
	"strings"
)

// A code is what an HTML tag stands for while a segment is translated. A standalone one has no end.
type code struct {
	start, end span
	paired     bool
}

// partners maps each piece that opens to the one that closes it. Markers that
// overlap others, or have no partner here, cannot be HTML elements and get none.
func partners(pieces []piece) map[int]int {
	closedBy := map[int]int{}
	var open []int
	for i, p := range pieces {
		switch p.kind {
		case startTag, opener:
			open = append(open, i)
		case endTag, closer:
			for depth := len(open) - 1; depth >= 0; depth-- {
				first := pieces[open[depth]]
				if first.kind == startTag && p.kind == endTag || first.kind == opener && p.kind == closer && first.key == p.key {
					closedBy[open[depth]], open = i, open[:depth]
					break
				}
				if first.kind == startTag {
					break
				}
			}
		}
	}
	return closedBy
}

// toHTML writes a segment with <span> for paired codes, and <img> for the others and for protected text.
func toHTML(pieces []piece) (string, []code) {
	var b strings.Builder
	var codes []code
	closedBy, closes := partners(pieces), map[int]bool{}
	for i := 0; i < len(pieces); i++ {
		p := pieces[i]
		switch last, paired := closedBy[i]; {
		case p.kind == words:
			b.WriteString(html.EscapeString(p.text))
		case closes[i]:
			b.WriteString("</span>")
		case paired && !p.protected:
			fmt.Fprintf(&b, `<span data-code="%d">`, len(codes))
			codes, closes[last] = append(codes, code{p.span, pieces[last].span, true}), true
		default:
			i = max(i, last)
			fmt.Fprintf(&b, `<img data-code="%d">`, len(codes))
			codes = append(codes, code{start: span{p.from, pieces[i].to}})
		}
	}
	return b.String(), codes
}

var codeTag = regexp.MustCompile(`<(span|img) data-code="(\d+)">|</span>`)

// fromHTML puts the codes back, if each is there once and they nest.
func (d *document) fromHTML(fragment string, codes []code) (xml string, ok bool) {
	var b strings.Builder
	var open []code
	seen, done := map[int]bool{}, 0
	for _, at := range codeTag.FindAllStringSubmatchIndex(fragment, -1) {
		b.WriteString(d.escapeXML(html.UnescapeString(fragment[done:at[0]])))
		if done = at[1]; at[2] < 0 {
			if len(open) == 0 {
				return "", false
			}
			b.WriteString(d.at(open[len(open)-1].end))
			open = open[:len(open)-1]
			continue
		}
		n, err := strconv.Atoi(fragment[at[4]:at[5]])
		if err != nil || n >= len(codes) || seen[n] || codes[n].paired != (fragment[at[2]:at[3]] == "span") {
			return "", false
		}
		b.WriteString(d.at(codes[n].start))
		if seen[n] = true; codes[n].paired {
			open = append(open, codes[n])
		}
	}
	b.WriteString(d.escapeXML(html.UnescapeString(fragment[done:])))
	return b.String(), len(seen) == len(codes) && len(open) == 0
}
