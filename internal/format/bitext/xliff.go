package bitext

import (
	"github.com/targum-mt/targum/internal/format/fill"
	"github.com/targum-mt/targum/internal/format/inline"
	"github.com/targum-mt/targum/internal/format/lines"
	"github.com/targum-mt/targum/internal/format/xliff"
	"github.com/targum-mt/targum/internal/format/xmlscan"
)

func init() {
	register(format{name: "XLIFF", extensions: fill.ExtensionsOf("xliff"), read: readXLIFF})
}

func readXLIFF(f *File) error {
	return f.blobs[0].WithText(xmlscan.Declaration, f.options.Encoding, func(t lines.Text) error {
		return xliff.Parse(t, func(u *xliff.Unit) error {
			f.line = u.Line
			segments, _ := u.Segments()
			for _, s := range segments {
				if err := f.giveSegment(u, s); err != nil {
					return err
				}
			}
			return nil
		})
	})
}

func (f *File) giveSegment(u *xliff.Unit, s xliff.Segment) error {
	target := inline.Plain(s.Target.Pieces)
	switch backwards, wanted := f.languages.Orient(u.From, u.To); {
	case s.Excluded:
		f.skip(`marked translate="no"`)
	case s.Untranslated() || s.Status == xliff.Pending || lines.Blank(target):
		f.skip(untranslated)
	case !wanted:
		f.skip(otherLanguages)
	case s.Status == xliff.Draft:
		f.skip(awaitingReview)
	default:
		if u.From == "" || u.To == "" {
			f.guess = "it does not state both its languages, so they are taken on trust"
		}
		return f.giveOriented(backwards, inline.Plain(s.Source.Pieces), target)
	}
	return nil
}

const awaitingReview = "awaiting review"
