package store

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"
)

func sampleFile() *File {
	var f File
	Put(&f, "bytes", []byte("hello"))
	Put(&f, "none", []float32(nil))
	Put(&f, "numbers", []uint32{1, 2, 3})
	return &f
}

func encoded(t testing.TB) []byte {
	var b bytes.Buffer
	if err := sampleFile().encode(&b); err != nil {
		t.Fatal(err)
	}
	return b.Bytes()
}

func saveAndOpen(t *testing.T, f *File) (*File, string) {
	path := filepath.Join(t.TempDir(), "model")
	if err := f.Save(path); err != nil {
		t.Fatal(err)
	}
	opened, err := Open(path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = opened.Close() })
	return opened, path
}

func TestSectionsSurviveSaving(t *testing.T) {
	f, _ := saveAndOpen(t, sampleFile())
	if got := Get[uint32](f, "numbers"); !slices.Equal(got, []uint32{1, 2, 3}) {
		t.Errorf("numbers = %v", got)
	}
	if got := string(Get[byte](f, "bytes")); got != "hello" {
		t.Errorf("bytes = %q", got)
	}
	if !f.Has("none") || f.Has("other") {
		t.Error("Has confuses an empty section with an absent one")
	}
}

func TestEveryCutAndEveryAlteredByteIsAnError(t *testing.T) {
	data := encoded(t)
	for i := range data {
		if _, err := decode(data[:i]); !errors.Is(err, ErrCut) && !errors.Is(err, ErrNotModel) {
			t.Errorf("cut to %d bytes: %v", i, err)
		}
		altered := slices.Clone(data)
		altered[i] ^= 1
		if _, err := decode(altered); err == nil {
			t.Errorf("altering byte %d went unnoticed", i)
		}
	}
	data[len(magic)]++
	if _, err := decode(data); !errors.Is(err, ErrVersion) {
		t.Errorf("a later version: %v", err)
	}
}

func TestSavingOverAnOpenFileLeavesItUsable(t *testing.T) {
	f, path := saveAndOpen(t, sampleFile())
	if err := new(File).Save(path); err != nil {
		t.Fatal(err)
	}
	if err := f.Check(); err != nil || string(Get[byte](f, "bytes")) != "hello" {
		t.Errorf("the open file changed: %v", err)
	}
}

func TestAnotherFileCanBeMovedOverAnOpenOne(t *testing.T) {
	f, path := saveAndOpen(t, sampleFile())
	if err := errors.Join(new(File).Save(path+".new"), os.Rename(path+".new", path)); err != nil {
		t.Fatal(err)
	}
	if err := f.Check(); err != nil || string(Get[byte](f, "bytes")) != "hello" || f.Name() != path {
		t.Errorf("the open file %s changed: %v", f.Name(), err)
	}
}

func TestSavingWaitsForAReader(t *testing.T) {
	_, path := saveAndOpen(t, sampleFile())
	reader, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	time.AfterFunc(50*time.Millisecond, func() { _ = reader.Close() })
	if err := new(File).Save(path); err != nil {
		t.Error(err)
	}
}

func TestFailedWriteLeavesTheOldFile(t *testing.T) {
	_, path := saveAndOpen(t, sampleFile())
	failure := errors.New("disk full")
	err := WriteAtomically(path, func(w io.Writer) error {
		_, _ = w.Write([]byte("half"))
		return failure
	})
	kept, _ := os.ReadFile(path)
	entries, _ := os.ReadDir(filepath.Dir(path))
	if !errors.Is(err, failure) || !bytes.Equal(kept, encoded(t)) || len(entries) != 1 {
		t.Errorf("error %v, %d bytes kept, %d files", err, len(kept), len(entries))
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(encoded(f))
	f.Fuzz(func(t *testing.T, data []byte) {
		if sections, err := decode(data); err == nil && len(sections)*entrySize > len(data) {
			t.Errorf("%d sections in %d bytes", len(sections), len(data))
		}
	})
}
