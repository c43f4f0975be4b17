// Package server translates over HTTP. LibreTranslate's API, DeepL's and
// Moses's XML-RPC are thin adapters that turn a request into a job for one core.
package server

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"sync/atomic"
	"time"

	"github.com/dgraph-io/ristretto/v2"
	"github.com/valyala/fasthttp"
)

// A Server answers requests with the models that were added to it.
type Server struct {
	Options
	slots       []*slot
	workers     *workers
	budget      budget
	results     results
	connections connections
	origins     *origins
	cache       *ristretto.Cache[string, string] // a nil cache holds nothing
	metrics     *metrics
	routes      map[string]*route
	http        fasthttp.Server
	draining    atomic.Bool
	reloads     atomic.Uint64 // that succeeded
}

// New returns a server with no model yet. Close it after Serve has returned.
func New(o Options) (s *Server, err error) {
	if err := o.complete(); err != nil {
		return nil, err
	}
	s = &Server{Options: o, workers: newWorkers(o.Workers, o.Queue)}
	s.budget.size = int64(o.Memory - o.Workers*o.memoryPerSearch())
	s.results.byID, s.results.claim.budget = map[string]*result{}, &s.budget
	s.connections = connections{limit: o.MaxConnections, open: map[*connection]struct{}{}, evicted: s.newEvictionLog()}
	if s.origins, err = newOrigins(o.CORS); err != nil {
		return nil, err
	}
	if s.cache, err = newCache(o.CacheSize); err != nil {
		return nil, err
	}
	s.metrics = newMetrics(s)
	s.routes = s.newRoutes()
	s.http = fasthttp.Server{
		Handler:                      s.handle,
		ErrorHandler:                 s.refuse,
		StreamRequestBody:            true, // so that a body is read only once there is memory for it
		MaxRequestBodySize:           o.MaxBody,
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

func newCache(size int) (*ristretto.Cache[string, string], error) {
	if size == 0 {
		return nil, nil
	}
	const typicalEntry, countersPerEntry = 200, 10
	return ristretto.NewCache(&ristretto.Config[string, string]{
		MaxCost: int64(size), NumCounters: int64(size/typicalEntry+1) * countersPerEntry, BufferItems: 64,
	})
}

// newEvictionLog counts each connection that is closed to make room, and logs that at most once a minute.
func (s *Server) newEvictionLog() func() {
	var logged time.Time // only the accepting goroutine evicts
	return func() {
		s.metrics.evicted.Inc()
		if time.Since(logged) > time.Minute {
			logged = time.Now()
			s.Log.Warn("too many connections; closing those that were idle longest", "limit", s.MaxConnections)
		}
	}
}

// connectionLog drops the arguments of fasthttp's messages, which can quote a request.
type connectionLog struct{ *slog.Logger }

func (l connectionLog) Printf(format string, _ ...any) { l.Debug("connection trouble", "kind", format) }

// Serve answers requests until ctx ends, and then until those under way are answered.
// Meanwhile it reloads the models whose files change.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	stopped := make(chan error, 1)
	s.origins.checkHost = s.APIKey == "" && isLoopback(listener.Addr())
	go func() { stopped <- s.http.Serve(limitedListener{listener, &s.connections}) }()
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
	s.results.close()
	for _, slot := range s.slots {
		slot.current.Load().release()
	}
}
