package lines

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func utf16(order unicode.Endianness, text string) string {
	return must(unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text))
}

func packed(name, text string) []byte {
	var b bytes.Buffer
	must(0, Compress(name, &b, func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	}))
	return b.Bytes()
}

func TestEveryCompressionEncodingAndLineEndReadsAlike(t *testing.T) {
	t.Chdir(t.TempDir())
	want := []string{"Tür", "", "門 😀"}
	for _, end := range []string{"\n", "\r\n", "\r"} {
		text := strings.Join(want, end) + end
		forms := []string{text, "\ufeff" + text, utf16(unicode.LittleEndian, text), utf16(unicode.BigEndian, text)}
		for _, saved := range forms {
			for _, name := range []string{"a", "a.GZ", "a.xz", "a.zst"} {
				must(0, os.WriteFile(name, packed(name, saved), 0o600))
				if got, err := ReadAll(name); err != nil || !slices.Equal(got, want) {
					t.Errorf("%s of %q gives %q, %v", name, saved, got, err)
				}
			}
			got, err := New("x", iotest.OneByteReader(strings.NewReader(saved))).Rest()
			if err != nil || !slices.Equal(got, want) {
				t.Errorf("a stream of %q gives %q, %v", saved, got, err)
			}
		}
	}
}

func TestStreamsAreReadOrRefusedWithTheirCause(t *testing.T) {
	for _, c := range []struct{ text, encoding, want string }{
		{"a\rb\nc\n", "", `["a\rb" "c"] <nil>`},
		{"a\x00b\nc\x00\n", "", `["a\x00b" "c\x00"] <nil>`},
		{"a\ncaf\xe9", "latin1", `["a" "café"] <nil>`},
		{"\ufeffcafé", "latin1", `["café"] <nil>`},
		{"a\ncafé", "latin1", `["a"] x:2: it is written in UTF-8, not latin1`},
		{"a\r\x82\xa0\r\x82", "Shift_JIS", `["a" "あ"] x:3: invalid Shift_JIS`},
		{"a\x00\n\x00", "", `[] x:1: invalid UTF-8 text: a NUL, as in UTF-16`},
		{"a\x00\n\x00", "UTF-16LE", `["a"] <nil>`},
		{"a", "runes", `[] unknown encoding "runes"`},
	} {
		all, err := NewIn("x", io.MultiReader(strings.NewReader(c.text[:min(2, len(c.text))]),
			strings.NewReader(c.text[min(2, len(c.text)):])), Encoding{Name: c.encoding}).Rest()
		if got := fmt.Sprintf("%q %v", all, err); !strings.HasPrefix(got, c.want) {
			t.Errorf("%q in %q gives %s", c.text, c.encoding, got)
		}
	}
}

func TestAnEncodingForOtherFilesLeavesUTF8Alone(t *testing.T) {
	for _, text := range []string{"a\ncafé\n", "a\ncaf\xe9\n"} {
		got, err := NewIn("x", iotest.OneByteReader(strings.NewReader(text)), Encoding{"latin1", true}).Rest()
		if err != nil || !slices.Equal(got, []string{"a", "café"}) {
			t.Errorf("%q gives %q, %v", text, got, err)
		}
	}
}

func TestAFileCutShortIsAnError(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"a.gz", "a.xz", "a.zst"} {
		data := packed(name, "one\ntwo\n")
		must(0, os.WriteFile(name, data[:len(data)-3], 0o600))
		if _, err := ReadAll(name); err == nil || strings.Count(err.Error(), name) != 1 {
			t.Errorf("%s gives %v", name, err)
		}
	}
}

func TestATypedLineIsReadAtOnceInAnyEncoding(t *testing.T) {
	for typed, encoding := range map[string]string{
		"é\n": "", "é\r\n": "", "\xe9\n": "latin1", utf16(unicode.LittleEndian, "é\r\n"): "",
	} {
		r, w := io.Pipe()
		go func() { _, _ = io.WriteString(w, typed) }()
		if got, _ := NewIn("x", r, Encoding{Name: encoding}).Next(); got != "é" {
			t.Errorf("%q gives %q", typed, got)
		}
	}
}

func TestCompressedDataWithoutItsEndingIsNamed(t *testing.T) {
	for ending, kind := range map[string]string{".gz": "a gzip", ".xz": "an xz", ".zst": "a zstd"} {
		var data strings.Builder
		err := Compress(ending, &data, func(w io.Writer) error {
			_, err := io.WriteString(w, "text\n")
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
		_, byLine := New("input", strings.NewReader(data.String())).Rest()
		_, whole := Decode("input", strings.NewReader(data.String()), nil, "")
		for _, err := range []error{byLine, whole} {
			if !strings.HasPrefix(fmt.Sprint(err), "input: it is "+kind+" file, not text") {
				t.Errorf("%s gives %v", ending, err)
			}
		}
	}
}
