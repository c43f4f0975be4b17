package store

// The file format, all little-endian:
//
//	header    "TARGUM\r\n", version uint32, section count uint32, file size uint64
//	table     a section: name [32]byte (zero-padded), size uint64, checksum uint64
//	          then the checksum of header and table, uint64
//	sections  in table order
//
// Zeros pad the table and each section to a multiple of 64 bytes, so that every
// section starts on a cache line. Checksums are XXH64; a section's covers its padding.

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"

	"github.com/cespare/xxhash/v2"
)

// Version is the format version that this package writes. It opens every earlier one too.
const Version = 2

const (
	magic      = "TARGUM\r\n"
	headerSize = 24
	nameSize   = 32
	entrySize  = nameSize + 16
	alignment  = 64
)

// The reasons why a file does not open.
var (
	ErrNotModel = errors.New("not a Targum model")
	ErrVersion  = errors.New("unknown model format version")
	ErrCut      = errors.New("model file is cut short")
	ErrDamaged  = errors.New("model file is damaged")
)

var le = binary.LittleEndian

func padding(size int) []byte { return make([]byte, -size&(alignment-1)) }
func padded(size int) int     { return (size + alignment - 1) &^ (alignment - 1) }

func (f *File) encode(w io.Writer) error {
	size := padded(headerSize + entrySize*len(f.sections) + 8)
	var table []byte
	var body [][]byte
	for _, s := range f.sections {
		if len(s.Name) > nameSize {
			return fmt.Errorf("section name %q is too long", s.Name)
		}
		pad := padding(len(s.Data))
		sum := xxhash.New()
		_, _ = sum.Write(s.Data) // a hash cannot fail
		_, _ = sum.Write(pad)
		table = append(append(table, s.Name...), make([]byte, nameSize-len(s.Name))...)
		table = le.AppendUint64(le.AppendUint64(table, uint64(len(s.Data))), sum.Sum64())
		body = append(body, s.Data, pad)
		size += padded(len(s.Data))
	}
	head := le.AppendUint32(le.AppendUint32([]byte(magic), Version), uint32(len(f.sections)))
	head = append(le.AppendUint64(head, uint64(size)), table...)
	head = le.AppendUint64(head, xxhash.Sum64(head))
	for _, part := range append([][]byte{head, padding(len(head))}, body...) {
		if _, err := w.Write(part); err != nil {
			return err
		}
	}
	return nil
}

// decode checks every byte of data and returns the sections within it.
func decode(data []byte) ([]Section, error) {
	table, err := decodeHeader(data)
	if err != nil {
		return nil, err
	}
	rest := data[padded(headerSize+len(table)+8):]
	sections := make([]Section, len(table)/entrySize)
	intact := make([]bool, len(sections))
	var checks sync.WaitGroup
	defer checks.Wait()
	for i := range sections {
		entry := table[i*entrySize:]
		size, sum := le.Uint64(entry[nameSize:]), le.Uint64(entry[nameSize+8:])
		if size > uint64(len(rest)) || padded(int(size)) > len(rest) {
			return nil, fmt.Errorf("%w: a section runs past the end", ErrDamaged)
		}
		whole := rest[:padded(int(size))]
		rest = rest[len(whole):]
		sections[i] = Section{string(bytes.TrimRight(entry[:nameSize], "\x00")), whole[:size:size]}
		checks.Go(func() { _ = survive(func() { intact[i] = xxhash.Sum64(whole) == sum }) })
	}
	checks.Wait()
	if i := slices.Index(intact, false); i >= 0 {
		return nil, fmt.Errorf("%w: section %s fails its checksum", ErrDamaged, sections[i].Name)
	}
	return sections, nil
}

// checksumOf returns the header's checksum, which covers those of the sections, from data that decode accepts.
func checksumOf(data []byte) uint64 { return le.Uint64(data[tableEnd(data):]) }

func versionOf(data []byte) int { return int(le.Uint32(data[8:])) }

func tableEnd(data []byte) int { return headerSize + entrySize*int(le.Uint32(data[12:])) }

// decodeHeader checks all that precedes the sections and returns their table.
func decodeHeader(data []byte) ([]byte, error) {
	if !bytes.HasPrefix(data, []byte(magic)) {
		return nil, ErrNotModel
	}
	if len(data) < headerSize {
		return nil, ErrCut
	}
	if version := versionOf(data); version < 1 || version > Version {
		return nil, fmt.Errorf("%w %d: this program reads versions 1 to %d", ErrVersion, version, Version)
	}
	if size := le.Uint64(data[16:]); size > uint64(len(data)) {
		return nil, fmt.Errorf("%w: it has %d of its %d bytes", ErrCut, len(data), size)
	} else if size < uint64(len(data)) {
		return nil, fmt.Errorf("%w: it has %d bytes instead of %d", ErrDamaged, len(data), size)
	}
	end := tableEnd(data)
	if padded(end+8) > len(data) || le.Uint64(data[end:]) != xxhash.Sum64(data[:end]) ||
		!bytes.HasPrefix(data[end+8:], padding(end+8)) {
		return nil, fmt.Errorf("%w: its header fails its checksum", ErrDamaged)
	}
	return data[headerSize:end], nil
}
