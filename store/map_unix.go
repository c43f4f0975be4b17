//go:build unix

package store

import (
	"errors"
	"os"

	"github.com/edsrzf/mmap-go"
	"golang.org/x/sys/unix"
)

// mapBytes maps the file itself, so that processes share its pages.
func (f *File) mapBytes(size int) error {
	opened, err := f.stamp()
	if err != nil {
		return err
	}
	f.watch = new(watch)
	f.watch.verified.Store(&opened)
	f.mapping, err = mmap.MapRegion(f.handle, size, mmap.RDONLY, 0, 0)
	if err == nil {
		adviseHugePages(f.mapping)
	}
	return err
}

func (f *File) stamp() (stamp, error) {
	for {
		var s unix.Stat_t
		err := unix.Fstat(int(f.handle.Fd()), &s)
		if !errors.Is(err, unix.EINTR) {
			return stamp{s.Size, s.Mtim.Nano(), s.Ctim.Nano(), s.Nlink == 0}, os.NewSyscallError("fstat", err)
		}
	}
}
