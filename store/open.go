package store

import (
	"errors"
	"fmt"
	"os"
)

// Open maps a model file and checks it, which also faults its pages in. On Windows it maps a private copy.
func Open(path string) (*File, error) {
	handle, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	f := &File{path: path, handle: handle}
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
	return &File{sections: sections, version: versionOf(data)}, nil
}

func (f *File) load() error {
	info, err := f.handle.Stat()
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() || info.Size() == 0 {
		return ErrNotModel
	}
	if err := f.mapBytes(int(info.Size())); err != nil {
		return err
	}
	fault := survive(func() {
		f.sections, err = decode(f.mapping)
		if err == nil {
			f.version, f.checksum = versionOf(f.mapping), checksumOf(f.mapping)
		}
	})
	if fault != nil {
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
