package fill

import (
	"github.com/targum-mt/targum/internal/format/subtitle"
)

func init() {
	register(format{name: "srt", extensions: []string{".srt"}, segments: subtitleSegments(subtitle.SubRip)})
	register(format{name: "vtt", extensions: []string{".vtt"}, segments: subtitleSegments(subtitle.WebVTT)})
}

func subtitleSegments(dialect subtitle.Dialect) func(*document) ([]segment, error) {
	return func(d *document) (segments []segment, err error) {
		cues, err := dialect.Parse(d.name, d.content)
		for _, p := range dialect.Passages(cues, d.content) {
			splice := func(translations []string) error { return d.setPassage(p, translations[0]) }
			segments = append(segments, segment{texts: []string{p.Text}, html: p.HTML(), splice: splice})
		}
		return segments, err
	}
}

func (d *document) setPassage(p subtitle.Passage, translation string) error {
	edits, ok := p.Share(translation)
	if !ok {
		return codesDamaged(d.name, p.Line)
	}
	for _, e := range edits {
		if err := d.replace(p.Line, e.Span, e.Text, d.encoder()); err != nil {
			return err
		}
	}
	return nil
}
