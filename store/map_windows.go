package store

import (
	"errors"
	"io"

	"github.com/edsrzf/mmap-go"
)

// mapBytes copies the file into anonymous memory and closes it,
// because Windows lets no program move another file over one that is open or mapped.
func (f *File) mapBytes(size int) (err error) {
	f.mapping, err = mmap.MapRegion(nil, size, mmap.RDWR, mmap.ANON, 0)
	if err != nil {
		return err
	}
	_, err = io.ReadFull(f.handle, f.mapping)
	err = errors.Join(err, f.handle.Close())
	f.handle = nil
	return err
}

// stamp is never needed, as a copy has no watch.
func (f *File) stamp() (stamp, error) { return stamp{}, errors.ErrUnsupported }
