package fill

import (
	"strings"

	"github.com/targum-mt/targum/internal/format/lines"
)

func init() {
	register(format{name: "text", extensions: []string{".txt"}, segments: textSegments})
}

// textSegments makes a segment of each line. The result is UTF-8, since text has no way to escape a character.
func textSegments(d *document) (segments []segment, err error) {
	if !d.charset.IsUTF8() {
		d.convertToUTF8()
	}
	from, number := 0, 0
	for line := range strings.Lines(d.content) {
		number++
		at, number := lines.Span{From: from, To: from + len(strings.TrimRight(line, "\r\n"))}, number
		from += len(line)
		if lines.Blank(line) {
			continue
		}
		splice := func(translations []string) error { return d.replace(number, at, translations[0], d.encoder()) }
		segments = append(segments, segment{texts: []string{d.at(at)}, splice: splice})
	}
	return segments, nil
}
