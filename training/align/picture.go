package align

import (
	"fmt"
	"html"
	"slices"
	"strings"
	"unicode"

	"github.com/mattn/go-runewidth"
)

// A Picture is one pair with its links: a row for each source word, and a column for each target word.
type Picture struct {
	Source, Target []string
	Links          []Link
}

// printable keeps a word from steering a terminal or breaking XML.
func printable(word string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || r == 0xFFFE || r == 0xFFFF {
			return unicode.ReplacementChar
		}
		return r
	}, word)
}

func widest(words []string) (width int) {
	for _, word := range words {
		width = max(width, runewidth.StringWidth(printable(word)))
	}
	return width
}

// Text draws the grid for a terminal. The target words hang from their columns like stairs.
func (p Picture) Text() string {
	var out strings.Builder
	margin := widest(p.Source)
	for s, word := range p.Source {
		out.WriteString(runewidth.FillLeft(printable(word), margin))
		for t := range p.Target {
			mark := " ·"
			if slices.Contains(p.Links, Link{Source: uint16(s), Target: uint16(t)}) {
				mark = " ■"
			}
			out.WriteString(mark)
		}
		out.WriteByte('\n')
	}
	for t, word := range slices.Backward(p.Target) {
		fmt.Fprintf(&out, "%*s%s └ %s\n", margin, "", strings.Repeat(" │", t), printable(word))
	}
	return out.String()
}

// SVG draws the grid as an image.
func (p Picture) SVG() string {
	const side, letter, gap = 20, 8, 8
	left, top := widest(p.Source)*letter+2*gap, widest(p.Target)*letter+2*gap
	width, height := len(p.Target)*side, len(p.Source)*side
	var out strings.Builder
	fmt.Fprintf(&out, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" `+
		`font-family="monospace" font-size="13" dominant-baseline="central">
<rect width="100%%" height="100%%" fill="white"/>
<g transform="translate(%d %d)">
`, left+width+gap, top+height+gap, left, top)
	for _, l := range p.Links {
		fmt.Fprintf(&out, `<rect x="%d" y="%d" width="%d" height="%[3]d" fill="#1f5fa8"/>`+"\n",
			int(l.Target)*side, int(l.Source)*side, side)
	}
	for s, word := range p.Source {
		fmt.Fprintf(&out, `<rect y="%d" width="%d" height="%d" fill="none" stroke="#ccc"/>`+
			`<text x="%d" y="%d" text-anchor="end">%s</text>`+"\n",
			s*side, width, side, -gap, s*side+side/2, html.EscapeString(printable(word)))
	}
	for t, word := range p.Target {
		fmt.Fprintf(&out, `<rect x="%d" width="%d" height="%d" fill="none" stroke="#ccc"/>`+
			`<text transform="translate(%d %d) rotate(-90)">%s</text>`+"\n",
			t*side, side, height, t*side+side/2, -gap, html.EscapeString(printable(word)))
	}
	return out.String() + "</g>\n</svg>\n"
}
