package fill

import (
	"golang.org/x/text/encoding"

	"github.com/targum-mt/targum/internal/format/markdown"
)

func init() {
	register(format{name: "markdown", extensions: []string{".md", ".markdown"}, segments: markdownSegments})
}

func markdownSegments(d *document) ([]segment, error) {
	d.keepsLines = true
	segments, body, err := d.frontMatter()
	if err != nil {
		return nil, err
	}
	blocks, err := markdown.Blocks(d.name, d.content, body)
	if err != nil {
		return nil, err
	}
	encoder := encoding.HTMLEscapeUnsupported(d.encoder())
	for _, b := range blocks {
		splice := func(translations []string) error {
			written, ok := b.Write(translations)
			if !ok {
				return codesDamaged(d.name, b.Line)
			}
			return d.replace(b.Line, b.Span, written, encoder)
		}
		segments = append(segments, segment{texts: b.Texts, html: true, splice: splice})
	}
	return segments, nil
}
