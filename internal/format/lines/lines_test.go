package lines

import (
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
)

func TestSavedVariantsReadAlike(t *testing.T) {
	for _, text := range []string{"a\n\nb c\n", "a\n\nb c", "\ufeffa\r\n\r\nb c\r\n"} {
		got, err := New("x", iotest.OneByteReader(strings.NewReader(text))).Rest()
		if err != nil || !slices.Equal(got, []string{"a", "", "b c"}) {
			t.Errorf("%q gives %q, %v", text, got, err)
		}
	}
}

func TestErrorsNameTheLine(t *testing.T) {
	for want, text := range map[string]io.Reader{
		"x:2: invalid UTF-8":  strings.NewReader("a\ncaf\xe9\nb\n"),
		"x:2: cannot be read": io.MultiReader(strings.NewReader("a\nhal"), iotest.ErrReader(io.ErrUnexpectedEOF)),
	} {
		if got, err := New("x", text).Rest(); len(got) != 1 || err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("want %s, got %q and %v", want, got, err)
		}
	}
}

func TestBatchesDoNotWaitForInput(t *testing.T) {
	r, w := io.Pipe()
	go func() { _, _ = io.WriteString(w, "a\nb\nunfinished") }()
	for batch := range New("x", r).Batches(1000) {
		if batch.First != 1 || !slices.Equal(batch.Lines, []string{"a", "b"}) {
			t.Error(batch)
		}
		break
	}
}
