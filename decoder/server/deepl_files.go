package server

import (
	"cmp"
	"crypto/subtle"
	"strings"

	"github.com/valyala/fasthttp"

	"github.com/targum-mt/targum/internal/format/lines"
)

const documentPath = "/v2/document/"

// deeplUpload translates before it answers, so the first request for the status finds the document done.
func (s *Server) deeplUpload(ctx *fasthttp.RequestCtx) error {
	f := readFields(ctx)
	j := readUpload(ctx, f, f.text("filename"))
	j.source, j.target = cmp.Or(f.text("source_lang"), auto), f.text("target_lang")
	if j.target == "" {
		f.fail("target_lang is required")
	}
	output := "." + strings.TrimPrefix(f.text("output_format"), ".")
	if output != "." && !strings.EqualFold(output, lines.Extension(j.name)) {
		f.fail(`this server converts no file to another format; leave "output_format" out`)
	}
	refuseDeepLExtras(f)
	if err := s.checkDeepL(ctx, f); err != nil {
		return err
	}
	r, err := s.runFile(ctx, &j)
	if err != nil {
		return err
	}
	return reply(ctx, map[string]string{"document_id": r.id, "document_key": r.key})
}

// deeplDocument finds the result that a request names, if it has the result's key.
func (s *Server) deeplDocument(ctx *fasthttp.RequestCtx) (*result, error) {
	f := readFields(ctx)
	key := f.text("document_key")
	if key == "" {
		f.fail("document_key is required")
	}
	if err := s.checkDeepL(ctx, f); err != nil {
		return nil, err
	}
	_, id := splitID(string(ctx.Path()))
	r := s.results.find(id)
	if r == nil || subtle.ConstantTimeCompare([]byte(key), []byte(r.key)) != 1 {
		return nil, errNoResult
	}
	return r, nil
}

func (s *Server) deeplStatus(ctx *fasthttp.RequestCtx) error {
	r, err := s.deeplDocument(ctx)
	if err != nil {
		return err
	}
	return reply(ctx, struct {
		ID     string `json:"document_id"`
		Status string `json:"status"`
		Billed int    `json:"billed_characters"`
	}{r.id, "done", r.characters})
}

// deeplResult gives a document once, as DeepL does.
func (s *Server) deeplResult(ctx *fasthttp.RequestCtx) error {
	r, err := s.deeplDocument(ctx)
	if err != nil {
		return err
	}
	s.results.send(ctx, r)
	s.results.drop(r)
	return nil
}
