package store

import (
	"errors"
	"fmt"
	"os"
	"runtime/debug"

	"github.com/edsrzf/mmap-go"
)

// ErrChanged reports a file that was overwritten or cut while it was mapped.
var ErrChanged = errors.New("model file was changed while in use; replace a model by renaming a new file over it")

// Open maps a model file and checks it, which also faults its pages in.
func Open(path string) (*File, error) {
	handle, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	f := &File{handle: handle}
	if err := f.load(); err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", path, err), f.Close())
	}
	return f, nil
}

// Read is Open into the heap. The result needs no closing, and does not depend on the file.
func Read(path string) (*File, error) {
	handle, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = handle.Close() }() // it was only read
	info, err := handle.Stat()
	if err != nil {
		return nil, err
	}
	data := Make[byte](int(info.Size()))
	if _, err := handle.ReadAt(data, 0); err != nil {
		return nil, err
	}
	sections, err := decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return &File{sections: sections}, nil
}

func (f *File) load() (err error) {
	if f.opened, err = f.handle.Stat(); err != nil {
		return err
	}
	if !f.opened.Mode().IsRegular() || f.opened.Size() == 0 {
		return ErrNotModel
	}
	if f.mapping, err = mmap.Map(f.handle, mmap.RDONLY, 0); err != nil {
		return err
	}
	adviseHugePages(f.mapping)
	if survive(func() { f.sections, err = decode(f.mapping) }) != nil {
		return ErrChanged
	}
	return err
}

// Close unmaps the file. Nothing that was read from it in place may be used afterwards.
func (f *File) Close() (err error) {
	if f.mapping != nil {
		err = f.mapping.Unmap()
	}
	if f.handle != nil {
		err = errors.Join(err, f.handle.Close())
	}
	*f = File{}
	return err
}

// Guard runs read, which uses the file's data on this goroutine, and returns
// an error if its result cannot be trusted. A mapped file that is cut faults,
// but one that is overwritten shows it only by its modification time.
func (f *File) Guard(read func()) error {
	failure := survive(read)
	if err := f.Check(); err != nil {
		return err
	}
	return failure
}

// Check returns ErrChanged if the file is no longer as it was when opened.
func (f *File) Check() error {
	if f.handle == nil {
		return nil
	}
	now, err := f.handle.Stat()
	if err == nil && (now.Size() != f.opened.Size() || !now.ModTime().Equal(f.opened.ModTime())) {
		return fmt.Errorf("%s: %w", f.Name(), ErrChanged)
	}
	return err
}

// survive turns a memory fault or other panic in read into an error.
func survive(read func()) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error: %v\n%s", cause, debug.Stack())
		}
	}()
	read()
	return nil
}
