package server

import (
	"errors"
	"math"
	"net"
	"os"
	"sync"
	"sync/atomic"
	"syscall"
	"time"
)

// A limitedListener keeps to a number of open connections by closing the one that has gone unused longest.
// Refusing the new one instead would let idle clients lock out all others, and the health checks too.
type limitedListener struct {
	net.Listener
	*connections
}

// connections is the set of open ones.
type connections struct {
	limit   int
	evicted func()

	mutex sync.Mutex
	open  map[*connection]struct{}
}

// A connection is a net.Conn that can tell when its client hangs up.
type connection struct {
	net.Conn
	set      *connections
	lastUsed atomic.Int64 // in Unix nanoseconds, or inUse
	early    []byte       // what watch has read of the next request
}

// inUse is the lastUsed of a connection whose request is being translated.
const inUse = math.MaxInt64

func (l limitedListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	for errors.Is(err, syscall.EMFILE) && l.evict() {
		conn, err = l.Listener.Accept()
	}
	if err != nil {
		return nil, err
	}
	c := &connection{Conn: conn, set: l.connections}
	c.touch()
	l.mutex.Lock()
	l.open[c] = struct{}{}
	l.mutex.Unlock()
	if l.count() > l.limit {
		l.evict()
	}
	return c, nil
}

func (s *connections) count() int {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return len(s.open)
}

// evict closes the connection that has gone unused longest, and reports whether there was one.
func (s *connections) evict() bool {
	var oldest *connection
	since := int64(inUse)
	s.mutex.Lock()
	for c := range s.open {
		if used := c.lastUsed.Load(); used < since {
			oldest, since = c, used
		}
	}
	s.mutex.Unlock()
	if oldest == nil {
		return false
	}
	_ = oldest.Close() // its own goroutine sees that it has ended
	s.evicted()
	return true
}

func (c *connection) touch() { c.lastUsed.Store(time.Now().UnixNano()) }

func (c *connection) Close() error {
	c.set.mutex.Lock()
	delete(c.set.open, c)
	c.set.mutex.Unlock()
	return c.Conn.Close()
}

func (c *connection) Read(p []byte) (int, error) {
	if len(c.early) == 0 {
		return c.Conn.Read(p)
	}
	n := copy(p, c.early)
	c.early = c.early[n:]
	return n, nil
}

// watchAfter is how long a request runs before its connection is watched. Most end sooner, and pay only for a timer.
const watchAfter = 100 * time.Millisecond

// watch calls hungUp if the client closes the connection before stop is called. Nothing else may read meanwhile.
func (c *connection) watch(hungUp func()) (stop func()) {
	c.lastUsed.Store(inUse)
	reading, done := make(chan struct{}), make(chan struct{})
	timer := time.AfterFunc(watchAfter, func() {
		defer close(done)
		_ = c.SetReadDeadline(time.Time{}) // Read reports a closed connection
		close(reading)
		var next [1]byte
		n, err := c.Conn.Read(next[:])
		c.early = append(c.early, next[:n]...)
		if err != nil && !errors.Is(err, os.ErrDeadlineExceeded) {
			hungUp()
		}
	})
	return func() {
		if !timer.Stop() {
			<-reading
			_ = c.SetReadDeadline(time.Unix(1, 0)) // ends the Read; fasthttp sets a new deadline before its next one
			<-done
		}
		c.touch()
	}
}
