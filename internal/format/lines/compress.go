package lines

import (
	"compress/bzip2"
	"errors"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"github.com/ulikunitz/xz"
)

var compressions = map[string]struct {
	name   string
	reader func(io.Reader) (io.Reader, error)
	writer func(io.Writer) (io.WriteCloser, error)
}{
	".gz": {
		"a gzip",
		func(r io.Reader) (io.Reader, error) { return gzip.NewReader(r) },
		func(w io.Writer) (io.WriteCloser, error) { return gzip.NewWriter(w), nil },
	},
	".bz2": {
		"a bzip2",
		func(r io.Reader) (io.Reader, error) { return bzip2.NewReader(r), nil },
		func(io.Writer) (io.WriteCloser, error) {
			return nil, errors.New("bzip2 can be read but not written; end the name in .gz, .xz or .zst")
		},
	},
	".xz": {
		"an xz",
		func(r io.Reader) (io.Reader, error) { return xz.NewReader(buffered(r)) },
		func(w io.Writer) (io.WriteCloser, error) { return xz.NewWriter(w) },
	},
	".zst": {
		"a zstd",
		// With one worker, the decoder starts no goroutine and needs no closing.
		func(r io.Reader) (io.Reader, error) { return zstd.NewReader(r, zstd.WithDecoderConcurrency(1)) },
		func(w io.Writer) (io.WriteCloser, error) { return zstd.NewWriter(w) },
	},
}

// Endings lists those of compressed files' names.
func Endings() []string { return slices.Sorted(maps.Keys(compressions)) }

func ending(name string) string { return strings.ToLower(filepath.Ext(name)) }

// PlainName is a file's name without any ending for compression.
func PlainName(name string) string {
	if _, ok := compressions[ending(name)]; ok {
		return strings.TrimSuffix(name, filepath.Ext(name))
	}
	return name
}

// Extension is that of a file's content, in lower case: .po for x.PO.gz.
func Extension(name string) string { return ending(PlainName(name)) }

// Decompress returns a file's bytes, decompressed as its name says. Errors in reading them name the file.
func Decompress(name string, file io.Reader) (io.Reader, error) {
	compression, ok := compressions[ending(name)]
	if !ok {
		return &namedReader{name: name, r: file}, nil
	}
	r, err := compression.reader(file)
	if err != nil {
		return nil, fmt.Errorf("%s: not %s file: %w", name, compression.name, err)
	}
	return &namedReader{name: name, r: r}, nil
}

// Compress has fill write to a file, through the compression that its name says.
func Compress(name string, file io.Writer, fill func(io.Writer) error) error {
	compression, ok := compressions[ending(name)]
	if !ok {
		return fill(file)
	}
	w, err := compression.writer(file)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return errors.Join(fill(w), w.Close())
}

// A namedReader says which file failed. It repeats its error, so that a look ahead cannot use that up.
type namedReader struct {
	name string
	r    io.Reader
	err  error
}

func (r *namedReader) Read(p []byte) (n int, err error) {
	if r.err != nil {
		return 0, r.err
	}
	n, r.err = r.r.Read(p)
	_, named := errors.AsType[Error](r.err)
	if r.err != nil && !errors.Is(r.err, io.EOF) && !named {
		r.err = Error{r.name, 0, "cannot be read to its end: " + r.err.Error()}
	}
	return n, r.err
}
