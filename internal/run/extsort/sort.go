package extsort

import (
	"iter"
	"math/bits"

	"github.com/targum-mt/targum/internal/kernel/reuse"
)

// A Buffer is one worker's room for sorting.
type Buffer[V any] struct {
	records, spare []Record[V]
	packed         []byte
}

func (b *Buffer[V]) room(n int) []Record[V] {
	b.spare = reuse.Resized(b.spare, n)
	return b.spare
}

// Sort orders records by key. Equal keys keep their order.
func (b *Buffer[V]) Sort(records []Record[V]) { radixSort(records, b.room(len(records))) }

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
