package lines

import (
	"errors"
	"fmt"
	"io"
	"os"
)

// Open reads a file, decompressed as its name says. It is UTF-8 unless it has another byte-order mark.
func Open(path string) (*Reader, error) {
	return open(path, func(r io.Reader) *Reader { return New(path, r) })
}

// An Encoding is the one that a user names for text with no byte-order mark.
type Encoding struct {
	Name   string // UTF-8 if empty
	Shared bool   // it was also named for other files, so text that is plainly UTF-8 is no mistake
}

// OpenIn is Open for a command that lets the user name an encoding.
func OpenIn(path string, encoding Encoding) (*Reader, error) {
	return open(path, func(r io.Reader) *Reader { return NewIn(path, r, encoding) })
}

func open(path string, read func(io.Reader) *Reader) (*Reader, error) {
	if ending(path) == ".zip" {
		return nil, fmt.Errorf("%s: a zip can only be a corpus; unpack it, and name the file of text", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	content, err := Decompress(path, file)
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	r := read(content)
	r.file = file
	return r, nil
}

// New reads a stream, which errors call name, as Open reads a plain file. It waits for the first line only.
func New(name string, stream io.Reader) *Reader { return fromStream(name, stream, Encoding{}, true) }

// NewIn is to New as OpenIn is to Open.
func NewIn(name string, stream io.Reader, encoding Encoding) *Reader {
	return fromStream(name, stream, encoding, false)
}

func fromStream(name string, stream io.Reader, encoding Encoding, fixed bool) *Reader {
	t := Text{Reader: buffered(&namedReader{name: name, r: stream}), Name: name}
	start := t.throughFirstLine()
	if err := refuseCompressed(name, start); err != nil {
		return &Reader{Name: name, text: t, err: err}
	}
	var err error
	t.Charset, err = CharsetOf(start, nil, encoding.Name)
	t.Charset.fixed, t.Charset.shared = fixed, encoding.Shared
	if err == nil && !t.Charset.IsUTF8() { // a Reader checks UTF-8 itself, with no copy
		t, err = t.converted(start)
	}
	if err != nil {
		return &Reader{Name: name, text: t, err: err}
	}
	return t.WithLineFeeds().Lines(MaxBytes)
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
