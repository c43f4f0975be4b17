package bitext

import (
	"strings"

	"github.com/targum-mt/targum/internal/format/inline"
	"github.com/targum-mt/targum/internal/format/lines"
	"github.com/targum-mt/targum/internal/format/xliff"
	"github.com/targum-mt/targum/internal/format/xmlscan"
)

func init() {
	register(format{name: "XLIFF", extensions: []string{".xlf", ".xliff", ".sdlxliff", ".mqxliff"}, read: readXLIFF})
}

func readXLIFF(f *File) error {
	return f.blobs[0].WithText(xmlscan.Declaration, f.options.Encoding, func(t lines.Text) error {
		return xliff.Parse(t, func(s *xliff.Segment) error {
			f.line = s.Line
			switch backwards, wanted := f.languages.Orient(s.From, s.To); {
			case s.Locked:
				f.skip(`marked translate="no"`)
			case s.Untranslated() || s.AwaitsTranslation():
				f.skip(untranslated)
			case !wanted:
				f.skip(otherLanguages)
			case strings.HasPrefix(s.State, "needs-") && !s.Approved:
				f.skip("awaiting review")
			default:
				if s.From == "" || s.To == "" {
					f.guess = "it does not state both its languages, so they are taken on trust"
				}
				return f.giveOriented(backwards, inline.Plain(s.Source.Pieces), inline.Plain(s.Target.Pieces))
			}
			return nil
		})
	})
}
