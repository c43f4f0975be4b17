package lines

import (
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// A Blob is the bytes of a file, on disk or in a zip.
type Blob struct {
	Name    string
	OpenRaw func() (io.ReadCloser, error)
}

// OnDisk is the file at a path.
func OnDisk(path string) Blob {
	return Blob{path, func() (io.ReadCloser, error) { return os.Open(path) }}
}

// StandardInput can be read only once.
func StandardInput() Blob {
	return Blob{"standard input", func() (io.ReadCloser, error) { return io.NopCloser(os.Stdin), nil }}
}

// Extension is that of the blob's content, in lower case: .po for x.PO.gz.
func (b Blob) Extension() string { return Extension(b.Name) }

// IsZip goes by the name.
func (b Blob) IsZip() bool { return strings.EqualFold(filepath.Ext(b.Name), ".zip") }

// StemAndTag splits a name such as train.en.gz into train and en.
func (b Blob) StemAndTag() (stem, tag string) {
	name := PlainName(b.Name)
	extension := filepath.Ext(name)
	return strings.TrimSuffix(name, extension), strings.TrimPrefix(extension, ".")
}

// WithBytes calls use with the blob's bytes, decompressed as its name says.
func (b Blob) WithBytes(use func(io.Reader) error) error {
	file, err := b.OpenRaw()
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }() // it was only read
	r, err := Decompress(b.Name, file)
	if err != nil {
		return err
	}
	return use(r)
}

// WithText calls use with the blob's text.
func (b Blob) WithText(declaration *regexp.Regexp, fallback string, use func(Text) error) error {
	return b.WithBytes(func(r io.Reader) error {
		t, err := Decode(b.Name, r, declaration, fallback)
		if err != nil {
			return err
		}
		return use(t.WithLineFeeds())
	})
}

// ReadAll returns the whole of a blob's text, with its line ends as they are. It may hold MaxBytes.
func (b Blob) ReadAll(declaration *regexp.Regexp, fallback Encoding) (string, error) {
	var text strings.Builder
	err := b.WithBytes(func(r io.Reader) error {
		t, err := decode(b.Name, r, declaration, fallback)
		if err != nil {
			return err
		}
		_, err = io.Copy(&text, io.LimitReader(t, MaxBytes+1))
		return err
	})
	if text.Len() > MaxBytes {
		return "", ErrorAt(b.Name, 0, OverLimit("the document", MaxBytes))
	}
	return text.String(), err
}
