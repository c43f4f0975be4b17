package lines

import (
	"bytes"
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A Charset is an encoding, and how a file came to be read in it.
type Charset struct {
	encoding.Encoding
	Name     string
	Mark     string // the byte-order mark, if the file has one
	declared bool
	fixed    bool // whether the user has no way to name another
	shared   bool // as in Encoding
}

// LookUpCharset finds an encoding by its name on the web. The empty name is UTF-8.
func LookUpCharset(name string) (Charset, error) {
	name = cmp.Or(name, "UTF-8")
	e, err := htmlindex.Get(name)
	if err != nil {
		return Charset{}, fmt.Errorf("unknown encoding %q; names are like UTF-16LE, windows-1252 and Shift_JIS", name)
	}
	return Charset{Encoding: e, Name: name}, nil
}

var byteOrderMarks = map[string]string{"\xef\xbb\xbf": "UTF-8", "\xff\xfe": "UTF-16LE", "\xfe\xff": "UTF-16BE"}

// CharsetOf obeys a byte-order mark, or else the name that declaration captures, or else fallback.
func CharsetOf(head []byte, declaration *regexp.Regexp, fallback string) (c Charset, err error) {
	for mark, name := range byteOrderMarks {
		if bytes.HasPrefix(head, []byte(mark)) {
			c, err = LookUpCharset(name)
			c.Mark, c.declared = mark, true
			return c, err
		}
	}
	var match [][]byte
	if declaration != nil {
		match = declaration.FindSubmatch(head)
	}
	if match == nil || string(match[1]) == "CHARSET" { // as a gettext template has it
		return LookUpCharset(fallback)
	}
	c, err = LookUpCharset(string(match[1]))
	c.declared = true
	if strings.HasPrefix(strings.ToUpper(c.Name), "UTF-16") {
		err = fmt.Errorf("it declares %s, but is not written in it; correct the declaration", c.Name)
	}
	return c, err
}

// IsUTF8 reports whether text in c needs no conversion.
func (c Charset) IsUTF8() bool { return c.Encoding == unicode.UTF8 }

// Advice says what to do about bytes that are not text in c.
func (c Charset) Advice() string {
	switch {
	case c.declared:
		return "the file declares that encoding, so correct either it or the bytes"
	case c.fixed:
		return "save the file as UTF-8"
	}
	return "give the file's encoding with --encoding, or save it as UTF-8"
}

// beyondASCII reports whether data has bytes outside ASCII, and if so whether it is UTF-8.
// It leaves out a last character that is cut short.
func beyondASCII(data []byte) (beyond, isUTF8 bool) {
	for len(data) > 0 && utf8.FullRune(data) {
		r, size := utf8.DecodeRune(data)
		if r == utf8.RuneError && size == 1 {
			return true, false
		}
		beyond, data = beyond || size > 1, data[size:]
	}
	return beyond, beyond
}

// A strictDecoder fails where the library's would write U+FFFD, and at a NUL, which no text holds.
type strictDecoder struct {
	transform.Transformer
	charset        Charset
	replacement    []byte // how U+FFFD itself is written, if it can be
	name           string
	feeds, returns int  // line ends so far
	mayBeUTF8      bool // whether the charset is another, and only ASCII has been seen
}

const (
	replacement = "\ufffd"
	holdsNUL    = " text: a NUL, as in UTF-16 or binary data"
)

// StrictDecoder converts to UTF-8, and fails with an Error about the named file at what is not text in c.
func (c Charset) StrictDecoder(name string) transform.Transformer { return c.strictDecoder(name) }

func (c Charset) strictDecoder(name string) *strictDecoder {
	written, _ := c.NewEncoder().Bytes([]byte(replacement)) // most encodings lack it
	return &strictDecoder{Transformer: c.NewDecoder(), charset: c, replacement: written, name: name}
}

// noticeUTF8 fails if the first bytes outside ASCII are UTF-8, or goes on in that if the charset was
// meant for other files. Most legacy encodings accept any bytes, so no other error would show it.
func (d *strictDecoder) noticeUTF8(data []byte) error {
	if !d.mayBeUTF8 {
		return nil
	}
	beyond, isUTF8 := beyondASCII(data)
	switch {
	case isUTF8 && d.charset.shared:
		d.charset = Charset{Encoding: unicode.UTF8, Name: "UTF-8", fixed: true}
		d.Transformer, d.replacement = d.charset.NewDecoder(), []byte(replacement)
	case isUTF8:
		return Error{d.name, 0, fmt.Sprintf("it is written in UTF-8, not %s; %s", d.charset.Name, d.charset.Advice())}
	}
	d.mayBeUTF8 = !beyond
	return nil
}

func (d *strictDecoder) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	if err := d.noticeUTF8(src); err != nil {
		return 0, 0, err
	}
	if d.mayBeUTF8 && !atEOF {
		// Anything outside ASCII is part of a character, and only the rest of that can tell the encoding.
		if cut := bytes.IndexRune(src, utf8.RuneError); cut >= 0 {
			written, read, err = d.Transform(dst, src[:cut], false)
			return written, read, cmp.Or(err, transform.ErrShortSrc)
		}
	}
	written, read, err = d.Transformer.Transform(dst, src, atEOF)
	good := d.soundPrefix(dst[:written], src[:read])
	d.feeds += bytes.Count(dst[:good], []byte("\n"))
	if d.feeds == 0 {
		d.returns += bytes.Count(dst[:good], []byte("\r"))
	}
	if good == written {
		return written, read, err
	}
	cause := "invalid " + d.charset.Name
	if dst[good] == 0 {
		cause += holdsNUL
	}
	return good, read, Error{d.name, 1 + cmp.Or(d.feeds, d.returns), cause + "; " + d.charset.Advice()}
}

// soundPrefix is the length of decoded up to any NUL, or any U+FFFD that raw did not hold.
func (d *strictDecoder) soundPrefix(decoded, raw []byte) int {
	if nul := bytes.IndexByte(decoded, 0); nul >= 0 {
		return nul
	}
	made := bytes.Count(decoded, []byte(replacement))
	if made > 0 && (len(d.replacement) == 0 || made > bytes.Count(raw, d.replacement)) {
		return bytes.Index(decoded, []byte(replacement))
	}
	return len(decoded)
}
