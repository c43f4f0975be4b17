package server

import (
	"cmp"
	"crypto/tls"

	"github.com/valyala/fasthttp"

	"github.com/targum-mt/targum/decoder"
)

const downloadPath = "/download_file/"

func (s *Server) libreTranslateFile(ctx *fasthttp.RequestCtx) error {
	f := readFields(ctx)
	j := readUpload(ctx, f, "")
	j.source, j.target, j.byLink = f.text("source"), f.text("target"), true
	key := cmp.Or(f.text("api_key"), f.text("apiKey"))
	if err := cmp.Or(f.err, s.authorize(ctx, key, fasthttp.StatusBadRequest)); err != nil {
		return err
	}
	r, err := s.runFile(ctx, &j)
	if err != nil {
		return err
	}
	url := schemeOf(ctx) + "://" + string(ctx.Host()) + downloadPath + r.id
	return reply(ctx, map[string]string{"translatedFileUrl": url})
}

// schemeOf is the one that the client used, which may have been to a proxy.
func schemeOf(ctx *fasthttp.RequestCtx) string {
	secure := string(ctx.Request.Header.Peek("X-Forwarded-Proto")) == "https"
	if conn, ok := ctx.Conn().(*connection); ok && !secure {
		_, secure = conn.Conn.(*tls.Conn)
	}
	if secure {
		return "https"
	}
	return "http"
}

// libreDownload needs no key, since clients follow the link as it is. Only the uploader knows it.
func (s *Server) libreDownload(ctx *fasthttp.RequestCtx) error {
	_, id := splitID(string(ctx.Path()))
	r := s.results.find(id)
	if r == nil || !r.byLink {
		return errNoResult
	}
	s.results.send(ctx, r)
	return nil
}

type libreLanguage struct {
	Code string `json:"code"`
	Name string `json:"name"`
}

type libreSettings struct {
	CharLimit        int                      `json:"charLimit"`
	FrontendTimeout  int                      `json:"frontendTimeout"` // milliseconds to wait for more typing
	APIKeys          bool                     `json:"apiKeys"`
	KeyRequired      bool                     `json:"keyRequired"`
	Suggestions      bool                     `json:"suggestions"`
	FilesTranslation bool                     `json:"filesTranslation"`
	FileExtensions   []string                 `json:"supportedFilesFormat"`
	Language         map[string]libreLanguage `json:"language"`
}

func (s *Server) libreSettings(ctx *fasthttp.RequestCtx) error {
	const noLimit = -1 // the server's is in bytes
	settings := libreSettings{
		CharLimit: noLimit, FrontendTimeout: 500, APIKeys: s.APIKey != "", KeyRequired: s.APIKey != "",
		FilesTranslation: true, FileExtensions: decoder.FileExtensions(), Language: map[string]libreLanguage{},
	}
	if len(s.slots) > 0 {
		first := s.slots[0]
		settings.Language["source"] = libreLanguage{first.source, languageName(first.source)}
		settings.Language["target"] = libreLanguage{first.target, languageName(first.target)}
	}
	return reply(ctx, settings)
}
