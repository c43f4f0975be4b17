package server

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/valyala/fasthttp"
)

// decodeJSON reads the body into request if it is JSON, whatever its Content-Type
// claims: curl calls everything a form. It reports whether it was.
func decodeJSON[T any](ctx *fasthttp.RequestCtx, request *T) (bool, error) {
	body := bytes.TrimLeft(ctx.PostBody(), "\ufeff \t\r\n")
	if !bytes.HasPrefix(body, []byte("{")) && (len(body) == 0 || !bytes.Contains(ctx.Request.Header.ContentType(), []byte("json"))) {
		return false, nil
	}
	if !utf8.Valid(body) { // encoding/json would replace the bad bytes in silence
		return true, badRequest("the body is not valid UTF-8")
	}
	err := json.Unmarshal(body, request)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return true, badRequest(fmt.Sprintf("the body is not valid JSON at byte %d", syntax.Offset))
	} else if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		return true, badRequest(fmt.Sprintf("the field %q cannot hold a %s", strings.ToLower(wrong.Field), wrong.Value))
	} else if err != nil {
		return true, badRequest("the body must be a JSON object")
	}
	return true, nil
}

// A form is a request's parameters, from its query and its body.
type form struct{ *fasthttp.RequestCtx }

// all returns the values of a parameter that may be repeated.
func (f form) all(name string) (values []string) {
	for _, value := range append(f.QueryArgs().PeekMulti(name), f.PostArgs().PeekMulti(name)...) {
		values = append(values, string(value))
	}
	if len(f.Request.Header.ContentEncoding()) == 0 { // a packed body could unpack to any size
		if parts, err := f.MultipartForm(); err == nil {
			values = append(values, parts.Value[name]...)
		}
	}
	return values
}

func (f form) one(name string) string { return append(f.all(name), "")[0] }
