package bitext

import (
	"io/fs"
	"strings"

	"github.com/targum-mt/targum/internal/format/lines"
)

// bars part the sides of a pair in the format of fast_align.
const bars = "|||"

const barredLines = `"source ||| target" lines`

// holdsBars says whether to read a file as barred lines. A pipe cannot be read twice, so only its name can tell.
func holdsBars(b lines.Blob, mode fs.FileMode, o Options) bool {
	if mode.IsRegular() {
		return isBarred(b, o)
	}
	return !mode.IsDir() && readerOf(b) == nil
}

// isBarred says whether a plain file's first line with text has bars, and no tab to make it a table.
func isBarred(b lines.Blob, o Options) (barred bool) {
	if b.IsZip() || readerOf(b) != nil && b.Extension() != ".txt" {
		return false
	}
	_ = b.WithText(nil, o.Encoding, func(t lines.Text) error { // its reader reports what is wrong with it
		start, _, err := t.Head()
		first, _, _ := strings.Cut(strings.TrimSpace(string(start)), "\n")
		barred = strings.Contains(first, bars) && (b.Extension() != ".txt" || !strings.Contains(first, "\t"))
		return err
	})
	return barred
}

// readBarred reads "source ||| target" lines. A blank line is an empty pair.
func readBarred(f *File) error {
	return f.blobs[0].WithText(nil, f.options.Encoding, func(t lines.Text) error {
		r := t.Lines(lines.MaxEntry)
		for line := range r.All() {
			source, target, _ := strings.Cut(line, bars)
			if n := strings.Count(line, bars); n != 1 && !lines.Blank(line) {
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
