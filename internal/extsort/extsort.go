// Package extsort groups the records that training counts, n-grams and rules
// alike. Records arrive in numbered runs, each split by the top byte of its
// keys; a shard is the same part of every run, small enough to be sorted in a
// core's cache. Equal keys keep the order of their runs, so the result does not
// depend on which worker made which run. Runs are held in memory.
package extsort

import (
	"iter"
	"math/bits"
	"slices"

	"github.com/targum-mt/targum/store"
)

// Shards is the number of shards. Keys should be spread evenly over their top byte.
const Shards = 256

// ShardOf returns the shard that holds key.
func ShardOf(key uint64) int { return int(key >> 56) }

// A Record is a value with the key that it is sorted by.
type Record[V any] struct {
	Key   uint64
	Value V
}

// A Sorter is a list of runs: make it with their number.
type Sorter[V any] []run[V]

type run[V any] struct {
	records []Record[V]
	starts  [Shards + 1]int
}

// SetRun copies records in as run i, reusing the memory of the run that it
// replaces. Different runs may be set concurrently.
func (s Sorter[V]) SetRun(i int, records []Record[V]) {
	r := &s[i]
	if cap(r.records) < len(records) {
		r.records = store.Make[Record[V]](len(records))
	}
	r.records = r.records[:len(records)]
	clear(r.starts[:])
	distribute(r.records, records, 56, r.starts[1:])
}

// A Buffer is one worker's room for sorting.
type Buffer[V any] struct{ records, spare []Record[V] }

// Shard returns the records of a shard in key order, valid until b is used again.
func (s Sorter[V]) Shard(shard int, b *Buffer[V]) []Record[V] {
	b.records = b.records[:0]
	for i := range s {
		b.records = append(b.records, s[i].records[s[i].starts[shard]:s[i].starts[shard+1]]...)
	}
	b.spare = slices.Grow(b.spare[:0], len(b.records))[:len(b.records)]
	radixSort(b.records, b.spare)
	return b.records
}

// Drain is Shard for the last time: it frees the shard's memory. V must hold no pointers.
func (s Sorter[V]) Drain(shard int, b *Buffer[V]) []Record[V] {
	records := s.Shard(shard, b)
	for i := range s {
		store.Discard(s[i].records[s[i].starts[shard]:s[i].starts[shard+1]])
	}
	return records
}

// Groups yields each stretch of records with equal keys.
func Groups[V any](records []Record[V]) iter.Seq[[]Record[V]] {
	return func(yield func([]Record[V]) bool) {
		for from, to := 0, 0; from < len(records); from = to {
			for to < len(records) && records[to].Key == records[from].Key {
				to++
			}
			if !yield(records[from:to]) {
				return
			}
		}
	}
}

// radixSort is stable, and works down from the highest bit in which keys differ.
func radixSort[V any](records, spare []Record[V]) {
	const few, maxDigit = 24, 11
	if len(records) <= few {
		insertionSort(records)
		return
	}
	var differing uint64
	for i := range records {
		differing |= records[i].Key ^ records[0].Key
	}
	if differing == 0 {
		return
	}
	digit := min(maxDigit, bits.Len(uint(len(records)))-1, bits.Len64(differing))
	var small [64]int
	ends := small[:]
	if 1<<digit > len(small) {
		ends = new([1 << maxDigit]int)[:]
	}
	ends = ends[:1<<digit]
	distribute(spare, records, bits.Len64(differing)-digit, ends)
	copy(records, spare)
	from := 0
	for _, to := range ends {
		if to-from > 1 {
			radixSort(records[from:to], spare[from:to])
		}
		from = to
	}
}

// distribute copies src to dst in order of one digit of the key. ends has a
// zero for each value of the digit, and receives where its records end.
func distribute[V any](dst, src []Record[V], shift int, ends []int) {
	mask := uint64(len(ends) - 1)
	for i := range src {
		ends[src[i].Key>>(shift&63)&mask]++
	}
	start := 0
	for digit, count := range ends {
		ends[digit], start = start, start+count
	}
	for i := range src {
		end := &ends[src[i].Key>>(shift&63)&mask]
		dst[*end] = src[i]
		*end++
	}
}

func insertionSort[V any](records []Record[V]) {
	for i := 1; i < len(records); i++ {
		r, j := records[i], i
		for ; j > 0 && records[j-1].Key > r.Key; j-- {
			records[j] = records[j-1]
		}
		records[j] = r
	}
}
