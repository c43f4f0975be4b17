package store

import "golang.org/x/sys/unix"

func adviseHugePages(b []byte) {
	_ = unix.Madvise(b, unix.MADV_HUGEPAGE) // only a hint
}

func adviseUnneeded(b []byte) {
	_ = unix.Madvise(b, unix.MADV_DONTNEED) // if it fails, the memory merely stays
}
