package bitext

import (
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/targum-mt/targum/internal/format/lines"
)

// A blob is the bytes of a file, on disk or in a zip.
type blob struct {
	name    string
	openRaw func() (io.ReadCloser, error)
}

func onDisk(path string) blob {
	return blob{path, func() (io.ReadCloser, error) { return os.Open(path) }}
}

func standardInput() blob {
	return blob{"standard input", func() (io.ReadCloser, error) { return io.NopCloser(os.Stdin), nil }}
}

func (b blob) extension() string { return lines.Extension(b.name) }

func (b blob) isZip() bool { return strings.EqualFold(filepath.Ext(b.name), ".zip") }

// stemAndTag splits a name such as train.en.gz into train and en.
func (b blob) stemAndTag() (stem, tag string) {
	name := lines.PlainName(b.name)
	extension := filepath.Ext(name)
	return strings.TrimSuffix(name, extension), strings.TrimPrefix(extension, ".")
}

// withBytes calls use with the blob's bytes, decompressed as its name says.
func (b blob) withBytes(use func(io.Reader) error) error {
	file, err := b.openRaw()
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }() // it was only read
	r, err := lines.Decompress(b.name, file)
	if err != nil {
		return err
	}
	return use(r)
}

// withText calls use with the blob's text.
func (b blob) withText(declaration *regexp.Regexp, fallback string, use func(lines.Text) error) error {
	return b.withBytes(func(r io.Reader) error {
		t, err := lines.Decode(b.name, r, declaration, fallback)
		if err != nil {
			return err
		}
		return use(t.WithLineFeeds())
	})
}
