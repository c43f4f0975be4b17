//go:build !(mips || mips64 || ppc64 || s390x)

// The file is little-endian and read in place, so big-endian CPUs are left out.

package store

import (
	"os"
	"unsafe"
)

// hugePage is the size of a huge page on the systems that we ask for them.
const hugePage = 2 << 20

// Make is make([]T, n) for large arrays that are read at random: it asks for
// huge pages, which spare most page faults and TLB misses.
func Make[T any](n int) []T {
	s := make([]T, n)
	if b := Bytes(s); len(b) >= 2*hugePage {
		skip := -uintptr(unsafe.Pointer(&b[0])) % hugePage
		adviseHugePages(b[skip:])
	}
	return s
}

// Discard gives the whole pages of s back to the system, though the rest of its array lives on.
// Its elements must hold no pointers, and have any value afterwards.
func Discard[T any](s []T) {
	b, page := Bytes(s), uintptr(os.Getpagesize())
	if skip := -uintptr(unsafe.Pointer(unsafe.SliceData(b))) % page; uintptr(len(b)) >= skip+page {
		adviseUnneeded(b[skip:][:(uintptr(len(b))-skip)/page*page])
	}
}

// Bytes is the memory of s, whose elements must hold no pointers.
func Bytes[T any](s []T) []byte {
	var element T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(s))), len(s)*int(unsafe.Sizeof(element)))
}

func viewAs[T Element](b []byte) []T {
	var element T
	n := len(b) / int(unsafe.Sizeof(element))
	if n == 0 {
		return nil
	}
	return unsafe.Slice((*T)(unsafe.Pointer(&b[0])), n)
}
