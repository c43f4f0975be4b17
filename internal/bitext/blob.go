package bitext

import (
	"bytes"
	"compress/bzip2"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"github.com/ulikunitz/xz"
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

var compressions = map[string]struct {
	name string
	open func(io.Reader) (io.Reader, error)
}{
	".gz":  {"a gzip", func(r io.Reader) (io.Reader, error) { return gzip.NewReader(r) }},
	".bz2": {"a bzip2", func(r io.Reader) (io.Reader, error) { return bzip2.NewReader(r), nil }},
	".xz":  {"an xz", func(r io.Reader) (io.Reader, error) { return xz.NewReader(r) }},
	// With one worker, the decoder starts no goroutine and needs no closing.
	".zst": {"a zstd", func(r io.Reader) (io.Reader, error) { return zstd.NewReader(r, zstd.WithDecoderConcurrency(1)) }},
}

func lowerExtension(name string) string { return strings.ToLower(filepath.Ext(name)) }

func uncompressedName(name string) string {
	if _, ok := compressions[lowerExtension(name)]; ok {
		return strings.TrimSuffix(name, filepath.Ext(name))
	}
	return name
}

func (b blob) extension() string { return lowerExtension(uncompressedName(b.name)) }

func (b blob) isZip() bool { return lowerExtension(b.name) == ".zip" }

// stemAndTag splits a name such as train.en.gz into train and en.
func (b blob) stemAndTag() (stem, tag string) {
	name := uncompressedName(b.name)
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
	var r io.Reader = file
	if compression, ok := compressions[lowerExtension(b.name)]; ok {
		if r, err = compression.open(file); err != nil {
			return fmt.Errorf("%s: not %s file: %w", b.name, compression.name, err)
		}
	}
	return use(namedReader{b.name, r})
}

// A namedReader says which file failed.
type namedReader struct {
	name string
	io.Reader
}

func (r namedReader) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = fmt.Errorf("%s: cannot be read to its end: %w", r.name, err)
	}
	return n, err
}

func inMemory(name string, data []byte) blob {
	return blob{name, func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(data)), nil }}
}
