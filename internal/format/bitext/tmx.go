package bitext

import (
	"cmp"

	"github.com/targum-mt/targum/internal/format/lines"
)

// readTMX reads a translation memory, holding one unit at a time.
func readTMX(f *File) error {
	return f.blobs[0].withText(xmlDeclaration, f.options.Encoding, func(t lines.Text) error {
		x := newXMLScanner(t)
		var unit tmxUnit
		return x.roots("tmx", func() error {
			for range x.children {
				if string(x.name()) != "body" {
					continue
				}
				for range x.children {
					f.line = x.line
					if unit.read(x); x.err != nil {
						return x.err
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
	pieces      []piece
}

func (u *tmxUnit) read(x *xmlScanner) {
	x.startUnit()
	defer x.endUnit()
	u.tags, u.texts = u.tags[:0], u.texts[:0]
	for range x.children {
		if string(x.name()) != "tuv" {
			continue
		}
		u.tags, u.pieces = append(u.tags, cmp.Or(x.attribute("xml:lang"), x.attribute("lang"))), u.pieces[:0]
		for range x.children {
			if string(x.name()) == "seg" {
				u.pieces = x.inline(u.pieces)
			}
		}
		u.texts = append(u.texts, plain(u.pieces))
	}
}

func (u *tmxUnit) giveTo(f *File) error {
	source, target, ok := f.languages.pick(u.tags)
	if !ok {
		f.skipped[otherLanguages]++
		return nil
	}
	for i, tag := range u.tags {
		if i != source && i != target && f.languages.knows(tag) {
			f.skipped["alternative wordings"]++
		}
	}
	return f.give(u.texts[source], u.texts[target])
}
