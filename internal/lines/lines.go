// Package lines reads UTF-8 text a line at a time, and gives errors a file name and a line number.
package lines

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"strings"
	"unicode/utf8"

	"github.com/klauspost/compress/gzip"
)

// MaxBytes is the longest line that a Reader accepts.
const MaxBytes = 256 << 20

// A Reader yields lines without their byte-order mark, LF or CRLF.
type Reader struct {
	Name   string
	Number int // of the last line read, from 1

	text    *bufio.Reader
	scanner *bufio.Scanner
	file    io.Closer
	waiting bool // whether another whole line is buffered
	err     error
}

// Open reads a file, through gzip if its name ends in .gz.
func Open(path string) (*Reader, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	var text io.Reader = file
	if strings.EqualFold(path[max(0, len(path)-3):], ".gz") {
		if text, err = gzip.NewReader(file); err != nil {
			return nil, errors.Join(fmt.Errorf("%s: not a gzip file: %w", path, err), file.Close())
		}
	}
	r := New(path, text)
	r.file = file
	return r, nil
}

// New reads text, which errors call name.
func New(name string, text io.Reader) *Reader {
	r := &Reader{Name: name, text: bufio.NewReader(text)}
	r.scanner = bufio.NewScanner(r.text)
	r.scanner.Buffer(make([]byte, 64<<10), MaxBytes)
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

// ReadAll returns the lines of a file.
func ReadAll(path string) ([]string, error) {
	r, err := Open(path)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	return r.Rest()
}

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
		if errors.Is(err, bufio.ErrTooLong) {
			err = fmt.Errorf("line is longer than the limit of %d MiB", MaxBytes>>20)
		}
		r.err = r.At(r.Number+1, err)
		return "", false
	}
	if !more {
		return "", false
	}
	r.Number++
	line := strings.TrimPrefix(r.scanner.Text(), "\ufeff") // on any line: files get concatenated
	if !utf8.ValidString(line) {
		r.err = r.Errorf("invalid UTF-8; save the file as UTF-8, not UTF-16 or a legacy encoding")
		return "", false
	}
	return line, true
}

// Starts reports whether the first line that is not blank is heading, and reads nothing.
// It looks only at the first few kilobytes.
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
				group, filled = append(group, line), filled+len(line)+1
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
