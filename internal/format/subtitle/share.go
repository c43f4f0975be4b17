package subtitle

import (
	"math"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/targum-mt/targum/internal/format/lines"
)

// An Edit replaces the text that a passage has in one cue.
type Edit struct {
	lines.Span
	Text string
}

var (
	vttEscapes   = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")
	arrowPattern = regexp.MustCompile(`-+>`)
	lineEnds     = strings.NewReplacer("\r", "", "\n", "")
)

func (d Dialect) escape(words string) string {
	if d == WebVTT {
		return vttEscapes.Replace(words)
	}
	return arrowPattern.ReplaceAllString(words, "->")
}

// Share spreads a translation of Text over the passage's cues and lines. It is not ok if codes were lost.
func (p Passage) Share(translation string) (edits []Edit, ok bool) {
	written := p.dialect.escape(translation)
	if p.codes != nil {
		if written, ok = p.codes.Restore(translation, p.dialect.escape); !ok {
			return nil, false
		}
		written = p.withTimestampsInOrder(written)
	}
	written = strings.Join(strings.FieldsFunc(written, isBreakingSpace), " ")
	if !strings.ContainsFunc(codePattern.ReplaceAllString(written, ""), unicode.IsLetter) {
		return nil, true // the source is better than a cue without words
	}
	var lengths []int
	for _, part := range p.parts {
		lengths = append(lengths, sum(p.lengths(part)))
	}
	shares := divide(written, lengths)
	for i, part := range p.parts {
		share := shares[min(i, len(shares)-1)] // with too few words, the last stay on the screen
		span := lines.Span{From: part.first().From, To: part.last().To}
		edits = append(edits, Edit{span, p.wrap(share, part)})
	}
	return edits, true
}

func isBreakingSpace(r rune) bool { return unicode.IsSpace(r) && r != '\u00a0' && r != '\u202f' }

// withTimestampsInOrder undoes any reordering of a cue's timestamps, which must rise.
func (p Passage) withTimestampsInOrder(written string) string {
	var stamps []string
	for _, l := range p.parts[0].lines {
		stamps = append(stamps, timestampPattern.FindAllString(l.Of(p.content), -1)...)
	}
	return timestampPattern.ReplaceAllStringFunc(written, func(stamp string) string {
		if len(stamps) > 0 {
			stamp, stamps = stamps[0], stamps[1:]
		}
		return stamp
	})
}

func (p Passage) lengths(part part) (lengths []int) {
	for _, l := range part.lines {
		lengths = append(lengths, utf8.RuneCountInString(l.words(p.content))+1)
	}
	return lengths
}

// wrap breaks text over the lines of a part, with what lay between them.
func (p Passage) wrap(written string, part part) string {
	shares := divide(written, p.lengths(part))
	var out strings.Builder
	out.WriteString(shares[0])
	for i := 1; i < len(part.lines); i++ {
		between := p.content[part.lines[i-1].To:part.lines[i].From]
		if i < len(shares) {
			out.WriteString(between + shares[i])
		} else {
			out.WriteString(lineEnds.Replace(between))
		}
	}
	return out.String()
}

func sum(lengths []int) (total int) {
	for _, n := range lengths {
		total += n
	}
	return total
}

// A gap is a place where a line may be broken.
type gap struct {
	at     int  // in bytes
	column int  // in characters that are seen
	pause  bool // whether punctuation comes before it
}

// pauseBonus is how many characters further from its proportion a break may lie if it follows punctuation.
const pauseBonus = 8

// divide cuts text into pieces in proportion to lengths, or into fewer if it has too few words.
func divide(written string, lengths []int) (pieces []string) {
	if len(lengths) == 1 {
		return []string{written}
	}
	gaps, width := gapsOf(written)
	total, reached, done := sum(lengths), 0, 0
	for i, length := range lengths[:min(len(lengths)-1, len(gaps))] {
		reached += length
		spare := max(1, len(gaps)-(len(lengths)-2-i)) // each later cut needs a gap too
		best := nearest(gaps[:spare], width*reached/total)
		pieces = append(pieces, strings.TrimSpace(written[done:gaps[best].at]))
		done, gaps = gaps[best].at, gaps[best+1:]
	}
	return append(pieces, strings.TrimSpace(written[done:]))
}

func nearest(gaps []gap, column int) (best int) {
	least := math.MaxInt
	for i, g := range gaps {
		cost := max(g.column-column, column-g.column)
		if g.pause {
			cost -= pauseBonus
		}
		if cost < least {
			best, least = i, cost
		}
		if g.column > column+pauseBonus {
			break
		}
	}
	return best
}

// gapsOf finds the starts of all words but the first, and the width of the whole.
func gapsOf(written string) (gaps []gap, width int) {
	codes := codePattern.FindAllStringIndex(written, -1)
	var previous rune // the last that is seen, and no space
	space := -1       // the end of the last space, if no word has begun since
	for at := 0; at < len(written); {
		if len(codes) > 0 && codes[0][0] == at {
			at, codes = codes[0][1], codes[1:]
			continue
		}
		r, size := utf8.DecodeRuneInString(written[at:])
		switch {
		case r == ' ':
			space = at + size
		case previous == 0:
		case space >= 0 && startsWord(r, written[at+size:]):
			gaps = append(gaps, gap{space, width, unicode.IsPunct(previous)})
		case isUnspaced(previous) && unicode.In(r, unicode.Han, unicode.Katakana) && !sameScript(previous, r):
			gaps = append(gaps, gap{at, width, unicode.IsPunct(previous)})
		}
		if r != ' ' {
			previous, space = r, -1
		}
		at += size
		width++
	}
	return gaps, width
}

// startsWord is false of a dash, which would read as a new speaker, and of punctuation that stands alone.
func startsWord(first rune, rest string) bool {
	next, _ := utf8.DecodeRuneInString(rest)
	return unicode.In(first, unicode.L, unicode.N) || !unicode.Is(unicode.Pd, first) && unicode.IsLetter(next)
}

// sameScript keeps a word in katakana whole. Han may be broken anywhere.
func sameScript(before, after rune) bool {
	return unicode.Is(unicode.Katakana, after) && (unicode.Is(unicode.Katakana, before) || before == 'ー')
}

func isUnspaced(r rune) bool {
	return r > unicode.MaxLatin1 &&
		(unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana) || strings.ContainsRune("、。，！？ー", r))
}
