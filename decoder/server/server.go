// Package server translates over HTTP.
package server

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"runtime/debug"
	"time"

	"github.com/valyala/fasthttp"

	"github.com/targum-mt/targum/decoder"
)

// The defaults of Options.
const (
	DefaultMaxBody   = 1 << 20
	DefaultCacheSize = 64 << 20
)

// Options configure a Server.
type Options struct {
	PopLimit int // 0 for the model's default effort
	// Glossary and Memory, if not nil, apply to every request.
	Glossary *decoder.Glossary
	Memory   *decoder.Memory

	MaxBody   int // in bytes; 0 for the default
	CacheSize int // in bytes; 0 for no cache
}

// A Server answers POST /translate and GET /health for one model.
type Server struct {
	model *decoder.Model
	http  fasthttp.Server
	core  *core
}

// New returns a server. Close it after Serve has returned.
func New(model *decoder.Model, o Options) (*Server, error) {
	core, err := newCore(model, o)
	if err != nil {
		return nil, err
	}
	if o.MaxBody == 0 {
		o.MaxBody = DefaultMaxBody
	}
	s := &Server{model: model, core: core}
	s.http = fasthttp.Server{
		Handler:               s.route,
		ErrorHandler:          s.refuse,
		MaxRequestBodySize:    o.MaxBody,
		ReadTimeout:           30 * time.Second,
		WriteTimeout:          30 * time.Second,
		IdleTimeout:           2 * time.Minute,
		NoDefaultServerHeader: true,
		CloseOnShutdown:       true,
		SecureErrorLogMessage: true, // or its log would quote requests

		DisablePreParseMultipartForm: true,
	}
	return s, nil
}

// Serve answers requests until ctx ends, and then until those under way are answered.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	stopped := make(chan error, 1)
	go func() { stopped <- s.http.Serve(listener) }()
	select {
	case err := <-stopped:
		return errors.Join(err, s.http.Shutdown())
	case <-ctx.Done():
		err := s.http.Shutdown()
		_ = listener.Close() // in case Serve had not started yet
		return errors.Join(err, <-stopped)
	}
}

// Close frees the cache.
func (s *Server) Close() { s.core.close() }

func (s *Server) route(ctx *fasthttp.RequestCtx) {
	defer func() {
		if cause := recover(); cause != nil { // fasthttp would let it end the process
			fail(ctx, fmt.Errorf("panic: %v\n%s", cause, debug.Stack()))
		}
	}()
	switch string(ctx.Path()) {
	case "/translate":
		if allow(ctx, fasthttp.MethodPost, ctx.IsPost()) {
			s.translate(ctx)
		}
	case "/health":
		if allow(ctx, fasthttp.MethodGet, ctx.IsGet() || ctx.IsHead()) {
			s.health(ctx)
		}
	default:
		replyError(ctx, fasthttp.StatusNotFound, `no such path; try POST /translate with {"q": "text"}`)
	}
}

func allow(ctx *fasthttp.RequestCtx, method string, ok bool) bool {
	if !ok {
		ctx.Response.Header.Set("Allow", method)
		replyError(ctx, fasthttp.StatusMethodNotAllowed, "use "+method)
	}
	return ok
}

func (s *Server) health(ctx *fasthttp.RequestCtx) {
	if err := s.model.Check(); err != nil {
		fail(ctx, err)
		return
	}
	reply(ctx, fasthttp.StatusOK, "status", "ok")
}

// refuse answers a request that fasthttp could not read.
func (s *Server) refuse(ctx *fasthttp.RequestCtx, err error) {
	var network net.Error
	switch {
	case errors.Is(err, fasthttp.ErrBodyTooLarge):
		replyError(ctx, fasthttp.StatusRequestEntityTooLarge, fmt.Sprintf("the body is over the limit of %d bytes", s.http.MaxRequestBodySize))
	case errors.As(err, &network) && network.Timeout():
		replyError(ctx, fasthttp.StatusRequestTimeout, "the request took too long to arrive")
	default:
		replyError(ctx, fasthttp.StatusBadRequest, "malformed HTTP request")
	}
}

// fail logs the cause, which can name files, and keeps it from the client.
func fail(ctx *fasthttp.RequestCtx, err error) {
	slog.Error("request failed", "error", err)
	replyError(ctx, fasthttp.StatusInternalServerError, "internal error; see the server's log")
}

func replyError(ctx *fasthttp.RequestCtx, status int, message string) {
	reply(ctx, status, "error", message)
}

// reply sends a JSON object with one member.
func reply[V string | []string](ctx *fasthttp.RequestCtx, status int, key string, value V) {
	encoded, _ := json.Marshal(value) // strings always encode
	ctx.SetStatusCode(status)
	ctx.SetContentType("application/json")
	ctx.Response.ResetBody()
	for _, part := range [...]string{`{"`, key, `":`} {
		ctx.Response.AppendBodyString(part)
	}
	ctx.Response.AppendBody(encoded)
	ctx.Response.AppendBodyString("}\n")
}
