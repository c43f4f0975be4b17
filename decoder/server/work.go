package server

import (
	"cmp"
	"errors"
	"fmt"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"
	"unicode/utf8"

	"github.com/valyala/fasthttp"

	"github.com/targum-mt/targum/decoder"
)

// maxIgnoredTags bounds the work for each tag of a document.
const maxIgnoredTags = 100

func (s *Server) check(j *job) error {
	bad := func(format string, limit int) error {
		return badRequest(fmt.Sprintf(format, limit))
	}
	size := 0
	for _, text := range j.texts {
		if size += len(text); !utf8.ValidString(text) {
			return badRequest("the text is not valid UTF-8")
		}
	}
	switch o := &j.options; {
	case len(j.texts) > s.MaxBatch:
		return bad("a request may have at most %d texts", s.MaxBatch)
	case o.NBest < 0 || o.NBest > s.MaxAlternatives+1:
		return bad("the number of alternatives must be from 0 to %d", s.MaxAlternatives)
	case o.PopLimit < 0 || o.PopLimit > s.MaxEffort:
		return bad("the effort must be from 1 to %d", s.MaxEffort)
	case size*o.NBest > s.MaxBody: // each alternative is another copy
		return refusal{fasthttp.StatusRequestEntityTooLarge, fmt.Sprintf("the text times its alternatives is over the limit of %d bytes", s.MaxBody)}
	case len(o.IgnoreTags) > maxIgnoredTags:
		return bad("at most %d tags can be ignored", maxIgnoredTags)
	}
	return nil
}

// recall fills in the units that the cache has, and returns the others.
func (s *Server) recall(units []unit) (missing []*unit) {
	for i := range units {
		u := &units[i]
		if text, ok := s.cache.Get(u.key); ok {
			u.list = []decoder.Translation{{Text: text}}
		} else {
			missing = append(missing, u)
		}
	}
	s.metrics.cached.Add(float64(len(units) - len(missing)))
	return missing
}

// translate has the workers fill in units.
func (s *Server) translate(_ *fasthttp.RequestCtx, missing []*unit) error {
	if len(missing) == 0 {
		return nil
	}
	if err := s.workers.admit(); err != nil {
		return err
	}
	defer s.workers.leave()

	var next atomic.Int64
	deadline, errs := time.Now().Add(s.Deadline), make([]error, min(len(missing), cap(s.workers.turns)))
	work := func(worker int) {
		for i := next.Add(1) - 1; i < int64(len(missing)); i = next.Add(1) - 1 {
			if errs[worker] = s.translateUnit(missing[i], deadline); errs[worker] != nil {
				next.Store(int64(len(missing)))
				return
			}
		}
	}
	var helpers sync.WaitGroup
	for worker := 1; worker < len(errs); worker++ {
		helpers.Go(func() { work(worker) })
	}
	work(0)
	helpers.Wait()
	return cmp.Or(errs...)
}

func (s *Server) translateUnit(u *unit, deadline time.Time) (err error) {
	defer survive(&err)
	t := turn{workers: s.workers, deadline: deadline}
	defer t.end()
	if err := t.take(); err != nil {
		return err
	}
	o := *u.options
	o.Pause = t.pause
	if u.list, err = u.version.TranslateWith(u.text, o); err != nil {
		if _, bad := errors.AsType[*decoder.TreeError](err); bad {
			return badRequest(err.Error())
		}
		return err
	}
	if s.metrics.translated.Inc(); u.key != "" {
		s.cache.Set(u.key, u.list[0].Text, int64(len(u.list[0].Text))+1)
	}
	return nil
}

// survive, when deferred, turns a panic into an error. Otherwise it would end the process.
func survive(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
	}
}
