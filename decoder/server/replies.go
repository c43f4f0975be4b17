package server

import (
	"strconv"

	"github.com/valyala/fasthttp"
)

// maxRepeated is the largest body whose whole reply is kept.
const maxRepeated = 4 << 10

// replyKey is the cache key for the whole reply to a small JSON request, or
// empty. Reading and writing JSON take most of the time of a cached translation,
// so a request that repeats byte for byte skips them. Such a reply depends only
// on the body, the query, the credentials and the models.
func (s *Server) replyKey(ctx *fasthttp.RequestCtx) string {
	body := ctx.PostBody()
	if s.cache == nil || len(body) == 0 || len(body) > maxRepeated || body[0] != '{' {
		return ""
	}
	return "\n" + strconv.FormatUint(s.reloads.Load(), 36) +
		"\n" + string(ctx.Request.Header.Peek("Authorization")) +
		"\n" + string(ctx.URI().QueryString()) +
		"\n" + string(body)
}

// replyAgain sends the reply under key, if there is one.
func (s *Server) replyAgain(ctx *fasthttp.RequestCtx, key string) bool {
	body, ok := s.cache.Get(key)
	if ok {
		s.metrics.repeated.Inc()
		ctx.SetContentType("application/json")
		ctx.SetBodyString(body)
	}
	return ok
}

func (s *Server) keepReply(ctx *fasthttp.RequestCtx, key string) {
	if body := ctx.Response.Body(); key != "" {
		s.cache.Set(key, string(body), int64(len(body)))
	}
}
