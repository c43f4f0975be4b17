package lines

import (
	"bytes"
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
	magic  string // bytes that every such file has
	at     int    // their offset
	reader func(io.Reader) (io.Reader, error)
	writer func(io.Writer) (io.WriteCloser, error)
}{
	".gz": {
		"a gzip", "\x1f\x8b", 0,
		func(r io.Reader) (io.Reader, error) { return gzip.NewReader(r) },
		func(w io.Writer) (io.WriteCloser, error) { return gzip.NewWriter(w), nil },
	},
	".bz2": {
		"a bzip2", "1AY&SY", 4,
		func(r io.Reader) (io.Reader, error) { return bzip2.NewReader(r), nil },
		func(io.Writer) (io.WriteCloser, error) {
			return nil, errors.New("bzip2 can be read but not written; end the name in .gz, .xz or .zst")
		},
	},
	".xz": {
		"an xz", "\xfd7zXZ\x00", 0,
		func(r io.Reader) (io.Reader, error) { return xz.NewReader(buffered(r)) },
		func(w io.Writer) (io.WriteCloser, error) { return xz.NewWriter(w) },
	},
	".zst": {
		"a zstd", "\x28\xb5\x2f\xfd", 0,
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

// refuseCompressed fails if what should be the start of a text is compressed data.
func refuseCompressed(name string, start []byte) error {
	for ending, c := range compressions {
		if len(start) > c.at && bytes.HasPrefix(start[c.at:], []byte(c.magic)) {
			const cause = "it is %s file, not text; decompress it, or give it as a file whose name ends in %s"
			return ErrorAt(name, 0, fmt.Sprintf(cause, c.name, ending))
		}
	}
	return nil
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
