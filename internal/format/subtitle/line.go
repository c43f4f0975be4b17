package subtitle

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/targum-mt/targum/internal/format/lines"
)

const (
	timestamp = `<\d[\d:.]+>`
	tag       = `</?[A-Za-z][^<>]*>|` + timestamp + `|\{(?:\\|[A-Za-z]:)[^{}]*\}`
	entity    = `&#?\w+;`
	// maxOpen bounds how many tags may wait for their end tags.
	maxOpen = 16
)

var (
	codePattern      = regexp.MustCompile(tag + `|` + entity)
	timestampPattern = regexp.MustCompile(timestamp)
	// turnPattern matches what marks a new speaker or a song at the start of a line.
	turnPattern = regexp.MustCompile(`^(?:[-‐–—]+(?:\s|$)|[-‐–—]\D|>>|&gt;|[♪♫]|# )`)
	// textEntities are those that WebVTT needs to write text.
	textEntities = map[string]bool{"&amp;": true, "&lt;": true, "&gt;": true}
)

// A code is a tag or an entity.
type code struct {
	lines.Span
	partner *code // the tag that ends or starts it
	atEdge  bool  // whether only tags and marks part it from an end of its line
}

// A line is the part of a cue's line that is translated. What surrounds it stays in place.
type line struct {
	lines.Span
	codes []*code
	style string // the tags that it is set in
	turn  bool   // whether it is marked as another speaker's
}

// linesOf finds the text of each line of a cue, and the codes within that.
func (d Dialect) linesOf(cue Cue, content string) []line {
	all := make([]line, len(cue.Lines))
	for i, span := range cue.Lines {
		all[i] = line{Span: span, codes: d.codesOf(span, content)}
	}
	pairTags(all, content)
	for _, l := range all {
		isTag := func(c *code) bool { return content[c.From] != '&' }
		inner := l.trimmed(content, isTag)
		for _, c := range l.codes {
			c.atEdge = isTag(c) && (c.To <= inner.From || c.From >= inner.To)
		}
	}
	style := ""
	for i, l := range all {
		all[i] = l.trimmed(content, func(c *code) bool { return c.atEdge && (c.partner == nil || c.partner.atEdge) })
		if all[i].style != "" {
			style = all[i].style
		}
		all[i].style = style
	}
	return all
}

func (d Dialect) codesOf(s lines.Span, content string) (codes []*code) {
	if !strings.ContainsAny(s.Of(content), "<{&") {
		return nil
	}
	for _, at := range codePattern.FindAllStringIndex(s.Of(content), -1) {
		c := &code{Span: lines.Span{From: s.From + at[0], To: s.From + at[1]}}
		if d == SubRip || !textEntities[c.Of(content)] {
			codes = append(codes, c)
		}
	}
	return codes
}

// pairTags finds the tags of a cue that nest.
func pairTags(all []line, content string) {
	var open []*code
	for _, l := range all {
		for _, c := range l.codes {
			name, isEnd := tagName(c.Of(content))
			if name != "" && !isEnd && len(open) < maxOpen {
				open = append(open, c)
			}
			for i := len(open) - 1; isEnd && i >= 0; i-- {
				if started, _ := tagName(open[i].Of(content)); strings.EqualFold(started, name) {
					c.partner, open[i].partner = open[i], c
					open = open[:i]
					break
				}
			}
		}
	}
}

// tagName returns nothing for a code that is no start or end tag.
func tagName(raw string) (name string, isEnd bool) {
	if raw[0] != '<' || unicode.IsDigit(rune(raw[1])) {
		return "", false
	}
	name, isEnd = strings.CutPrefix(raw[1:], "/")
	return name[:strings.IndexAny(name, " \t.>")], isEnd
}

// trimmed takes from the ends of a line its white space, the codes that stay, and the marks of a speaker, a song or a
// sentence that is taken up again.
func (l line) trimmed(content string, stays func(*code) bool) line {
	for before := -1; before != l.From; {
		before = l.From
		rest := strings.TrimLeftFunc(l.Of(content), unicode.IsSpace)
		if turnPattern.MatchString(rest) {
			rest = strings.TrimLeft(strings.TrimPrefix(rest, "&gt;"), "-‐–—>♪♫#")
			l.turn = true
		}
		l.From = l.To - len(strings.TrimPrefix(strings.TrimPrefix(rest, "..."), "…"))
		if len(l.codes) > 0 && l.codes[0].From < l.From { // SubRip's &gt;
			l.codes = l.codes[1:]
		}
		if len(l.codes) > 0 && l.codes[0].From == l.From && stays(l.codes[0]) {
			if name, isEnd := tagName(l.codes[0].Of(content)); name != "" && !isEnd {
				l.style = l.codes[0].Of(content)
			}
			l.From, l.codes = l.codes[0].To, l.codes[1:]
		}
	}
	for before := -1; before != l.To; {
		before = l.To
		l.To = l.From + len(strings.TrimRight(l.Of(content), " \t\u00a0♪♫"))
		if last := len(l.codes) - 1; last >= 0 && l.codes[last].To == l.To && stays(l.codes[last]) {
			l.To, l.codes = l.codes[last].From, l.codes[:last]
		}
	}
	return l
}

// words is a line without its codes.
func (l line) words(content string) string {
	if len(l.codes) == 0 {
		return l.Of(content)
	}
	return strings.TrimSpace(codePattern.ReplaceAllString(l.Of(content), ""))
}
