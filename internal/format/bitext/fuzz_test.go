package bitext

import (
	"bytes"
	"io"
	"path/filepath"
	"testing"
	"unicode/utf8"

	"github.com/targum-mt/targum/internal/format/lines"
)

func inMemory(name string, data []byte) lines.Blob {
	return lines.Blob{Name: name,
		OpenRaw: func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(data)), nil }}
}

// FuzzRead checks that every parser gives text or an error.
func FuzzRead(f *testing.F) {
	for _, c := range readCases {
		if lines.PlainName(c.name) == c.name {
			f.Add(filepath.Ext(c.name), []byte(c.content))
		}
	}
	f.Fuzz(checkGivesText)
}

func checkGivesText(t *testing.T, extension string, content []byte) {
	b := inMemory("a"+extension, content)
	if readerOf(b) == nil || lines.PlainName(b.Name) != b.Name {
		return
	}
	for pair := range single(b, enDe, readerOf(b)).Pairs() {
		if !utf8.ValidString(pair.Source) || !utf8.ValidString(pair.Target) {
			t.Errorf("%q", pair)
		}
	}
}
