//go:build unix

package store

import (
	"errors"
	"os"
	"sync"
	"testing"
	"time"
)

const largeSize = 1 << 20

func largeFile(last byte) *File {
	var f File
	Put(&f, "data", append(make([]byte, largeSize-1), last))
	return &f
}

// openLarge returns a file whose last byte is 1, and its bytes. A change from now on leaves a later time.
func openLarge(t *testing.T) (f *File, path string, data []byte) {
	f, path = saveAndOpen(t, largeFile(1))
	time.Sleep(stillness)
	return f, path, append(data, f.mapping...)
}

func lastByte(f *File) (last byte, err error) {
	err = f.Guard(func() { last = Get[byte](f, "data")[largeSize-1] })
	return last, err
}

// overwrite writes into a file without cutting it, and sets its modification time back.
func overwrite(path string, data []byte) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return errors.Join(err, file.Close(), os.Chtimes(path, time.Time{}, info.ModTime()))
}

func TestGuardAcceptsAFileWithTheSameBytes(t *testing.T) {
	for name, change := range map[string]func(path string, data []byte) error{
		"touched":   func(path string, _ []byte) error { return os.Chtimes(path, time.Now(), time.Now()) },
		"chmod":     func(path string, _ []byte) error { return os.Chmod(path, 0o400) },
		"linked":    func(path string, _ []byte) error { return os.Link(path, path+".link") },
		"rewritten": func(path string, data []byte) error { return os.WriteFile(path, data, 0o600) },
	} {
		f, path, data := openLarge(t)
		if err := change(path, data); err != nil {
			t.Fatal(err)
		}
		if last, err := lastByte(f); err != nil || last != 1 {
			t.Errorf("%s: read %d: %v", name, last, err)
		}
		reads := 0
		if err := f.Guard(func() { reads++ }); err != nil || reads != 1 {
			t.Errorf("%s: a later read ran %d times: %v", name, reads, err)
		}
	}
}

func TestGuardRefusesAFileWithOtherBytes(t *testing.T) {
	other, _ := saveAndOpen(t, largeFile(2))
	for name, change := range map[string]func(path string, data []byte) error{
		"cut":           func(path string, _ []byte) error { return os.Truncate(path, 10) },
		"grown":         func(path string, data []byte) error { return overwrite(path, append(data, 0)) },
		"another model": func(path string, _ []byte) error { return overwrite(path, other.mapping) },
		"one byte": func(path string, data []byte) error {
			data[len(data)-1]++
			return overwrite(path, data)
		},
	} {
		f, path, data := openLarge(t)
		if err := change(path, data); err != nil {
			t.Fatal(err)
		}
		if _, err := lastByte(f); !errors.Is(err, ErrChanged) || !errors.Is(f.Check(), ErrChanged) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestGuardDiscardsAReadOfBytesThatWereThenRestored(t *testing.T) {
	other, _ := saveAndOpen(t, largeFile(2))
	f, path, data := openLarge(t)
	var seen []byte
	read := func() { seen = append(seen, Get[byte](f, "data")[largeSize-1]) }
	err := f.Guard(func() {
		if seen != nil {
			read()
			return
		}
		err := overwrite(path, other.mapping)
		read()
		if err := errors.Join(err, overwrite(path, data)); err != nil {
			t.Error(err)
		}
	})
	if err != nil || string(seen) != "\x02\x01" {
		t.Errorf("read %v: %v", seen, err)
	}
}

func TestReadersWaitForACopyOfTheSameBytes(t *testing.T) {
	f, path, data := openLarge(t)
	if err := os.Truncate(path, 0); err != nil {
		t.Fatal(err)
	}
	var readers sync.WaitGroup
	for range 4 {
		readers.Go(func() {
			if last, err := lastByte(f); err != nil || last != 1 {
				t.Errorf("read %d: %v", last, err)
			}
		})
	}
	time.Sleep(2 * stillness)
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Error(err)
	}
	readers.Wait()
}

func TestAReplacedFileIsNotCheckedAgain(t *testing.T) {
	f, path, _ := openLarge(t)
	if err := largeFile(2).Save(path); err != nil {
		t.Fatal(err)
	}
	reads := 0
	if err := f.Guard(func() { reads++ }); err != nil || reads != 1 {
		t.Errorf("%d reads: %v", reads, err)
	}
}

func TestGuardAllocatesNothing(t *testing.T) {
	f, _, _ := openLarge(t)
	if allocations := testing.AllocsPerRun(10, func() { _, _ = lastByte(f) }); allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}
