package bitext

import (
	"strings"

	"github.com/targum-mt/targum/internal/format/lines"
)

// bars part the sides of a pair in the format of fast_align.
const bars = "|||"

// isBarred says whether a plain file's first line with text has bars, and no tab to make it a table.
func isBarred(b blob, o Options) (barred bool) {
	if b.isZip() || readerOf(b) != nil && b.extension() != ".txt" {
		return false
	}
	_ = b.withText(nil, o.Encoding, func(t lines.Text) error { // its reader reports what is wrong with it
		start, _, err := t.Head()
		first, _, _ := strings.Cut(strings.TrimSpace(string(start)), "\n")
		barred = strings.Contains(first, bars) && (b.extension() != ".txt" || !strings.Contains(first, "\t"))
		return err
	})
	return barred
}

// readBarred reads "source ||| target" lines. A blank line is an empty pair.
func readBarred(f *File) error {
	return f.blobs[0].withText(nil, f.options.Encoding, func(t lines.Text) error {
		r := t.Lines(maxEntry)
		for line := range r.All() {
			source, target, _ := strings.Cut(line, bars)
			if n := strings.Count(line, bars); n != 1 && !blank(line) {
				return r.Errorf("expected one %s between source and target, but found %d", bars, n)
			}
			f.line = r.Number
			if err := f.give(strings.TrimSpace(source), strings.TrimSpace(target)); err != nil {
				return err
			}
		}
		return r.Err()
	})
}
