package bitext

import (
	"cmp"
	"fmt"

	"github.com/targum-mt/targum/internal/format/lines"
)

// readPaired reads two files whose lines answer to each other.
func readPaired(f *File) error {
	return f.blobs[0].WithText(nil, f.options.Encoding, func(source lines.Text) error {
		return f.blobs[1].WithText(nil, f.options.Encoding, func(target lines.Text) error {
			return f.pairLines(source.Lines(lines.MaxEntry), target.Lines(lines.MaxEntry))
		})
	})
}

func (f *File) pairLines(source, target *lines.Reader) error {
	unmatched := false
	for {
		s, moreSource := source.Next()
		t, moreTarget := target.Next()
		if err := cmp.Or(source.Err(), target.Err()); err != nil {
			return err
		}
		switch {
		case moreSource && moreTarget:
			f.line = source.Number
			if err := f.give(s, t); err != nil {
				return err
			}
		case moreSource || moreTarget: // blank lines at the end do no harm
			unmatched = unmatched || !lines.Blank(s+t)
		case unmatched:
			return fmt.Errorf("%s has %d lines but %s has %d: line %d has no partner",
				source.Name, source.Number, target.Name, target.Number, min(source.Number, target.Number)+1)
		default:
			return nil
		}
	}
}

func pairedText(stem string, source, target lines.Blob, o Options) *File {
	_, from := source.StemAndTag()
	_, to := target.StemAndTag()
	blobs := []lines.Blob{source, target}
	return &File{Name: stem, options: o, blobs: blobs, tags: []string{from, to}, read: readPaired}
}
