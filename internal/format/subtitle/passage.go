package subtitle

import (
	"html"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/targum-mt/targum/internal/format/inline"
	"github.com/targum-mt/targum/internal/text"
)

const (
	// maxPause is the longest gap between two cues of one sentence.
	maxPause = 1500 * time.Millisecond
	// maxCues is the most that one sentence is shared among. Over more, its words would drift from the speech.
	maxCues = 4
)

// A Passage is a run of lines that is translated as one, since a sentence goes on from each to the next.
type Passage struct {
	Line    int    // of its first cue's times
	Text    string // on one line
	codes   *inline.Builder
	parts   []part
	dialect Dialect
	content string
}

// A part is the lines that a passage has in one cue.
type part struct {
	cue   *Cue
	lines []line
}

func (p part) first() line { return p.lines[0] }
func (p part) last() line  { return p.lines[len(p.lines)-1] }

func (p part) hasCodes() bool {
	return slices.ContainsFunc(p.lines, func(l line) bool { return len(l.codes) > 0 })
}

// Passages gathers the lines of cues. Those without a letter are left out.
func (d Dialect) Passages(cues []Cue, content string) (passages []Passage) {
	var parts []part
	for i := range cues {
		parts = append(parts, d.partsOf(&cues[i], content)...)
	}
	for len(parts) > 0 {
		n := 1
		for n < len(parts) && runsOn(parts[n-1], parts[n], content) {
			n++
		}
		// Without a stop, nothing shows that the cues are one sentence.
		size := 1
		if endsSentence(parts[n-1].last().words(content)) {
			size = maxCues
		}
		for chunk := range slices.Chunk(parts[:n], size) {
			if p := d.passage(chunk, content); strings.ContainsFunc(p.words(), unicode.IsLetter) {
				passages = append(passages, p)
			}
		}
		parts = parts[n:]
	}
	return passages
}

func (d Dialect) partsOf(cue *Cue, content string) (parts []part) {
	all := d.linesOf(*cue, content)
	for i, l := range all {
		if i == 0 || !adjacent(cue, i, content) || !continues(all[i-1], l, content) {
			parts = append(parts, part{cue: cue})
		}
		last := &parts[len(parts)-1]
		last.lines = append(last.lines, l)
	}
	return parts
}

// adjacent reports whether no blank line comes before a line of a cue.
func adjacent(cue *Cue, i int, content string) bool {
	gap := content[cue.Lines[i-1].To:cue.Lines[i].From]
	return len(gap) == 1 || gap == "\r\n"
}

var (
	stopPattern = regexp.MustCompile(`[.?!…。？！।؟][\s"'”“’»«」)]*$`)
	// labelPattern matches the name of a speaker, or the start of a described sound.
	labelPattern = regexp.MustCompile(`^(?:[\[(（]|\p{Lu}[\pL\d.]*(?: [\p{Lu}\d#][\pL\d]*)?: )`)
)

func endsSentence(words string) bool {
	lastWord := words[strings.LastIndexByte(words, ' ')+1:]
	return stopPattern.MatchString(words[max(0, len(words)-24):]) && !text.IsHonorific(lastWord)
}

// continues reports whether next may go on with the sentence of the line before it.
func continues(before, next line, content string) bool {
	start, rest := before.words(content), next.words(content)
	if start == "" || rest == "" || next.turn || before.style != next.style {
		return false
	}
	last, _ := utf8.DecodeLastRuneInString(start)
	return !endsSentence(start) && !strings.ContainsRune(":])）-–—", last) && !labelPattern.MatchString(rest)
}

// runsOn reports whether a sentence plainly goes on in the next cue. Codes must stay in their own cue.
func runsOn(before, next part, content string) bool {
	pause := next.cue.Start - before.cue.End
	if before.cue == next.cue || pause < 0 || pause > maxPause || before.hasCodes() || next.hasCodes() ||
		!continues(before.last(), next.first(), content) {
		return false
	}
	first, _ := utf8.DecodeRuneInString(next.first().words(content))
	return unicode.IsLower(first) || strings.HasSuffix(before.last().words(content), ",")
}

func (d Dialect) passage(parts []part, content string) Passage {
	p := Passage{Line: parts[0].cue.Line, parts: parts, dialect: d, content: content}
	if parts[0].hasCodes() {
		p.codes = p.withCodes(parts[0])
		p.Text = p.codes.HTML()
	} else {
		p.Text = d.unescape(p.words())
	}
	return p
}

// HTML reports whether Text has inline codes, and so is HTML.
func (p Passage) HTML() bool { return p.codes != nil }

func (p Passage) words() string {
	var joined strings.Builder
	for _, part := range p.parts {
		for _, l := range part.lines {
			joined.WriteString(separator(joined.String()))
			joined.WriteString(l.words(p.content))
		}
	}
	return joined.String()
}

// separator is what stands for a line break after some text.
func separator(before string) string {
	if last, size := utf8.DecodeLastRuneInString(before); size == 0 || isUnspaced(last) {
		return ""
	}
	return " "
}

func (p Passage) withCodes(part part) *inline.Builder {
	b := new(inline.Builder)
	for i, l := range part.lines {
		if i > 0 {
			b.Text(separator(part.lines[i-1].words(p.content)))
		}
		done := l.From
		for _, c := range l.codes {
			b.Text(p.dialect.unescape(p.content[done:c.From]))
			done = c.To
			switch other := c.partner; {
			case other == nil || other.From < part.first().From || other.To > part.last().To:
				b.Code(c.Of(p.content))
			case other.From > c.From:
				b.Open(c.Of(p.content))
			default:
				b.Close(c.Of(p.content))
			}
		}
		b.Text(p.dialect.unescape(p.content[done:l.To]))
	}
	return b
}

func (d Dialect) unescape(words string) string {
	if d == WebVTT {
		return html.UnescapeString(words)
	}
	return words
}
