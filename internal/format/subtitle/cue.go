// Package subtitle reads SubRip and WebVTT files, gathers their lines into sentences, and shares a
// translation out among those lines again.
package subtitle

import (
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/targum-mt/targum/internal/format/lines"
)

// A Dialect is one of the two formats.
type Dialect uint8

// The dialects.
const (
	SubRip Dialect = iota
	WebVTT
)

// A Cue is what is shown at one time.
type Cue struct {
	Start, End time.Duration
	Line       int          // of its times
	Lines      []lines.Span // of its text, without their line ends
}

const clock = `(?:(\d{1,6}):)?(\d\d?):(\d\d?)(?:[.,:](\d{1,3})\d*)?`

var (
	timesPattern = regexp.MustCompile(`^\s*` + clock + `\s*-->\s*` + clock + `(?:\s|$)`)
	// attemptPattern matches a line that is meant as times.
	attemptPattern   = regexp.MustCompile(`^\s*-?\d+:\d[\d:.,\s-]*->`)
	signaturePattern = regexp.MustCompile(`^\s*WEBVTT(?:\s|$)`)
	asidePattern     = regexp.MustCompile(`^(?:NOTE|STYLE|REGION|Region)\b`)
	// headPattern matches the start of the header, or of a style sheet's rest after an empty line.
	headPattern = regexp.MustCompile(`^(?:\s*WEBVTT|::cue|\s+\S|\})`)
)

// A place is where a line lies among the blocks of a file.
type place uint8

const (
	betweenBlocks place = iota
	inCue
	inAside // the header, a note, a style sheet or a region
)

// Parse finds the cues of a file. As players do, it accepts a cue without a number or an empty line before it.
func (d Dialect) Parse(name, content string) (cues []Cue, err error) {
	if d == WebVTT && !signaturePattern.MatchString(content) {
		return nil, lines.ErrorAt(name, 1, "a WebVTT file starts with WEBVTT")
	}
	spans := lines.Spans(content)
	within, afterBlank := betweenBlocks, true
	for i, span := range spans {
		line := span.Of(content)
		beforeTimes := i+1 < len(spans) && d.meantAsTimes(spans[i+1].Of(content))
		switch {
		case line == "" && d == WebVTT:
			within = betweenBlocks
		case lines.Blank(line):
		case d == WebVTT && within == betweenBlocks && startsAside(line, cues):
			within = inAside
		case within == inAside && !attemptPattern.MatchString(line):
		case d.meantAsTimes(line):
			times := timesPattern.FindStringSubmatch(line)
			if times == nil {
				return nil, lines.ErrorAt(name, i+1, "a cue's times must be like "+d.sampleTimes())
			}
			cues = append(cues, Cue{Start: duration(times[1:5]), End: duration(times[5:9]), Line: i + 1})
			within = inCue
		case beforeTimes && (afterBlank || isNumber(line)): // the next cue's number or id
		case within == betweenBlocks || d == SubRip && afterBlank && isNumber(line):
			return nil, lines.ErrorAt(name, i+1, "a cue starts here, but has no times like "+d.sampleTimes())
		default:
			cue := &cues[len(cues)-1]
			cue.Lines = append(cue.Lines, span)
		}
		afterBlank = lines.Blank(line)
	}
	return cues, nil
}

func startsAside(line string, before []Cue) bool {
	inHead := len(before) == 0 && headPattern.MatchString(line) && !attemptPattern.MatchString(line)
	return inHead || asidePattern.MatchString(line)
}

func (d Dialect) meantAsTimes(line string) bool {
	if d == WebVTT && strings.Contains(line, "-->") {
		return true
	}
	return strings.Contains(line, "->") && attemptPattern.MatchString(line)
}

func (d Dialect) sampleTimes() string {
	if d == WebVTT {
		return "00:01:02.500 --> 00:01:04.000"
	}
	return "00:01:02,500 --> 00:01:04,000"
}

// isNumber allows a byte-order mark, which is left where files were joined.
func isNumber(line string) bool {
	_, err := strconv.ParseUint(strings.Trim(line, " \t\ufeff"), 10, 64)
	return err == nil
}

// duration reads the four groups of clock.
func duration(fields []string) (total time.Duration) {
	for i, unit := range []time.Duration{time.Hour, time.Minute, time.Second, time.Millisecond} {
		n, _ := strconv.Atoi(fields[i]) // a field that is absent is 0
		total += time.Duration(n) * unit
	}
	return total
}
