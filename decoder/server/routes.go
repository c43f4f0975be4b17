package server

import (
	"cmp"
	"crypto/subtle"
	"encoding/base64"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/valyala/fasthttp"

	"github.com/targum-mt/targum/store"
)

// A route answers one path.
type route struct {
	methods []string
	handler func(*fasthttp.RequestCtx) error
	// fail replies with an error in the path's dialect.
	fail func(ctx *fasthttp.RequestCtx, r refusal)

	name     string // in metrics and logs, where a client's own path has no place
	duration prometheus.Observer
}

// otherPaths names the route of all that has none.
const otherPaths = "other"

func (s *Server) newRoutes() map[string]*route {
	get, post := []string{fasthttp.MethodGet, fasthttp.MethodHead}, []string{fasthttp.MethodPost}
	routes := map[string]*route{
		"/translate":    {methods: post, handler: s.libreTranslate, fail: libreFail},
		"/detect":       {methods: post, handler: s.libreDetect, fail: libreFail},
		"/languages":    {methods: slices.Concat(get, post), handler: s.libreLanguages, fail: libreFail},
		"/v2/translate": {methods: post, handler: s.deeplTranslate, fail: deeplFail},
		"/v2/languages": {methods: slices.Concat(get, post), handler: s.deeplLanguages, fail: deeplFail},
		"/v3/languages": {methods: get, handler: s.deeplResources, fail: deeplFail},
		"/RPC2":         {methods: post, handler: s.mosesTranslate, fail: mosesFail},
		"/health":       {methods: get, handler: healthy, fail: libreFail},
		"/ready":        {methods: get, handler: s.ready, fail: libreFail},
		"/metrics":      {methods: get, handler: s.serveMetrics, fail: libreFail},
		otherPaths:      {handler: notFound, fail: libreFail},
	}
	routes["/v2/usage"] = &route{methods: slices.Concat(get, post), handler: s.deeplUsage, fail: deeplFail}
	routes["/v2/glossary-language-pairs"] = &route{
		methods: get, handler: deeplNone("supported_languages"), fail: deeplFail,
	}
	routes["/v2/glossaries"] = &route{methods: get, handler: deeplNone("glossaries"), fail: deeplFail}
	routes["/v3/glossaries"] = &route{methods: get, handler: deeplNone("glossaries"), fail: deeplFail}
	routes["/translate_file"] = &route{methods: post, handler: s.libreTranslateFile, fail: libreFail}
	routes[downloadPath+anyID] = &route{methods: get, handler: s.libreDownload, fail: libreFail}
	routes["/frontend/settings"] = &route{methods: get, handler: s.libreSettings, fail: libreFail}
	routes["/v2/document"] = &route{methods: post, handler: s.deeplUpload, fail: deeplFail}
	routes[documentPath+anyID] = &route{methods: post, handler: s.deeplStatus, fail: deeplFail}
	routes[documentPath+anyID+"/result"] = &route{methods: post, handler: s.deeplResult, fail: deeplFail}
	for path, handler := range assets() {
		routes[path] = &route{methods: get, handler: handler, fail: libreFail}
	}
	for name, r := range routes {
		r.name, r.duration = name, s.metrics.durations.WithLabelValues(name)
	}
	return routes
}

// A refusal is an error whose message is for the client.
type refusal struct {
	status  int
	message string
}

func (r refusal) Error() string { return r.message }

func badRequest(message string) error { return refusal{fasthttp.StatusBadRequest, message} }

func (s *Server) routeOf(ctx *fasthttp.RequestCtx) *route {
	if r := s.routes[string(ctx.Path())]; r != nil {
		return r
	}
	name, _ := splitID(string(ctx.Path()))
	return cmp.Or(s.routes[name], s.routes[otherPaths])
}

// anyID stands for a file's id in the name of a route.
const anyID = "{id}"

// splitID returns the name of the route of a path that holds a file's id, and that id.
func splitID(path string) (name, id string) {
	for _, prefix := range []string{downloadPath, documentPath} {
		if rest, ok := strings.CutPrefix(path, prefix); ok {
			id, _, _ = strings.Cut(rest, "/")
			return prefix + anyID + rest[len(id):], id
		}
	}
	return path, ""
}

func (s *Server) handle(ctx *fasthttp.RequestCtx) {
	if conn, ok := ctx.Conn().(*connection); ok {
		conn.lastUsed.Store(ctx.Time().UnixNano())
	}
	r := s.routeOf(ctx)
	s.finish(ctx, r, ctx.Time(), s.call(ctx, r))
	forgetBody(ctx)
	if claim, ok := ctx.UserValue(claimKey{}).(*claim); ok {
		claim.resize(cap(ctx.Response.Body()))
	}
}

func (s *Server) call(ctx *fasthttp.RequestCtx, r *route) (err error) {
	defer survive(&err)
	if err := cmp.Or(s.origins.admit(ctx), s.readBody(ctx)); err != nil {
		return err
	}
	if answerPreflight(ctx, r.methods) {
		return nil
	}
	if r.methods != nil && !slices.Contains(r.methods, string(ctx.Method())) {
		ctx.Response.Header.Set("Allow", strings.Join(r.methods, ", "))
		return refusal{fasthttp.StatusMethodNotAllowed, "use " + r.methods[0]}
	}
	return r.handler(ctx)
}

// finish replies with err, if there is one, and records the request.
func (s *Server) finish(ctx *fasthttp.RequestCtx, r *route, start time.Time, err error) {
	status := ctx.Response.StatusCode()
	if err != nil {
		refused := s.refusalFor(r, err)
		status = refused.status
		if status == fasthttp.StatusTooManyRequests || status == fasthttp.StatusServiceUnavailable {
			ctx.Response.Header.Set("Retry-After", "1")
		}
		ctx.SetStatusCode(status)
		r.fail(ctx, refused)
	}
	elapsed := time.Since(start)
	s.metrics.count(r.name, status)
	r.duration.Observe(elapsed.Seconds())
	if !s.LogRequests {
		return
	}
	size := max(ctx.Request.Header.ContentLength(), 0)
	if ctx.RequestBodyStream() == nil { // or else the body was refused, and must stay unread
		size = len(ctx.PostBody())
	}
	s.Log.Info("request", "path", r.name, "status", status, "bytes", size, "seconds", elapsed.Seconds())
}

func (s *Server) refusalFor(r *route, err error) refusal {
	if errors.Is(err, store.ErrChanged) {
		const message = "the model's file was changed in place; waiting for a whole one"
		return refusal{fasthttp.StatusServiceUnavailable, message}
	}
	if refused, ok := errors.AsType[refusal](err); ok {
		return refused
	}
	s.Log.Error("request failed", "path", r.name, "error", err) // the cause can name files, so only the log gets it
	return refusal{fasthttp.StatusInternalServerError, "internal error; see the server's log"}
}

// refuse answers a request that fasthttp could not read.
func (s *Server) refuse(ctx *fasthttp.RequestCtx, err error) {
	s.finish(ctx, s.routeOf(ctx), time.Now(), s.unreadable(err))
}

// authorize checks the key that a request gave as a parameter, or else in its Authorization header.
func (s *Server) authorize(ctx *fasthttp.RequestCtx, key string, statusIfMissing int) error {
	if s.APIKey == "" {
		return nil
	}
	if scheme, credential, _ := strings.Cut(string(ctx.Request.Header.Peek("Authorization")), " "); key == "" {
		if key = credential; strings.EqualFold(scheme, "Basic") {
			decoded, _ := base64.StdEncoding.DecodeString(credential) // garbage is just a wrong key
			_, key, _ = strings.Cut(string(decoded), ":")
		}
	}
	if key == "" {
		return refusal{statusIfMissing, "this server needs an API key"}
	}
	if subtle.ConstantTimeCompare([]byte(key), []byte(s.APIKey)) != 1 {
		return refusal{fasthttp.StatusForbidden, "wrong API key"}
	}
	return nil
}

func notFound(*fasthttp.RequestCtx) error {
	return refusal{fasthttp.StatusNotFound, `no such path; try POST /translate with {"q": "text"}`}
}

func healthy(ctx *fasthttp.RequestCtx) error { return reply(ctx, map[string]string{"status": "ok"}) }

func (s *Server) ready(ctx *fasthttp.RequestCtx) error {
	if s.draining.Load() {
		return refusal{fasthttp.StatusServiceUnavailable, "the server is stopping"}
	}
	for _, l := range s.slots {
		if err := l.check(); err != nil {
			return err
		}
	}
	return healthy(ctx)
}

func reply[T any](ctx *fasthttp.RequestCtx, value T) error {
	ctx.SetContentType("application/json")
	ctx.Response.ResetBody()
	return json.NewEncoder(ctx).Encode(value)
}
