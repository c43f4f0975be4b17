package server

import (
	"sync/atomic"
	"time"

	"github.com/valyala/fasthttp"
)

// workers shares a fixed number of turns at translating among a bounded number
// of requests. A turn lasts a sentence and waiters are served in order, so a
// large batch can use every core and still delays another request by one sentence.
// The work stays on the request's own goroutine, which spares a hand-over.
type workers struct {
	turns    chan struct{} // holds one for each turn under way
	requests atomic.Int64  // admitted and not yet done
	limit    int64
}

var (
	errBusy = refusal{fasthttp.StatusTooManyRequests, "too many requests; try again shortly"}
	errLate = refusal{fasthttp.StatusGatewayTimeout, "the translation passed its deadline; send less at a time"}
)

func newWorkers(n, queue int) *workers {
	return &workers{turns: make(chan struct{}, n), limit: int64(n + queue)}
}

// admit takes a place for a request, which must then leave.
func (w *workers) admit() error {
	if w.requests.Add(1) > w.limit {
		w.leave()
		return errBusy
	}
	return nil
}

func (w *workers) leave() { w.requests.Add(-1) }

// A turn is one goroutine's claim on a worker.
type turn struct {
	workers  *workers
	deadline time.Time
	held     bool
	fresh    bool // nothing has been translated since it was taken
}

// take waits for a worker, behind all who are waiting already.
func (t *turn) take() error {
	t.end()
	left := time.Until(t.deadline)
	if left <= 0 {
		return errLate
	}
	select {
	case t.workers.turns <- struct{}{}:
	default:
		timer := time.NewTimer(left)
		defer timer.Stop()
		select {
		case t.workers.turns <- struct{}{}:
		case <-timer.C:
			return errLate
		}
	}
	t.held, t.fresh = true, true
	return nil
}

// pause comes before each sentence, and lets others go first unless it is the turn's first.
func (t *turn) pause() (err error) {
	if !t.fresh {
		err = t.take()
	}
	t.fresh = false
	return err
}

func (t *turn) end() {
	if t.held {
		<-t.workers.turns
		t.held = false
	}
}
