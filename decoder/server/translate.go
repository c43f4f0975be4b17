package server

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/valyala/fasthttp"

	"github.com/targum-mt/targum/decoder"
)

// A request is the body of POST /translate. Unknown fields are ignored.
type request struct {
	Q              query
	Source, Target string
	Format         string
	Glossary       map[string]string
}

// A query is a string or an array of strings; the reply has the same shape.
type query struct {
	texts   []string
	isArray bool
}

func (q *query) UnmarshalJSON(data []byte) error {
	if string(data) == "null" {
		return nil
	}
	if *q = (query{isArray: data[0] == '['}); q.isArray {
		return json.Unmarshal(data, &q.texts)
	}
	q.texts = make([]string, 1)
	return json.Unmarshal(data, &q.texts[0])
}

func parseRequest(body []byte) (r request, err error) {
	if !utf8.Valid(body) { // encoding/json would replace the bad bytes in silence
		return r, errors.New("the body is not valid UTF-8")
	}
	var syntax *json.SyntaxError
	switch err := json.Unmarshal(bytes.TrimPrefix(body, []byte("\ufeff")), &r); {
	case errors.As(err, &syntax):
		return r, fmt.Errorf("the body is not valid JSON at byte %d", syntax.Offset)
	case err != nil || r.Q.texts == nil:
		return r, errors.New(`expected a JSON object whose "q" is a string or an array of strings, and whose "glossary", if any, maps strings to strings`)
	}
	return r, nil
}

func (s *Server) translate(ctx *fasthttp.RequestCtx) {
	r, err := parseRequest(ctx.PostBody())
	if err != nil {
		replyError(ctx, fasthttp.StatusBadRequest, err.Error())
		return
	}
	if !accepts(s.model.Source, r.Source) || !accepts(s.model.Target, r.Target) {
		replyError(ctx, fasthttp.StatusBadRequest, fmt.Sprintf("this server translates from %s to %s", s.model.Source, s.model.Target))
		return
	}
	options, err := s.options(&r)
	if err != nil {
		replyError(ctx, fasthttp.StatusBadRequest, err.Error())
		return
	}
	switch err := s.core.translate(r.Q.texts, options); {
	case err != nil:
		fail(ctx, err)
	case r.Q.isArray:
		reply(ctx, fasthttp.StatusOK, "translatedText", r.Q.texts)
	default:
		reply(ctx, fasthttp.StatusOK, "translatedText", r.Q.texts[0])
	}
}

// options adds what r asks for to the server's own.
func (s *Server) options(r *request) (decoder.Options, error) {
	o := s.core.options
	if r.Format != "" && (o.Format.Set(r.Format) != nil || o.Format == decoder.Moses) {
		return o, errors.New(`"format" must be text or html`)
	}
	if len(r.Glossary) == 0 {
		return o, nil
	}
	var terms []decoder.Term
	for _, source := range slices.Sorted(maps.Keys(r.Glossary)) {
		terms = append(terms, decoder.Term{Source: source, Target: r.Glossary[source]})
	}
	glossary, err := s.model.NewGlossary(terms)
	if err == nil {
		o.Glossary = glossary.Over(o.Glossary)
	}
	return o, err
}

func accepts(language, asked string) bool {
	return asked == "" || asked == "auto" || strings.EqualFold(asked, language)
}
