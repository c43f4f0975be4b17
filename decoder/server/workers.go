package server

import (
	"context"
	"sync/atomic"

	"github.com/valyala/fasthttp"
)

// workers shares a fixed number of turns at translating among a bounded number
// of requests. A turn lasts a sentence and waiters are served in order, so a
// large batch can use every core and still delays another request by one sentence.
// The work stays on the request's own goroutine, which spares a hand-over.
type workers struct {
	turns chan struct{} // holds one for each turn under way
	// heavyTurns is a line before that of turns. It keeps many heavy requests from standing in front of a light one.
	heavyTurns chan struct{}
	requests   atomic.Int64 // admitted and not yet done
	limit      int64
}

var (
	errBusy = refusal{fasthttp.StatusTooManyRequests, "too many requests; try again shortly"}
	errLate = refusal{fasthttp.StatusGatewayTimeout, "the translation passed its deadline; send less at a time"}
	errGone = refusal{499, "the client closed the connection"} // the status is nginx's name for that
)

func newWorkers(n, queue int) *workers {
	return &workers{turns: make(chan struct{}, n), heavyTurns: make(chan struct{}, n), limit: int64(n + queue)}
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
	workers *workers
	heavy   bool
	held    bool
	fresh   bool // nothing has been translated since it was taken
}

// take waits for a worker, behind all who are waiting already.
func (t *turn) take(ctx context.Context) error {
	t.end()
	if t.heavy {
		if err := enter(ctx, t.workers.heavyTurns); err != nil {
			return err
		}
	}
	err := enter(ctx, t.workers.turns)
	if err != nil && t.heavy {
		<-t.workers.heavyTurns
	}
	t.held, t.fresh = err == nil, true
	return err
}

func enter(ctx context.Context, line chan<- struct{}) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	select {
	case line <- struct{}{}:
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

// pause comes before each sentence, and lets others go first unless it is the turn's first.
func (t *turn) pause(ctx context.Context) (err error) {
	if !t.fresh {
		err = t.take(ctx)
	}
	t.fresh = false
	return err
}

func (t *turn) end() {
	if !t.held {
		return
	}
	<-t.workers.turns
	if t.heavy {
		<-t.workers.heavyTurns
	}
	t.held = false
}
