package server

import (
	"embed"
	"mime"
	"path"

	"github.com/valyala/fasthttp"
)

// web holds the page and the OpenAPI file.
//
//go:embed web
var web embed.FS

// assets returns a handler for each of those files, by path.
func assets() map[string]func(*fasthttp.RequestCtx) error {
	handlers := map[string]func(*fasthttp.RequestCtx) error{}
	files, _ := web.ReadDir("web") // embedded files cannot fail
	for _, file := range files {
		body, _ := web.ReadFile("web/" + file.Name())
		at := "/" + file.Name()
		kind := mime.TypeByExtension(path.Ext(at))
		if at == "/index.html" {
			at = "/"
		}
		handlers[at] = func(ctx *fasthttp.RequestCtx) error {
			ctx.Response.Header.Set("Content-Security-Policy", "default-src 'self'; frame-ancestors 'none'")
			ctx.Response.Header.Set("X-Content-Type-Options", "nosniff")
			ctx.Response.Header.Set("Cache-Control", "no-cache")
			ctx.SetContentType(kind)
			ctx.SetBody(body)
			return nil
		}
	}
	return handlers
}
