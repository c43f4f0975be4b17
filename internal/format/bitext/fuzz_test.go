package bitext

import (
	"bytes"
	"io"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/targum-mt/targum/internal/format/lines"
)

func inMemory(name string, data []byte) blob {
	return blob{name, func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(data)), nil }}
}

// FuzzRead checks that every parser gives text or an error.
func FuzzRead(f *testing.F) {
	for _, c := range readCases {
		if lines.PlainName(c.name) == c.name {
			f.Add(filepath.Ext(c.name), []byte(c.content))
		}
	}
	f.Fuzz(func(t *testing.T, extension string, content []byte) {
		b := inMemory("a"+extension, content)
		if readerOf(b) == nil || lines.PlainName(b.name) != b.name {
			return
		}
		for pair := range single(b, enDe, readerOf(b)).Pairs() {
			if !utf8.ValidString(pair.Source) || !utf8.ValidString(pair.Target) {
				t.Errorf("%q", pair)
			}
		}
	})
}

// FuzzFill checks that a filled file can be parsed, and has nothing left to fill.
func FuzzFill(f *testing.F) {
	for name, c := range fillCases {
		f.Add(strings.Contains(name, ".po"), change.ReplaceAllString(c, "$1"))
	}
	f.Fuzz(func(t *testing.T, isPO bool, content string) {
		name := map[bool]string{true: "a.po", false: "a.xlf"}[isPO]
		if once, err := filled(name, content, shout); err == nil {
			if twice, err := filled(name, once, shout); twice != once {
				t.Errorf("%v\n%q\n%q", err, once, twice)
			}
		}
	})
}
