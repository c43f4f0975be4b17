package server

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/targum-mt/targum/decoder"
)

// watchEvery is how often the model files are looked at.
const watchEvery = 500 * time.Millisecond

// A slot serves one language pair, with whichever version of its model is current.
type slot struct {
	source, target string
	path           string // empty for a model in memory
	current        atomic.Pointer[version]

	reloading sync.Mutex
	tried     os.FileInfo // the file as it was when last opened, well or not
	failure   failure
}

// A version is one opening of a model. It closes when the last user releases it.
type version struct {
	*decoder.Model
	glossary *decoder.Glossary
	memory   *decoder.Memory
	id       string // its part of a cache key
	users    atomic.Int64
}

var versions atomic.Uint64

// newVersion takes over closing model.
func (s *Server) newVersion(model *decoder.Model) (v *version, err error) {
	v = &version{Model: model, id: strconv.FormatUint(versions.Add(1), 36)}
	v.users.Store(1) // its slot
	if s.Terms != nil {
		if v.glossary, v.memory, err = s.Terms(model); err != nil {
			v.release()
			return nil, err
		}
	}
	return v, nil
}

func (l *slot) acquire() *version {
	for {
		v := l.current.Load()
		if users := v.users.Load(); users > 0 && v.users.CompareAndSwap(users, users+1) {
			return v
		}
	}
}

// check returns an error if the current version's file was changed in place.
func (l *slot) check() error {
	v := l.acquire()
	defer v.release()
	return v.Check()
}

func (v *version) release() {
	if v.users.Add(-1) == 0 {
		_ = v.Close() // it was only read
	}
}

// Open adds the model in a file, which the server will watch. Call it before Serve.
func (s *Server) Open(path string) error {
	l := &slot{path: path}
	l.tried, _ = os.Stat(path) // opening reports any error
	model, err := decoder.Open(path)
	if err != nil {
		return err
	}
	return s.add(l, model)
}

// Add adds a model that never changes, and takes over closing it. Call it before Serve.
func (s *Server) Add(model *decoder.Model) error { return s.add(new(slot), model) }

func (s *Server) add(l *slot, model *decoder.Model) error {
	v, err := s.newVersion(model)
	if err != nil {
		return err
	}
	for _, other := range s.slots {
		if other.serves(model) {
			v.release()
			return fmt.Errorf("%s and %s both translate from %s to %s", other.path, l.path, other.source, other.target)
		}
	}
	l.source, l.target = model.Source, model.Target
	l.current.Store(v)
	s.slots = append(s.slots, l)
	return nil
}

func (l *slot) serves(model *decoder.Model) bool {
	return strings.EqualFold(l.source, model.Source) && strings.EqualFold(l.target, model.Target)
}

// Reload opens every model file again. One that fails leaves its old version serving.
func (s *Server) Reload() { s.reload(true) }

func (s *Server) reload(all bool) {
	for _, l := range s.slots {
		if l.path != "" {
			s.reloadSlot(l, all)
		}
	}
}

// longestRetry is the most time between attempts at a reload that fails. Each reads the whole file.
const longestRetry = 8 * time.Second

// A failure is a reload that will be tried again: its cause may pass without the model's file changing.
type failure struct {
	cause string
	wait  time.Duration
	retry time.Time
}

// reloadSlot reloads if it is forced to, if the file has changed, or if it is time to try again.
func (s *Server) reloadSlot(l *slot, forced bool) {
	l.reloading.Lock()
	defer l.reloading.Unlock()
	now, err := os.Stat(l.path)
	if forced || err == nil && !sameFile(now, l.tried) {
		l.failure = failure{}
	} else if l.failure.cause == "" && l.check() == nil || time.Now().Before(l.failure.retry) {
		return
	}
	l.tried = now
	if err = s.swap(l); err == nil {
		l.failure = failure{}
		s.Log.Info("reloaded", "model", l.path)
		s.metrics.reloads.WithLabelValues("done").Inc()
		return
	}
	if err.Error() != l.failure.cause {
		s.Log.Error("reload failed; the old model stays until one succeeds", "error", err)
	}
	wait := min(max(2*l.failure.wait, watchEvery/2), longestRetry)
	l.failure = failure{err.Error(), wait, time.Now().Add(wait)}
	s.metrics.reloads.WithLabelValues("failed").Inc()
}

func sameFile(a, b os.FileInfo) bool {
	return os.SameFile(a, b) && a.Size() == b.Size() && a.ModTime().Equal(b.ModTime())
}

func (s *Server) swap(l *slot) error {
	model, err := decoder.Open(l.path)
	if err != nil {
		return err
	}
	v, err := s.newVersion(model)
	if err != nil {
		return err
	}
	if !l.serves(model) {
		defer v.release()
		return fmt.Errorf("%s now translates from %s to %s, not from %s to %s",
			l.path, model.Source, model.Target, l.source, l.target)
	}
	l.current.Swap(v).release()
	s.reloads.Add(1)
	return nil
}
