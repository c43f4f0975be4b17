package fill

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/ianaindex"

	"github.com/targum-mt/targum/internal/format/lines"
	"github.com/targum-mt/targum/internal/text/langtag"
)

// A document is a file's whole text, and the changes to be made to it.
type document struct {
	name    string
	raw     []byte // the file, decompressed
	content string // raw in UTF-8
	charset lines.Charset
	newline string
	options Options
	refused []int // the lines of the entries whose translations were not fit to write
	edits   []edit
	finish  func() error // if set, records the edits that wait for all translations

	keepsLines bool // whether its segments reach the translator with their line breaks
	bilingual  bool // whether a segment is spliced even if its translation is the same text
}

// An edit replaces a span with bytes in the document's own encoding.
type edit struct {
	lines.Span
	with []byte
}

// open finds a file's format and reads its documents. Only a container has more than one.
func open(file lines.Blob, o Options) (f format, docs []*document, pack packer, err error) {
	err = file.WithBytes(func(r io.Reader) error {
		buffered := bufio.NewReaderSize(r, headSize)
		head, err := buffered.Peek(headSize)
		if err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		if f, err = formatOf(o.Format, file.Name, head); err != nil {
			return err
		}
		limited := &lines.Allowance{R: buffered, Left: maxFile}
		docs, pack, err = f.read(file.Name, limited, o)
		if limited.Spent() {
			return lines.ErrorAt(file.Name, 0, lines.OverLimit("the file", maxFile))
		}
		return err
	})
	return f, docs, pack, err
}

// maxFile is the most bytes in a file, which is held in memory whole.
const maxFile = 1 << 30

func (f format) read(name string, file io.Reader, o Options) ([]*document, packer, error) {
	if f.parts == nil {
		d := &document{options: o}
		return []*document{d}, func(edited [][]byte) ([]byte, error) { return edited[0], nil }, d.load(name, file, f)
	}
	raw, err := io.ReadAll(o.metered(file, containerCost))
	if err == nil {
		err = o.chargeExpansion(raw)
	}
	if err != nil {
		return nil, nil, err
	}
	return f.parts(name, raw, o)
}

// readDocument reads a part of a container. declaration finds the charset that it states.
func readDocument(name string, part io.Reader, declaration *regexp.Regexp, o Options) (*document, error) {
	d := &document{options: o}
	return d, d.load(name, part, format{declaration: declaration})
}

// load keeps the file's bytes and text as its format checks them.
func (d *document) load(name string, file io.Reader, f format) error {
	var raw bytes.Buffer
	file = d.options.metered(file, parsedCost)
	t, err := lines.Decode(name, io.TeeReader(file, &raw), f.declaration, d.options.Encoding)
	if err != nil {
		return err
	}
	var content strings.Builder
	t.Reader = bufio.NewReader(io.TeeReader(t.Reader, &content))
	if f.check != nil {
		err = f.check(t)
	}
	if err == nil {
		_, err = io.Copy(io.Discard, t)
	}
	d.name, d.charset = name, t.Charset
	d.raw, d.content = raw.Bytes(), content.String()
	d.newline = "\n"
	if first, _, _ := strings.Cut(d.content, "\n"); strings.HasSuffix(first, "\r") {
		d.newline = "\r\n"
	}
	return err
}

// convertToUTF8 has the document written in UTF-8. It must have no edits yet.
func (d *document) convertToUTF8() {
	d.charset, _ = lines.LookUpCharset("") // UTF-8 is always known
	d.raw = []byte(d.content)
}

func (d *document) text() lines.Text {
	return lines.Text{Reader: bufio.NewReader(strings.NewReader(d.content)), Name: d.name, Charset: d.charset}
}

func (d *document) at(s lines.Span) string { return s.Of(d.content) }

// checkLanguages fails if the languages that the file states are not the translator's.
func (d *document) checkLanguages(line int, from, to string) error {
	wanted := langtag.Pair{Source: d.options.Source, Target: d.options.Target}
	if backwards, ok := langtag.NewMatcher(wanted).Orient(from, to); ok && !backwards {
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
	return lines.ErrorAt(d.name, line, stated+", but "+actual)
}

// encoder writes only what the charset's name promises. Reading is more generous: it takes ASCII and Latin-1 as
// windows-1252.
func (d *document) encoder() *encoding.Encoder {
	exact, _ := ianaindex.IANA.Encoding(d.charset.Name)
	if exact != nil && !strings.EqualFold(d.charset.Name, "UTF-16") {
		return exact.NewEncoder()
	}
	return d.charset.NewEncoder()
}

func (d *document) replace(line int, s lines.Span, with string, encoder *encoding.Encoder) error {
	encoded, err := encoder.Bytes([]byte(with))
	if err != nil {
		return lines.ErrorAt(d.name, line, "its translation cannot be written "+d.inItsCharset())
	}
	d.edits = append(d.edits, edit{s, encoded})
	return nil
}

// inItsCharset ends a message about text that cannot be written.
func (d *document) inItsCharset() string {
	return "in " + d.charset.Name + "; convert the file to UTF-8"
}

// edited applies the edits to the file's bytes. What lies between them is encoded only to learn its length there.
func (d *document) edited() ([]byte, error) {
	if d.finish != nil {
		if err := d.finish(); err != nil {
			return nil, err
		}
	}
	slices.SortStableFunc(d.edits, func(a, b edit) int { return a.From - b.From })
	out, rest, done := []byte(d.charset.Mark), d.raw[len(d.charset.Mark):], 0
	for _, e := range d.edits {
		kept, _ := d.charset.NewEncoder().Bytes([]byte(d.content[done:e.From])) // a failure shows below
		passed, err := d.charset.NewEncoder().Bytes([]byte(d.content[done:e.To]))
		if err != nil || !bytes.HasPrefix(rest, passed) {
			return nil, fmt.Errorf("%s: its text cannot be written back unchanged %s", d.name, d.inItsCharset())
		}
		out = append(append(out, kept...), e.with...)
		rest = rest[len(passed):]
		done = e.To
	}
	return append(out, rest...), nil
}
