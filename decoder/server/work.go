package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"strings"
	"sync"
	"sync/atomic"
	"time"
	"unicode/utf8"

	"github.com/valyala/fasthttp"

	"github.com/targum-mt/targum/decoder"
)

// admit holds a job to the server's limits, and claims the memory that cutting it into units takes.
func (s *Server) admit(ctx *fasthttp.RequestCtx, j *job) error {
	bad := func(format string, limit int) error {
		return badRequest(fmt.Sprintf(format, limit))
	}
	size, lines := 0, 0
	for _, text := range j.texts {
		if !utf8.ValidString(text) {
			return badRequest("the text is not valid UTF-8")
		}
		size += len(text)
		lines += strings.Count(text, "\n") + 1
	}
	switch o := &j.options; {
	case len(j.texts) > s.MaxBatch:
		return bad("a request may have at most %d texts", s.MaxBatch)
	case o.NBest < 0 || o.NBest > s.MaxAlternatives+1:
		return bad("the number of alternatives must be from 0 to %d", s.MaxAlternatives)
	case o.PopLimit < 0 || o.PopLimit > s.MaxEffort:
		return bad("the effort must be from 1 to %d", s.MaxEffort)
	case size*o.NBest > s.MaxBody: // each alternative is another copy
		message := fmt.Sprintf("the text times its alternatives is over the limit of %d bytes", s.MaxBody)
		return refusal{fasthttp.StatusRequestEntityTooLarge, message}
	}
	return s.claimOf(ctx).grow(lines*lineCost + len(j.glossary)*termCost)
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

// A task is the searches of one request.
type task struct {
	*Server
	units []*unit
	next  atomic.Int64 // the first of them that no worker has taken
	claim *claim
	heavy bool
}

// highEffort is the pop limit from which a token counts twice.
const highEffort = 1000

// lightWork is the most tokens, times their translations, of a request that goes ahead of heavy ones.
const lightWork = 100

// translate has the workers fill in units. It gives up at the deadline, or when the client does.
func (s *Server) translate(request *fasthttp.RequestCtx, missing []*unit) error {
	if len(missing) == 0 {
		return nil
	}
	if err := s.workers.admit(); err != nil {
		return err
	}
	defer s.workers.leave()
	return s.share(request, missing, s.Deadline)
}

// share spreads units over the workers, for a request that they have admitted and that has so much time left.
func (s *Server) share(request *fasthttp.RequestCtx, missing []*unit, left time.Duration) error {
	if left <= 0 {
		return errLate
	}
	t := task{Server: s, units: missing, claim: s.claimOf(request)}
	workers := min(len(missing), cap(s.workers.turns))
	if err := t.claim.grow(t.weigh(workers)); err != nil {
		return err
	}

	ctx, stop := context.WithCancelCause(context.Background())
	defer stop(nil)
	deadline := time.AfterFunc(left, func() { stop(errLate) })
	defer deadline.Stop()
	if conn, ok := request.Conn().(*connection); ok {
		defer conn.watch(func() { stop(errGone) })()
	}
	work := func() {
		if err := t.work(ctx); err != nil {
			stop(err)
		}
	}
	var helpers sync.WaitGroup
	for range workers - 1 {
		helpers.Go(work)
	}
	work()
	helpers.Wait()
	return context.Cause(ctx)
}

// weigh decides whether the task is heavy, and returns the memory that it needs on so many workers.
func (t *task) weigh(workers int) (memory int) {
	work, largest, all := 0, 0, 0
	for _, u := range t.units {
		tokens := countTokens(u.text)
		work += tokens * max(u.options.NBest, 1) * (1 + u.options.PopLimit/highEffort)
		memory += u.resultCost(tokens)
		largest = max(largest, u.scratchCost(tokens))
		all += u.scratchCost(tokens)
	}
	t.heavy = work > lightWork
	return memory + min(all, workers*largest)
}

// work translates units until none is left.
func (t *task) work(ctx context.Context) (err error) {
	defer survive(&err)
	for err == nil {
		i := int(t.next.Add(1)) - 1
		if i >= len(t.units) {
			break
		}
		err = t.translateUnit(ctx, t.units[i])
	}
	return err
}

func (t *task) translateUnit(ctx context.Context, u *unit) (err error) {
	turn := turn{workers: t.workers, heavy: t.heavy}
	defer turn.end()
	if err := turn.take(ctx); err != nil {
		return err
	}
	o := *u.options
	o.Limits = decoder.Limits{PopLimit: t.MaxEffort, Memory: t.memoryPerSearch(), Pause: func(termBytes int) error {
		if termBytes == 0 {
			return turn.pause(ctx)
		}
		return cmp.Or(t.claim.grow(termBytes*max(o.NBest, 1)*termByteCost), turn.pause(ctx))
	}}
	u.list, err = u.version.TranslateContext(ctx, u.text, o)
	if _, bad := errors.AsType[*decoder.TreeError](err); bad {
		return badRequest(err.Error())
	}
	if err != nil {
		return err
	}
	t.metrics.translated.Inc()
	if u.key != "" {
		t.cache.Set(u.key, u.list[0].Text, int64(len(u.list[0].Text))+1)
	}
	return nil
}

// survive, when deferred, turns a panic into an error. Otherwise it would end the process.
func survive(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
	}
}
