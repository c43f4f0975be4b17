// Package store is the model file: named arrays, checksummed and queried in
// place through a memory map. It is the only package that uses unsafe.
package store

import (
	"cmp"
	"fmt"
	"os"
	"slices"

	"github.com/edsrzf/mmap-go"
)

// A File is a set of named sections, either mapped by Open or gathered in
// memory by Put. The zero File is empty and ready for Put.
type File struct {
	sections []Section
	version  int // or 0 for one that was not read

	path     string
	handle   *os.File // nil unless the sections depend on the file
	mapping  mmap.MMap
	checksum uint64
	watch    *watch // set with handle
}

// A Section is one named array, as bytes.
type Section struct {
	Name string
	Data []byte
}

// Element lists the types that a section can hold. None has padding or
// pointers, so an array's memory is its encoding.
type Element interface {
	~uint8 | ~uint16 | ~int16 | ~uint32 | ~uint64 | ~float32 | ~[16]uint32 | ~[6]float32
}

// Put adds a section, or replaces the one of that name. It keeps data uncopied.
func Put[T Element](f *File, name string, data []T) {
	section := Section{name, Bytes(data)}
	if i := f.index(name); i >= 0 {
		f.sections[i] = section
	} else {
		f.sections = append(f.sections, section)
	}
}

// Get returns a section, or nil if there is none. The result is read-only and
// valid until Close.
func Get[T Element](f *File, name string) []T {
	if i := f.index(name); i >= 0 {
		return viewAs[T](f.sections[i].Data)
	}
	return nil
}

// Has reports whether there is a section of that name.
func (f *File) Has(name string) bool { return f.index(name) >= 0 }

// Sections lists the sections in file order.
func (f *File) Sections() []Section { return f.sections }

// Version is the format version that the sections are laid out in.
func (f *File) Version() int { return cmp.Or(f.version, Version) }

// Name is the path that f was opened from.
func (f *File) Name() string {
	return cmp.Or(f.path, "model in memory")
}

// Malformed is the error for a part whose sections are missing or disagree.
func (f *File) Malformed(part string) error {
	return fmt.Errorf("%s: %w: its %s is missing or malformed", f.Name(), ErrDamaged, part)
}

func (f *File) index(name string) int {
	return slices.IndexFunc(f.sections, func(s Section) bool { return s.Name == name })
}
