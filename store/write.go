package store

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/rogpeppe/go-internal/robustio"
)

// Save writes f to path atomically.
func (f *File) Save(path string) error { return WriteAtomically(path, f.encode) }

// Cache is Save for a file that can be made again: it does not wait for the disk.
// If the power fails, its checksums will tell.
func (f *File) Cache(path string) error { return write(path, f.encode, false) }

// WriteAtomically gives path the bytes that fill writes, or else leaves it as
// it was. Processes that have the old file mapped keep their old copy.
func WriteAtomically(path string, fill func(io.Writer) error) error { return write(path, fill, true) }

func write(path string, fill func(io.Writer) error, durable bool) (err error) {
	temp, path, err := createBeside(path)
	if err != nil {
		return err
	}
	defer func() {
		if err != nil {
			_ = os.Remove(temp.Name())
		}
	}()
	w := bufio.NewWriterSize(temp, hugePage)
	if err = fill(w); err == nil {
		err = w.Flush()
	}
	if err == nil && durable {
		err = temp.Sync()
	}
	if err := errors.Join(err, temp.Close()); err != nil {
		return err
	}
	return robustio.Rename(temp.Name(), path) // on Windows it waits for a process that is reading the old file
}

// CheckWritable says now whether WriteAtomically could start, before long work that would be lost.
func CheckWritable(path string) error {
	temp, _, err := createBeside(path)
	if err != nil {
		return err
	}
	return errors.Join(temp.Close(), os.Remove(temp.Name()))
}

const tempMark, tempLetters = ".tmp-", 8

// RemoveUnfinished removes what killed writers have left beside path. No writer may be at work there.
func RemoveUnfinished(path string) error {
	folder, name := filepath.Split(path + tempMark)
	entries, err := os.ReadDir(filepath.Clean(folder))
	for _, entry := range entries {
		rest, ok := strings.CutPrefix(entry.Name(), name)
		if ok && len(rest) == tempLetters && rest == strings.ToUpper(rest) {
			err = errors.Join(err, os.Remove(folder+entry.Name()))
		}
	}
	return err
}

// createBeside makes a temporary file that can be renamed to target, which is
// path with its links followed. It has the permissions of the file it replaces.
func createBeside(path string) (temp *os.File, target string, err error) {
	mode := fs.FileMode(0o666)
	if old, err := os.Stat(path); err == nil {
		if !old.Mode().IsRegular() {
			return nil, "", fmt.Errorf("cannot write %s: it is not a regular file", path)
		}
		mode = old.Mode().Perm()
		if path, err = filepath.EvalSymlinks(path); err != nil {
			return nil, "", err
		}
	}
	temp, err = os.OpenFile(path+tempMark+rand.Text()[:tempLetters], os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return nil, "", fmt.Errorf("cannot write %s: %w", path, errors.Unwrap(err))
	}
	return temp, path, nil
}
