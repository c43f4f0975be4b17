package bitext

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A charset is an encoding, and how a file came to be read in it.
type charset struct {
	encoding.Encoding
	name     string
	mark     string // the byte-order mark, if the file has one
	declared bool
}

func lookUpCharset(name string) (charset, error) {
	name = cmp.Or(name, "UTF-8")
	e, err := htmlindex.Get(name)
	if err != nil {
		return charset{}, fmt.Errorf("unknown encoding %q; names are like UTF-16LE, windows-1252 and Shift_JIS", name)
	}
	return charset{Encoding: e, name: name}, nil
}

var byteOrderMarks = map[string]string{"\xef\xbb\xbf": "UTF-8", "\xff\xfe": "UTF-16LE", "\xfe\xff": "UTF-16BE"}

// charsetOf obeys a byte-order mark, or else the name that declaration captures, or else fallback.
func charsetOf(head []byte, declaration *regexp.Regexp, fallback string) (c charset, err error) {
	for mark, name := range byteOrderMarks {
		if bytes.HasPrefix(head, []byte(mark)) {
			c, err = lookUpCharset(name)
			c.mark, c.declared = mark, true
			return c, err
		}
	}
	var match [][]byte
	if declaration != nil {
		match = declaration.FindSubmatch(head)
	}
	if match == nil || string(match[1]) == "CHARSET" { // as a gettext template has it
		return lookUpCharset(fallback)
	}
	c, err = lookUpCharset(string(match[1]))
	if c.declared = true; strings.HasPrefix(strings.ToUpper(c.name), "UTF-16") {
		err = fmt.Errorf("it declares %s, but is not written in it; correct the declaration", c.name)
	}
	return c, err
}

func (c charset) advice() string {
	if c.declared {
		return "the file declares that encoding, so correct either it or the bytes"
	}
	return "give the file's encoding with --encoding, or save it as UTF-8"
}

// garbles reports whether head is UTF-8 and c is not. Most legacy encodings accept any bytes, so no error would show it.
func (c charset) garbles(head []byte) bool {
	head = head[:bytes.LastIndexAny(head, " \n")+1] // the last character may be cut
	return c.Encoding != unicode.UTF8 && c.mark == "" && utf8.Valid(head) && utf8.RuneCount(head) < len(head)
}

// A text is a file's content as UTF-8, without its byte-order mark.
type text struct {
	*bufio.Reader
	name    string
	charset charset
}

// headSize is how much of a file may be looked at to learn its encoding and layout.
const headSize = 256 << 10

// head returns the start of what r has yet to give, and whether that is all of it.
func head(r *bufio.Reader) (start []byte, whole bool, err error) {
	start, err = r.Peek(headSize)
	if errors.Is(err, io.EOF) {
		return start, true, nil
	}
	return start, false, err
}

// withText calls use with the blob's text.
func (b blob) withText(declaration *regexp.Regexp, fallback string, use func(text) error) error {
	return b.withBytes(func(r io.Reader) error {
		raw := bufio.NewReaderSize(r, headSize)
		start, _, err := head(raw)
		if err != nil {
			return err
		}
		c, err := charsetOf(start, declaration, fallback)
		if err != nil {
			return fmt.Errorf("%s: %w", b.name, err)
		}
		if c.garbles(start) {
			return fmt.Errorf("%s: it is written in UTF-8, not %s; %s", b.name, c.name, c.advice())
		}
		_, _ = raw.Discard(len(c.mark)) // it is in the buffer
		return use(text{bufio.NewReaderSize(transform.NewReader(raw, c.strictDecoder(b.name)), headSize), b.name, c})
	})
}

// A strictDecoder fails where the library's would write U+FFFD, and at a NUL, which no text holds.
type strictDecoder struct {
	transform.Transformer
	charset     charset
	replacement []byte // how U+FFFD itself is written, if it can be
	name        string
	line        int
}

const replacement = "\ufffd"

func (c charset) strictDecoder(name string) *strictDecoder {
	written, _ := c.NewEncoder().Bytes([]byte(replacement)) // most encodings lack it
	return &strictDecoder{c.NewDecoder(), c, written, name, 1}
}

func (d *strictDecoder) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	written, read, err = d.Transformer.Transform(dst, src, atEOF)
	bad := bytes.IndexByte(dst[:written], 0)
	if made := bytes.Count(dst[:written], []byte(replacement)); bad < 0 && made > 0 &&
		(len(d.replacement) == 0 || made > bytes.Count(src[:read], d.replacement)) {
		bad = bytes.Index(dst[:written], []byte(replacement))
	}
	if bad < 0 {
		d.line += bytes.Count(dst[:written], []byte("\n"))
		return written, read, err
	}
	cause := "invalid " + d.charset.name
	if dst[bad] == 0 {
		cause += " text: a NUL, as in UTF-16 or binary data"
	}
	return bad, read, lineError{d.name, d.line + bytes.Count(dst[:bad], []byte("\n")), cause + "; " + d.charset.advice()}
}
