package store

import (
	"errors"
	"fmt"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"
)

// ErrChanged reports a file that was given other bytes, or cut, while it was mapped.
var ErrChanged = errors.New("model file was changed while in use; replace a model by renaming a new file over it")

const (
	// stillness is how long a file must go unchanged before its bytes are checked. It exceeds the tick of
	// the kernel's clock, within which two writes leave the same times.
	stillness = 20 * time.Millisecond
	// patience is how long a reader waits for a writer to finish.
	patience = time.Second
)

// A stamp is what the system says of a file without reading it.
type stamp struct {
	size     int64
	modified int64
	changed  int64 // the inode's change time, which no program can set back
	unlinked bool
}

// follows reports whether nothing was written between an earlier stamp and s.
// Renaming another file over this one moves its change time, but must not hold up readers.
func (s stamp) follows(earlier stamp) bool {
	return s.size == earlier.size && s.modified == earlier.modified && (s.changed == earlier.changed || s.unlinked)
}

// A watch is what is known of a mapped file's bytes.
type watch struct {
	// verified is the last stamp under which the bytes were right. Once they were wrong it stays nil,
	// because readers may have cached what they saw.
	verified  atomic.Pointer[stamp]
	verifying sync.Mutex
}

// Guard runs read, which uses the file's data on this goroutine, and returns an error if its result cannot be trusted.
// If the file turns out to have been touched, or rewritten with the same bytes, read runs again.
func (f *File) Guard(read func()) error {
	if f.watch == nil {
		return survive(read)
	}
	var deadline time.Time
	for {
		verified := f.watch.verified.Load()
		if verified == nil {
			return f.changed()
		}
		failure := survive(read)
		now, err := f.stamp()
		if err != nil {
			return err
		}
		if now.follows(*verified) {
			return failure
		}
		if !deadline.IsZero() && time.Now().After(deadline) {
			return f.changed()
		}
		if err := f.verify(verified); err != nil {
			return err
		}
		if deadline.IsZero() {
			deadline = time.Now().Add(patience)
		}
	}
}

// Check returns ErrChanged unless the file has the bytes that it had when opened.
func (f *File) Check() error { return f.Guard(func() {}) }

func (f *File) changed() error { return fmt.Errorf("%s: %w", f.Name(), ErrChanged) }

// verify replaces a stamp that is out of date, by checking every byte again.
func (f *File) verify(outdated *stamp) error {
	f.watch.verifying.Lock()
	defer f.watch.verifying.Unlock()
	if f.watch.verified.Load() != outdated {
		return nil // another reader has done it
	}
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); {
		before, err := f.stamp()
		if err != nil {
			return err
		}
		time.Sleep(stillness)
		if before.size < int64(len(f.mapping)) {
			continue // a copy may be under way
		}
		intact := before.size == int64(len(f.mapping)) && f.intact()
		after, err := f.stamp()
		if err != nil {
			return err
		}
		if intact {
			f.watch.verified.Store(&before) // if the file has changed since, the next read will find out
			return nil
		}
		if after == before {
			break
		}
	}
	f.watch.verified.Store(nil)
	return nil
}

// intact reports whether the mapping holds the model that was opened.
func (f *File) intact() (same bool) {
	_ = survive(func() { // a fault leaves same false
		_, err := decode(f.mapping)
		same = err == nil && checksumOf(f.mapping) == f.checksum
	})
	return same
}

// survive turns a memory fault or other panic in read into an error.
func survive(read func()) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error: %v\n%s", cause, debug.Stack())
		}
	}()
	read()
	return nil
}
