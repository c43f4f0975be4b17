// Package lines opens text as people save it: compressed or not, in any encoding and with any line ends.
// It reads a line at a time, and gives errors a file name and a line number.
package lines

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"
	"unicode/utf8"
)

// MaxBytes is the longest line that Open and New accept.
const MaxBytes = 256 << 20

// A Reader yields lines without their byte-order mark or line end.
type Reader struct {
	Name   string
	Number int // of the last line read, from 1

	text    Text
	limit   int // on a line's bytes
	scanner *bufio.Scanner
	file    io.Closer
	waiting bool // whether another whole line is buffered
	err     error
}

// Lines reads t a line at a time. A line of over limit bytes is an error.
func (t Text) Lines(limit int) *Reader {
	r := &Reader{Name: t.Name, text: t, limit: limit, scanner: bufio.NewScanner(t)}
	r.scanner.Buffer(make([]byte, 64<<10), limit)
	searched := 0 // a pipe delivers a long line in many reads; search each byte once
	r.scanner.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		if !atEOF && bytes.IndexByte(data[searched:], '\n') < 0 {
			searched = len(data)
			return 0, nil, nil
		}
		searched = 0
		advance, line, err := bufio.ScanLines(data, atEOF)
		r.waiting = bytes.IndexByte(data[advance:], '\n') >= 0
		return advance, line, err
	})
	return r
}

// Charset is the one that the text is read in.
func (r *Reader) Charset() Charset { return r.text.Charset }

// Close releases the file, if Open opened one.
func (r *Reader) Close() {
	if r.file != nil {
		_ = r.file.Close() // nothing is lost if a file that was only read fails to close
	}
}

// Next returns the next line. After false, Err says whether the text simply ended.
func (r *Reader) Next() (string, bool) {
	if r.err != nil {
		return "", false
	}
	more := r.scanner.Scan()
	if err := r.scanner.Err(); err != nil && !r.waiting {
		r.err = r.failure(err)
		return "", false
	}
	if !more {
		return "", false
	}
	r.Number++
	line := strings.TrimPrefix(r.scanner.Text(), "\ufeff") // on any line: files get concatenated
	switch {
	case !utf8.ValidString(line):
		r.err = r.Errorf("invalid UTF-8; %s", r.Charset().Advice())
	case r.Number == 1 && strings.HasSuffix(line, "\x00"), r.Number == 2 && strings.HasPrefix(line, "\x00"):
		// That is the other half of the first line feed in UTF-16.
		r.err = r.Errorf("invalid UTF-8%s; %s", holdsNUL, r.Charset().Advice())
	default:
		return line, true
	}
	return "", false
}

// failure places an error of reading at the line that it cut short.
func (r *Reader) failure(err error) error {
	if errors.Is(err, bufio.ErrTooLong) {
		err = fmt.Errorf("line is longer than the limit of %d MiB", r.limit>>20)
	}
	if named, ok := errors.AsType[Error](err); ok {
		err = errors.New(named.Cause)
	}
	return r.At(r.Number+1, err)
}

// Starts reports whether the first line that is not blank is heading, and reads nothing.
// It looks only at the head of the text.
func (r *Reader) Starts(heading string) bool {
	head, _ := r.text.Peek(r.text.Size()) // Next reports any error
	first, _, _ := bytes.Cut(bytes.TrimLeft(head, "\ufeff \t\r\n"), []byte("\n"))
	return string(bytes.TrimSpace(first)) == heading
}

// All yields the remaining lines. Check Err afterwards.
func (r *Reader) All() iter.Seq[string] {
	return func(yield func(string) bool) {
		for {
			if line, ok := r.Next(); !ok || !yield(line) {
				return
			}
		}
	}
}

// Rest returns the remaining lines.
func (r *Reader) Rest() (all []string, err error) {
	for line := range r.All() {
		all = append(all, line)
	}
	return all, r.err
}

// A Batch is consecutive lines, of which the first has the number First.
type Batch struct {
	First int
	Lines []string
}

// Batches yields the remaining lines in groups of about size bytes. It never
// waits for input to fill a group, so a typed line is yielded at once.
func (r *Reader) Batches(size int) iter.Seq[Batch] {
	return func(yield func(Batch) bool) {
		var group []string
		first, filled := r.Number+1, 0
		for {
			line, ok := r.Next()
			if ok {
				group = append(group, line)
				filled = filled + len(line) + 1
			}
			if len(group) > 0 && (!ok || filled >= size || !r.waiting) {
				if !yield(Batch{first, group}) {
					return
				}
				group, first, filled = nil, first+len(group), 0
			}
			if !ok {
				return
			}
		}
	}
}

// Err is the error that stopped Next, if any.
func (r *Reader) Err() error { return r.err }

// Errorf makes an error about the last line read.
func (r *Reader) Errorf(format string, args ...any) error {
	return r.At(r.Number, fmt.Errorf(format, args...))
}

// At says that err is about the line with that number.
func (r *Reader) At(number int, err error) error { return fmt.Errorf("%s:%d: %w", r.Name, number, err) }
