package bitext

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/targum-mt/targum/internal/lines"
)

// readPaired reads two files whose lines answer to each other.
func readPaired(f *File) error {
	return f.blobs[0].withText(nil, f.options.Encoding, func(source text) error {
		return f.blobs[1].withText(nil, f.options.Encoding, func(target text) error {
			return f.pairLines(lines.New(source.name, source), lines.New(target.name, target))
		})
	})
}

func (f *File) pairLines(source, target *lines.Reader) error {
	unmatched := false
	for {
		s, moreSource := source.Next()
		t, moreTarget := target.Next()
		if err := cmp.Or(source.Err(), target.Err()); err != nil {
			return placedOnce(err)
		}
		switch {
		case moreSource && moreTarget:
			f.line = source.Number
			if err := f.give(s, t); err != nil {
				return err
			}
		case moreSource || moreTarget: // blank lines at the end do no harm
			unmatched = unmatched || !blank(s+t)
		case unmatched:
			return fmt.Errorf("%s has %d lines but %s has %d: line %d has no partner",
				source.Name, source.Number, target.Name, target.Number, min(source.Number, target.Number)+1)
		default:
			return nil
		}
	}
}

// placedOnce drops the place that a lines.Reader adds to an error that has one.
func placedOnce(err error) error {
	if placed, ok := errors.AsType[lineError](err); ok {
		return placed
	}
	return err
}
