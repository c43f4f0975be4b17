package bitext

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/ianaindex"

	"github.com/targum-mt/targum/internal/format/lines"
)

// Translate translates a batch of plain texts, or of HTML fragments whose tags it must return once each, unchanged and nested.
type Translate func(texts []string, html bool) ([]string, error)

// Fillable reports whether Fill takes a file of that name.
func Fillable(path string) bool {
	return slices.Contains([]string{".po", ".pot", ".xlf", ".xliff"}, lines.Extension(path))
}

// Fill writes a PO or XLIFF file, uncompressed, with its untranslated entries filled in and
// marked for review, and every other byte as it was. On error it writes nothing.
func Fill(w io.Writer, path string, o Options, translate Translate) (filled int, err error) {
	if !Fillable(path) {
		return 0, fmt.Errorf("%s: only PO and XLIFF files can be filled in", path)
	}
	return fill(w, onDisk(path), o, translate)
}

func fill(w io.Writer, b blob, o Options, translate Translate) (filled int, err error) {
	declaration, fillIn := xmlDeclaration, (*document).fillXLIFF
	check := func(t lines.Text) error { return parseXLIFF(t, func(*xliffSegment) error { return nil }) }
	if strings.HasPrefix(b.extension(), ".po") {
		declaration, fillIn = poDeclaration, (*document).fillPO
		check = func(t lines.Text) error { return parsePO(t, func(*poEntry) error { return nil }) }
	}
	d := document{options: o, translator: translate}
	var raw []byte
	err = b.withBytes(func(r io.Reader) error {
		var kept bytes.Buffer
		t, err := lines.Decode(b.name, io.TeeReader(r, &kept), declaration, o.Encoding)
		if err == nil {
			err = d.load(t, check)
		}
		raw = kept.Bytes()
		return err
	})
	if err == nil {
		filled, err = fillIn(&d)
	}
	if err == nil {
		raw, err = d.edited(raw)
	}
	if err == nil {
		_, err = w.Write(raw)
	}
	if err != nil {
		return 0, err
	}
	return filled, nil
}

// A document is a file's whole text, and the changes to be made to it.
type document struct {
	name, content string
	charset       lines.Charset
	newline       string
	options       Options
	translator    Translate
	edits         []edit
}

// An edit replaces a span with bytes in the document's own encoding.
type edit struct {
	span
	with []byte
}

// load keeps the text as check parses it, so that a fault stops the reading.
func (d *document) load(t lines.Text, check func(lines.Text) error) error {
	var content strings.Builder
	t.Reader = bufio.NewReader(io.TeeReader(t.Reader, &content))
	err := check(t)
	d.name, d.content, d.charset, d.newline = t.Name, content.String(), t.Charset, "\n"
	if first, _, _ := strings.Cut(d.content, "\n"); strings.HasSuffix(first, "\r") {
		d.newline = "\r\n"
	}
	return err
}

func (d *document) text() lines.Text {
	return lines.Text{Reader: bufio.NewReader(strings.NewReader(d.content)), Name: d.name, Charset: d.charset}
}

func (d *document) at(s span) string { return d.content[s.from:s.to] }

// checkLanguages fails if the languages that the file states are not the translator's.
func (d *document) checkLanguages(line int, from, to string) error {
	if backwards, ok := newMatcher(d.options).orient(from, to); ok && !backwards {
		return nil
	}
	stated := "it is to be translated"
	if from != "" {
		stated += " from " + from
	}
	if to != "" {
		stated += " into " + to
	}
	actual := fmt.Sprintf("the model translates from %s into %s", d.options.Source, d.options.Target)
	return lineError(d.name, line, stated+", but "+actual)
}

// translate gives each translation the white space around its original, which msgfmt insists on.
func (d *document) translate(texts []string, html bool) ([]string, error) {
	if len(texts) == 0 {
		return nil, nil
	}
	translations, err := d.translator(slices.Clone(texts), html)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", d.name, err)
	}
	if len(translations) != len(texts) {
		return nil, fmt.Errorf("%s: %d texts gave %d translations", d.name, len(texts), len(translations))
	}
	for i, text := range texts {
		core := strings.TrimSpace(text)
		start := len(text) - len(strings.TrimLeftFunc(text, unicode.IsSpace))
		translations[i] = text[:start] + strings.TrimSpace(translations[i]) + text[start+len(core):]
	}
	return translations, nil
}

// encoder writes only what the charset's name promises. Reading is more generous: it takes ASCII and Latin-1 as windows-1252.
func (d *document) encoder() *encoding.Encoder {
	if exact, _ := ianaindex.IANA.Encoding(d.charset.Name); exact != nil && !strings.EqualFold(d.charset.Name, "UTF-16") {
		return exact.NewEncoder()
	}
	return d.charset.NewEncoder()
}

func (d *document) replace(line int, s span, with string, encoder *encoding.Encoder) error {
	encoded, err := encoder.Bytes([]byte(with))
	if err != nil {
		return lineError(d.name, line, "its translation cannot be written "+d.inItsCharset())
	}
	d.edits = append(d.edits, edit{s, encoded})
	return nil
}

// inItsCharset ends a message about text that cannot be written.
func (d *document) inItsCharset() string {
	return "in " + d.charset.Name + "; convert the file to UTF-8"
}

// edited applies the edits to the file's bytes. What lies between them is encoded only to learn its length there.
func (d *document) edited(raw []byte) ([]byte, error) {
	slices.SortStableFunc(d.edits, func(a, b edit) int { return a.from - b.from })
	out, rest, done := []byte(d.charset.Mark), raw[len(d.charset.Mark):], 0
	for _, e := range d.edits {
		kept, _ := d.charset.NewEncoder().Bytes([]byte(d.content[done:e.from])) // a failure shows below
		passed, err := d.charset.NewEncoder().Bytes([]byte(d.content[done:e.to]))
		if err != nil || !bytes.HasPrefix(rest, passed) {
			return nil, fmt.Errorf("%s: its text cannot be written back unchanged %s", d.name, d.inItsCharset())
		}
		out, rest, done = append(append(out, kept...), e.with...), rest[len(passed):], e.to
	}
	return append(out, rest...), nil
}
