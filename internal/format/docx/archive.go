// Package docx finds the paragraphs of a Word document, and writes their translations as runs.
package docx

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"regexp"
	"strings"

	"github.com/targum-mt/targum/internal/format/lines"
)

const (
	maxParts    = 10_000
	maxExpanded = 512 << 20 // Word opens no larger file
	maxText     = 128 << 20 // in the parts that are parsed
)

// An Archive is the zip that holds a document's parts.
type Archive struct {
	Parts []Part // those with text or styles, in order

	name string
	raw  []byte
	zip  *zip.Reader
}

// A Part is a file of XML in an Archive.
type Part struct {
	Name    string // the archive's, then its own
	Content []byte
	file    *zip.File
}

// textType matches the content types of the parts that hold text or say what language it is in.
var textType = regexp.MustCompile(`(?i)(?:word.*\.main|` +
	`wordprocessingml\.(?:header|footer|footnotes|endnotes|comments|styles))\+xml$`)

// Open reads a document's parts, and checks that the others are whole.
func Open(name string, raw []byte) (*Archive, error) {
	reader, err := zip.NewReader(bytes.NewReader(raw), int64(len(raw)))
	if err != nil {
		return nil, lines.ErrorAt(name, 0, "not a whole DOCX file; it may be cut short, an older .doc, or encrypted")
	}
	a := &Archive{name: name, raw: raw, zip: reader}
	if len(reader.File) > maxParts {
		return nil, lines.ErrorAt(name, 0, fmt.Sprintf("it has more than the limit of %d parts", maxParts))
	}
	if !fit(reader.File, maxExpanded) {
		return nil, lines.ErrorAt(name, 0, lines.OverLimit("its unzipped content", maxExpanded))
	}
	typeOf, err := a.contentTypes()
	if err != nil {
		return nil, err
	}
	var texts, others []*zip.File
	for _, f := range reader.File {
		if textType.MatchString(typeOf(f.Name)) {
			texts = append(texts, f)
		} else {
			others = append(others, f)
		}
	}
	if len(texts) == 0 {
		return nil, lines.ErrorAt(name, 0, "not a DOCX file: it holds no Word document")
	}
	if !fit(texts, maxText) {
		return nil, lines.ErrorAt(name, 0, lines.OverLimit("its unzipped text", maxText))
	}
	for _, f := range others {
		if err := a.unzip(io.Discard, f); err != nil {
			return nil, err
		}
	}
	for _, f := range texts {
		var content bytes.Buffer
		if err := a.unzip(&content, f); err != nil {
			return nil, err
		}
		a.Parts = append(a.Parts, Part{Name: a.nameOf(f), Content: content.Bytes(), file: f})
	}
	return a, nil
}

// fit adds up declared sizes. They bound the real ones, since unzip stops at a part that exceeds its own.
func fit(files []*zip.File, limit uint64) bool {
	for _, f := range files {
		size := max(f.UncompressedSize64, f.CompressedSize64)
		if size > limit {
			return false
		}
		limit -= size
	}
	return true
}

func (a *Archive) nameOf(f *zip.File) string { return a.name + "/" + f.Name }

func (a *Archive) unzip(w io.Writer, f *zip.File) error {
	r, err := f.Open()
	if err == nil {
		_, err = io.Copy(w, r)
		err = cmp.Or(err, r.Close())
	}
	if err != nil {
		return lines.ErrorAt(a.nameOf(f), 0, "the part is damaged, or not of its declared size: "+err.Error())
	}
	return nil
}

// contentTypes returns a function that gives a part's type.
func (a *Archive) contentTypes() (func(name string) string, error) {
	var list struct {
		Entries []struct {
			Extension   string `xml:",attr"`
			PartName    string `xml:",attr"`
			ContentType string `xml:",attr"`
		} `xml:",any"`
	}
	for _, f := range a.zip.File {
		if strings.EqualFold(f.Name, "[Content_Types].xml") {
			if err := a.unmarshal(f, func(d *xml.Decoder) error { return d.Decode(&list) }); err != nil {
				return nil, err
			}
			break
		}
	}
	types := map[string]string{}
	for _, e := range list.Entries {
		types[strings.ToLower(cmp.Or(e.PartName, "."+e.Extension))] = e.ContentType
	}
	return func(name string) string {
		name = strings.ToLower(name)
		return cmp.Or(types["/"+name], types[path.Ext(name)])
	}, nil
}

func (a *Archive) unmarshal(f *zip.File, decode func(*xml.Decoder) error) error {
	if f.UncompressedSize64 > lines.MaxEntry {
		return lines.ErrorAt(a.nameOf(f), 0, lines.OverLimit("the part", lines.MaxEntry))
	}
	var content bytes.Buffer
	if err := a.unzip(&content, f); err != nil {
		return err
	}
	text, err := lines.Decode(a.nameOf(f), &content, nil, "")
	if err != nil {
		return err
	}
	decoder := xml.NewDecoder(text)
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	if err = decode(decoder); err == nil {
		return nil
	}
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		return lines.ErrorAt(a.nameOf(f), syntax.Line, "not well-formed XML: "+syntax.Msg)
	}
	return lines.ErrorAt(a.nameOf(f), 0, "not well-formed XML: "+err.Error())
}

// Pack returns the archive with new contents for its Parts. What has not changed is copied as it was compressed.
func (a *Archive) Pack(contents [][]byte) ([]byte, error) {
	changed := map[*zip.File][]byte{}
	for i, p := range a.Parts {
		if !bytes.Equal(p.Content, contents[i]) {
			changed[p.file] = contents[i]
		}
	}
	if len(changed) == 0 {
		return a.raw, nil
	}
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for _, f := range a.zip.File {
		if err := add(w, f, changed[f]); err != nil {
			return nil, lines.ErrorAt(a.nameOf(f), 0, err.Error())
		}
	}
	err := cmp.Or(w.SetComment(a.zip.Comment), w.Close())
	return out.Bytes(), err
}

// add writes a file with new content, or as it was if there is none.
func add(w *zip.Writer, f *zip.File, content []byte) error {
	header := f.FileHeader
	header.Extra = nil // it may hold the old sizes
	if content == nil && !strings.HasSuffix(f.Name, "/") {
		return w.Copy(f)
	}
	part, err := w.CreateHeader(&header)
	if err == nil {
		_, err = part.Write(content)
	}
	return err
}
