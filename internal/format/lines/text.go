package lines

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"golang.org/x/text/transform"
)

// An Error is a fault in a file.
type Error struct {
	Name  string
	Line  int // from 1, or 0 if the fault is at no one line
	Cause string
}

func (e Error) Error() string {
	if e.Line == 0 {
		return e.Name + ": " + e.Cause
	}
	return fmt.Sprintf("%s:%d: %s", e.Name, e.Line, e.Cause)
}

// ErrorAt returns an Error.
func ErrorAt(name string, line int, cause string) error {
	return Error{Name: name, Line: line, Cause: cause}
}

// A Text is a file's content as UTF-8, without its byte-order mark.
type Text struct {
	*bufio.Reader
	Name    string
	Charset Charset
}

// headSize is how much of a file may be looked at to learn its encoding and layout.
const headSize = 256 << 10

func buffered(r io.Reader) *bufio.Reader { return bufio.NewReaderSize(r, headSize) }

// Head returns the start of what t has yet to give, and whether that is all of it.
func (t Text) Head() (start []byte, whole bool, err error) {
	start, err = t.Peek(headSize)
	if errors.Is(err, io.EOF) {
		return start, true, nil
	}
	return start, false, err
}

// Decode reads a file's bytes in the charset that CharsetOf finds at their start.
func Decode(name string, file io.Reader, declaration *regexp.Regexp, fallback string) (Text, error) {
	return decode(name, file, declaration, Encoding{Name: fallback})
}

func decode(name string, file io.Reader, declaration *regexp.Regexp, fallback Encoding) (Text, error) {
	t := Text{Reader: buffered(file), Name: name}
	start, _, err := t.Head()
	if err != nil {
		return t, err
	}
	if err := refuseCompressed(name, start); err != nil {
		return t, err
	}
	t.Charset, err = CharsetOf(start, declaration, fallback.Name)
	t.Charset.shared = fallback.Shared && !t.Charset.declared
	if err != nil {
		return t, fmt.Errorf("%s: %w", name, err)
	}
	return t.converted(start)
}

// converted turns the bytes of t, which begin with start, from its charset into UTF-8.
func (t Text) converted(start []byte) (Text, error) {
	decoder := t.Charset.strictDecoder(t.Name)
	decoder.mayBeUTF8 = !t.Charset.IsUTF8() && t.Charset.Mark == ""
	if err := decoder.noticeUTF8(start); err != nil {
		return t, err
	}
	_, _ = t.Discard(len(t.Charset.Mark)) // it is in the buffer
	t.Reader = buffered(transform.NewReader(t.Reader, decoder))
	return t, nil
}

// throughFirstLine returns what has arrived once that holds a line feed, or else the head. It consumes nothing.
func (t Text) throughFirstLine() []byte {
	for searched := 0; ; {
		_, err := t.Peek(searched + 1) // reading meets any error again
		start, _ := t.Peek(t.Buffered())
		if err != nil || bytes.IndexByte(start[searched:], '\n') >= 0 {
			return start
		}
		searched = len(start)
	}
}

// WithLineFeeds has carriage returns end the lines of a text whose head has no line feed.
// In any other text, a bare carriage return is a character of its line.
func (t Text) WithLineFeeds() Text {
	start := t.throughFirstLine()
	if bytes.IndexByte(start, '\n') < 0 && bytes.IndexByte(start, '\r') >= 0 {
		t.Reader = buffered(transform.NewReader(t.Reader, new(returnsToFeeds)))
	}
	return t
}

// returnsToFeeds turns each CR and CRLF into LF.
type returnsToFeeds struct {
	transform.NopResetter
	last byte
}

func (r *returnsToFeeds) Transform(dst, src []byte, _ bool) (written, read int, err error) {
	for read, c := range src {
		switch {
		case written == len(dst):
			return written, read, transform.ErrShortDst
		case c == '\r':
			dst[written] = '\n'
			written++
		case c != '\n' || r.last != '\r':
			dst[written] = c
			written++
		}
		r.last = c
	}
	return written, len(src), nil
}

// Blank reports whether text is only white space.
func Blank(text string) bool { return strings.TrimSpace(text) == "" }

// A Span is a range of bytes in a text.
type Span struct{ From, To int }

// Of returns the part of a text that s covers.
func (s Span) Of(text string) string { return text[s.From:s.To] }
