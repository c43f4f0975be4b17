package job

import (
	"bytes"
	"encoding/gob"
	"errors"
	"fmt"
	"slices"

	"github.com/targum-mt/targum/store"
)

// A Codec puts a value in a file, and gets it back.
type Codec[T any] struct {
	Store func(T, *store.File) error
	Load  func(*store.File) (T, error)
}

// Gob is the Codec of a value's exported fields.
func Gob[T any]() Codec[T] { return LongGob(func(*T) []List { return nil }) }

// LongGob is Gob for a value with some long lists. They are written after it, in pieces,
// because gob copies each message to decode it, and refuses one of 8 GiB.
func LongGob[T any](long func(*T) []List) Codec[T] {
	const section = "gob"
	return Codec[T]{
		func(value T, f *store.File) error {
			var data bytes.Buffer
			encoder, lists := gob.NewEncoder(&data), long(&value)
			for _, list := range lists {
				list.swap()
			}
			err := encoder.Encode(value)
			for _, list := range lists {
				list.swap()
				err = errors.Join(err, list.code(encoder.Encode))
			}
			store.Put(f, section, data.Bytes())
			return err
		},
		func(f *store.File) (value T, _ error) {
			decoder := gob.NewDecoder(bytes.NewReader(store.Get[byte](f, section)))
			if err := decoder.Decode(&value); err != nil {
				return value, err
			}
			for _, list := range long(&value) {
				if err := list.code(decoder.Decode); err != nil {
					return value, err
				}
			}
			return value, nil
		},
	}
}

// A List is a slice within a value.
type List struct {
	swap func() // takes it out of the value, or puts it back
	code func(encodeOrDecode func(any) error) error
}

// ListAt returns the List of a field.
func ListAt[E any](field *[]E) List {
	const pieces = 256
	var aside []E
	return List{func() { *field, aside = aside, *field }, func(code func(any) error) error {
		n := len(*field)
		if err := code(&n); err != nil {
			return err
		}
		if n != len(*field) {
			*field = make([]E, n)
		}
		for piece := range slices.Chunk(*field, n/pieces+1) { // gob decodes into a slice that has room
			if err := code(&piece); err != nil {
				return err
			}
		}
		return nil
	}}
}

// Sections is the Codec of a part of a model.
func Sections[T any](put func(T, *store.File, string), load func(*store.File, string) (T, error)) Codec[T] {
	const name = "part"
	return Codec[T]{
		Store: func(value T, f *store.File) error {
			put(value, f, name)
			return nil
		},
		Load: func(f *store.File) (T, error) { return load(f, name) },
	}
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
