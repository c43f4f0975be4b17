// Package server translates over HTTP. LibreTranslate's API, DeepL's and
// Moses's XML-RPC are thin adapters that turn a request into a job for one core.
package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"sync/atomic"
	"time"

	"github.com/dgraph-io/ristretto/v2"
	"github.com/valyala/fasthttp"

	"github.com/targum-mt/targum/decoder"
	"github.com/targum-mt/targum/internal/parallel"
)

// Options configure a Server. Start from Defaults.
type Options struct {
	Workers int // how many texts are translated at a time; 0 for GOMAXPROCS
	Queue   int // how many more requests may wait; further ones get 429

	Deadline      time.Duration // for translating a request, waiting included
	ClientTimeout time.Duration // for a request to arrive, and for its reply to be taken
	DrainDelay    time.Duration // between turning unready and closing the listener

	MaxBody, MaxBatch, MaxAlternatives, MaxEffort int

	CacheSize int // in bytes; 0 for no cache
	PopLimit  int // 0 for each model's default effort
	APIKey    string
	// Terms, if not nil, prepares a glossary and a memory for each model that is loaded.
	Terms func(*decoder.Model) (*decoder.Glossary, *decoder.Memory, error)

	Log         *slog.Logger // gets no user text
	LogRequests bool
}

// Defaults returns the options that the command line starts from.
func Defaults() Options {
	return Options{
		Queue: 256, Deadline: 30 * time.Second, ClientTimeout: 10 * time.Second,
		MaxBody: 1 << 20, MaxBatch: 10_000, MaxAlternatives: 100, MaxEffort: 5000, CacheSize: 64 << 20, Log: slog.Default(),
	}
}

// A Server answers requests with the models that were added to it.
type Server struct {
	Options
	slots    []*slot
	workers  *workers
	cache    *ristretto.Cache[string, string] // a nil cache holds nothing
	metrics  *metrics
	routes   map[string]*route
	http     fasthttp.Server
	draining atomic.Bool
	reloads  atomic.Uint64 // that succeeded
}

// maxConnections bounds the memory that unfinished requests can hold.
const maxConnections = 4096

// New returns a server with no model yet. Close it after Serve has returned.
func New(o Options) (s *Server, err error) {
	if min(o.Workers, o.Queue, o.PopLimit, o.MaxAlternatives, o.CacheSize) < 0 || o.MaxAlternatives >= decoder.MaxNBest ||
		min(o.MaxBody, o.MaxBatch, o.MaxEffort) <= 0 || min(o.Deadline, o.ClientTimeout) <= 0 {
		return nil, fmt.Errorf("the server's limits and timeouts must be positive, and alternatives fewer than %d", decoder.MaxNBest)
	}
	s = &Server{Options: o, workers: newWorkers(cmp.Or(o.Workers, parallel.Workers()), o.Queue)}
	if o.CacheSize > 0 {
		const typicalEntry, countersPerEntry = 200, 10
		if s.cache, err = ristretto.NewCache(&ristretto.Config[string, string]{
			MaxCost: int64(o.CacheSize), NumCounters: int64(o.CacheSize/typicalEntry+1) * countersPerEntry, BufferItems: 64,
		}); err != nil {
			return nil, err
		}
	}
	s.metrics = newMetrics(s.workers)
	s.routes = s.newRoutes()
	s.http = fasthttp.Server{
		Handler:                      s.handle,
		ErrorHandler:                 s.refuse,
		MaxRequestBodySize:           o.MaxBody,
		Concurrency:                  maxConnections,
		ReadBufferSize:               16 << 10, // bounds the header, which may hold the text as a query
		ReadTimeout:                  o.ClientTimeout,
		WriteTimeout:                 o.ClientTimeout,
		IdleTimeout:                  2 * time.Minute,
		NoDefaultServerHeader:        true,
		CloseOnShutdown:              true,
		DisablePreParseMultipartForm: true,
		Logger:                       connectionLog{o.Log},
	}
	return s, nil
}

// connectionLog drops the arguments of fasthttp's messages, which can quote a request.
type connectionLog struct{ *slog.Logger }

func (l connectionLog) Printf(format string, _ ...any) { l.Debug("connection trouble", "kind", format) }

// Serve answers requests until ctx ends, and then until those under way are answered.
// Meanwhile it reloads the models whose files change.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	stopped := make(chan error, 1)
	go func() { stopped <- s.http.Serve(listener) }()
	watch := time.NewTicker(watchEvery)
	defer watch.Stop()
	for {
		select {
		case <-watch.C:
			s.reload(false)
		case err := <-stopped:
			return errors.Join(err, s.http.Shutdown())
		case <-ctx.Done():
			s.draining.Store(true)
			s.Log.Info("draining")
			time.Sleep(s.DrainDelay)
			err := s.http.Shutdown()
			_ = listener.Close() // in case Serve had not started yet
			return errors.Join(err, <-stopped)
		}
	}
}

// Close frees the cache and closes the models.
func (s *Server) Close() {
	s.cache.Close()
	for _, slot := range s.slots {
		slot.current.Load().release()
	}
}
