// Package extsort groups the records that training counts, n-grams and rules
// alike. Records arrive in runs, each sorted by the top byte of its keys; a shard
// is the same part of every run, small enough for one core to sort. Equal keys keep the
// order of their runs, so the result does not depend on which worker made which run.
//
// Runs stay in memory while there is room. The rest go to files, as a compressed block for each shard.
package extsort

import (
	"errors"
	"fmt"
	"os"
	"sync/atomic"

	"github.com/cespare/xxhash/v2"
	"github.com/klauspost/compress/s2"

	"github.com/targum-mt/targum/internal/kernel/reuse"
	"github.com/targum-mt/targum/store"
)

// Shards is the number of shards. Keys should be spread evenly over their top byte.
const Shards = 256

// A Record is a value, which must hold no pointers, with the key that it is sorted by.
type Record[V any] struct {
	Key   uint64
	Value V
}

// A Space is where runs are kept. It is safe for concurrent use.
type Space struct {
	room   atomic.Int64
	folder string
}

// NewSpace has so many bytes of memory, and then a folder, which the caller empties.
func NewSpace(room int, folder string) *Space {
	s := &Space{folder: folder}
	s.room.Store(int64(room))
	return s
}

// A Run is some records. The exported fields are enough for another process to read one that is in a file.
type Run[V any] struct {
	Starts  [Shards + 1]int // of the shards, in records
	File    string
	Blocks  []Block
	records []Record[V]
}

// A Block is one shard of a file.
type Block struct {
	Offset, Size int
	Checksum     uint64
}

// NewRun copies records into a space.
func (b *Buffer[V]) NewRun(s *Space, records []Record[V]) (r Run[V], err error) {
	if len(records) == 0 || s.room.Add(-int64(len(store.Bytes(records)))) >= 0 {
		r.records = store.Make[Record[V]](len(records))
		distribute(r.records, records, 56, r.Starts[1:])
		return r, nil
	}
	sorted := b.room(len(records))
	distribute(sorted, records, 56, r.Starts[1:])
	file, err := os.CreateTemp(s.folder, "run-")
	if err != nil {
		return r, err
	}
	r.File = file.Name()
	for shard, offset := 0, 0; shard < Shards && err == nil; shard++ {
		b.packed = s2.Encode(b.packed[:cap(b.packed)], store.Bytes(sorted[r.Starts[shard]:r.Starts[shard+1]]))
		r.Blocks = append(r.Blocks, Block{offset, len(b.packed), xxhash.Sum64(b.packed)})
		offset += len(b.packed)
		_, err = file.Write(b.packed)
	}
	if err = errors.Join(err, file.Close()); err != nil {
		err = fmt.Errorf("writing to the work folder: %w", err)
	}
	return r, err
}

// Runs are the whole input of a sort, in order.
type Runs[V any] []Run[V]

// Len is the number of records.
func (runs Runs[V]) Len() (n int) {
	for i := range runs {
		n += runs[i].Starts[Shards]
	}
	return n
}

// Drain returns the records of a shard in key order, valid until its next call.
// It frees their memory in the runs, so a shard can be drained only once.
func (b *Buffer[V]) Drain(runs Runs[V], shard int) ([]Record[V], error) {
	size := 0
	for i := range runs {
		size += runs[i].Starts[shard+1] - runs[i].Starts[shard]
	}
	b.records = reuse.Resized(b.records, size)
	rest := b.records
	for i := range runs {
		r := &runs[i]
		from, to := r.Starts[shard], r.Starts[shard+1]
		if r.File == "" {
			copy(rest, r.records[from:to])
			store.Discard(r.records[from:to])
		} else if err := b.read(rest[:to-from], r.File, r.Blocks[shard]); err != nil {
			return nil, fmt.Errorf("reading %s: %w", r.File, err)
		}
		rest = rest[to-from:]
	}
	b.Sort(b.records)
	return b.records, nil
}

func (b *Buffer[V]) read(records []Record[V], path string, block Block) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }() // it was only read
	b.packed = reuse.Resized(b.packed, block.Size)
	if _, err := file.ReadAt(b.packed, int64(block.Offset)); err != nil {
		return err
	}
	if xxhash.Sum64(b.packed) != block.Checksum {
		return errors.New("it fails its checksum")
	}
	_, err = s2.Decode(store.Bytes(records), b.packed)
	return err
}
