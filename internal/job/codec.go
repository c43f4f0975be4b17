package job

import (
	"bytes"
	"encoding/gob"
	"fmt"

	"github.com/targum-mt/targum/store"
)

// A Codec puts a value in a file, and gets it back.
type Codec[T any] struct {
	Store func(T, *store.File) error
	Load  func(*store.File) (T, error)
}

// Gob is the Codec of a value's exported fields.
func Gob[T any]() Codec[T] {
	const section = "gob"
	return Codec[T]{
		func(value T, f *store.File) error {
			var data bytes.Buffer
			err := gob.NewEncoder(&data).Encode(value)
			store.Put(f, section, data.Bytes())
			return err
		},
		func(f *store.File) (value T, err error) {
			err = gob.NewDecoder(bytes.NewReader(store.Get[byte](f, section))).Decode(&value)
			return value, err
		},
	}
}

// Sections is the Codec of a part of a model.
func Sections[T any](put func(T, *store.File), load func(*store.File) (T, error)) Codec[T] {
	return Codec[T]{func(value T, f *store.File) error { put(value, f); return nil }, load}
}

// Write makes a whole file or none.
func (c Codec[T]) Write(path string, value T) error {
	var f store.File
	if err := c.Store(value, &f); err != nil {
		return err
	}
	if err := f.Cache(path); err != nil {
		return fmt.Errorf("writing to the work folder: %w", err)
	}
	return nil
}

// Read fails if the file is damaged.
func (c Codec[T]) Read(path string) (value T, err error) {
	f, err := store.Read(path)
	if err != nil {
		return value, err
	}
	return c.Load(f)
}
