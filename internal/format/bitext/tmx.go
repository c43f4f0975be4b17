package bitext

import (
	"cmp"

	"github.com/targum-mt/targum/internal/format/inline"
	"github.com/targum-mt/targum/internal/format/lines"
	"github.com/targum-mt/targum/internal/format/xmlscan"
)

func init() {
	register(format{name: "TMX", extensions: []string{".tmx"}, read: readTMX})
}

// readTMX reads a translation memory, holding one unit at a time.
func readTMX(f *File) error {
	return f.blobs[0].WithText(xmlscan.Declaration, f.options.Encoding, func(t lines.Text) error {
		x := xmlscan.New(t)
		var unit tmxUnit
		return x.Roots("tmx", func() error {
			for range x.Children {
				if string(x.Name()) != "body" {
					continue
				}
				for range x.Children {
					f.line = x.Line
					unit.read(x)
					if x.Err != nil {
						return x.Err
					}
					if err := unit.giveTo(f); err != nil {
						return err
					}
				}
			}
			return nil
		})
	})
}

// A tmxUnit is one text in several languages.
type tmxUnit struct {
	tags, texts []string
	pieces      []inline.Piece
}

func (u *tmxUnit) read(x *xmlscan.Scanner) {
	x.StartUnit()
	defer x.EndUnit()
	u.tags, u.texts = u.tags[:0], u.texts[:0]
	for range x.Children {
		if string(x.Name()) != "tuv" {
			continue
		}
		u.tags = append(u.tags, cmp.Or(x.Attribute("xml:lang"), x.Attribute("lang")))
		u.pieces = u.pieces[:0]
		for range x.Children {
			if string(x.Name()) == "seg" {
				u.pieces = inline.Read(x, u.pieces)
			}
		}
		u.texts = append(u.texts, inline.Plain(u.pieces))
	}
}

func (u *tmxUnit) giveTo(f *File) error {
	source, target, ok := f.languages.Pick(u.tags)
	if !ok {
		f.skip(otherLanguages)
		return nil
	}
	for i, tag := range u.tags {
		if i != source && i != target && f.languages.Knows(tag) {
			f.skip("alternative wordings")
		}
	}
	return f.give(u.texts[source], u.texts[target])
}
