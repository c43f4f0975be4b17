package server

import (
	"cmp"
	"encoding/json"
	"strconv"
	"strings"
	"time"

	"github.com/valyala/fasthttp"

	"github.com/targum-mt/targum/decoder"
)

// A libreRequest is LibreTranslate's, and then our additions. Unknown fields are ignored.
type libreRequest struct {
	Q                      shaped[string]
	Source, Target, Format string
	Alternatives           int
	APIKey                 string `json:"api_key"`
	MisnamedKey            string `json:"apiKey"` // as npm's libretranslate sends it

	Glossary map[string]string
	Effort   int
	Details  bool
	Neural   *bool `json:"neural"`
}

// A shaped is one value or an array of them. A reply's fields have the shape of its request's q.
type shaped[T any] struct {
	values  []T
	isArray bool
}

func (s *shaped[T]) UnmarshalJSON(data []byte) error {
	if string(data) == "null" {
		return nil
	}
	if *s = (shaped[T]{isArray: data[0] == '['}); s.isArray {
		return json.Unmarshal(data, &s.values)
	}
	s.values = make([]T, 1)
	return json.Unmarshal(data, &s.values[0])
}

func (s shaped[T]) MarshalJSON() ([]byte, error) {
	if s.isArray {
		return json.Marshal(s.values)
	}
	return json.Marshal(s.values[0])
}

// like gives what of takes from each answer the shape of q.
func like[T any](q shaped[string], answers []answer, of func(i int, a answer) T) shaped[T] {
	s := shaped[T]{make([]T, len(answers)), q.isArray}
	for i, a := range answers {
		s.values[i] = of(i, a)
	}
	return s
}

func parseLibre(ctx *fasthttp.RequestCtx) (r libreRequest, err error) {
	isJSON, err := decodeJSON(ctx, &r)
	if f := (form{ctx}); !isJSON {
		r = libreRequest{Source: f.one("source"), Target: f.one("target"), Format: f.one("format"), APIKey: f.one("api_key"), Details: f.one("details") == "true"}
		r.Neural = new(f.one("neural") != "false")
		r.Q.values = f.all("q")
		r.Q.isArray = len(r.Q.values) > 1
		for name, number := range map[string]*int{"alternatives": &r.Alternatives, "effort": &r.Effort} {
			if *number, err = strconv.Atoi(cmp.Or(f.one(name), "0")); err != nil {
				return r, badRequest(strconv.Quote(name) + " must be a whole number")
			}
		}
	}
	if err == nil && r.Q.values == nil {
		err = badRequest(`"q" is missing: give a string or an array of strings`)
	}
	return r, err
}

func (s *Server) readLibre(ctx *fasthttp.RequestCtx) (libreRequest, error) {
	r, err := parseLibre(ctx)
	if err != nil {
		return r, err
	}
	return r, s.authorize(ctx, cmp.Or(r.APIKey, r.MisnamedKey), fasthttp.StatusBadRequest)
}

type libreReply struct {
	TranslatedText   shaped[string]         `json:"translatedText"`
	DetectedLanguage shaped[detection]      `json:"detectedLanguage,omitzero"`
	Alternatives     shaped[[]string]       `json:"alternatives,omitzero"`
	Details          shaped[decoder.Report] `json:"details,omitzero"`
	Milliseconds     float64                `json:"milliseconds,omitzero"`
}

func (s *Server) libreTranslate(ctx *fasthttp.RequestCtx) error {
	key := s.replyKey(ctx)
	if s.replyAgain(ctx, key) {
		return nil
	}
	r, err := s.readLibre(ctx)
	if err != nil {
		return err
	}
	j := job{texts: r.Q.values, source: r.Source, target: r.Target, glossary: r.Glossary}
	j.options = decoder.Options{PopLimit: r.Effort, NBest: r.Alternatives, Features: r.Details, Alignment: r.Details, NoRescoring: r.Neural != nil && !*r.Neural}
	if r.Alternatives > 0 {
		j.options.NBest++
	}
	if r.Format != "" && (j.options.Format.Set(r.Format) != nil || j.options.Format == decoder.Moses) {
		return badRequest(`"format" must be text or html`)
	}
	answers, err := s.run(ctx, &j)
	if err != nil {
		return err
	}
	out := libreReply{TranslatedText: like(r.Q, answers, func(_ int, a answer) string { return a.list[0].Text })}
	if strings.EqualFold(r.Source, auto) {
		out.DetectedLanguage = like(r.Q, answers, func(_ int, a answer) detection { return a.language })
	}
	if r.Alternatives > 0 {
		out.Alternatives = like(r.Q, answers, func(_ int, a answer) []string {
			others := []string{}
			for _, t := range a.list[1:] {
				others = append(others, t.Text)
			}
			return others
		})
	}
	if r.Details {
		out.Details = like(r.Q, answers, func(i int, a answer) decoder.Report { return a.model.NewReport(j.texts[i], a.list, r.Alternatives > 0) })
		out.Milliseconds = float64(time.Since(ctx.Time())) / float64(time.Millisecond)
	}
	if err = reply(ctx, out); err == nil && !j.searched && !r.Details { // it has been asked before
		s.keepReply(ctx, key)
	}
	return err
}

func (s *Server) libreDetect(ctx *fasthttp.RequestCtx) error {
	r, err := s.readLibre(ctx)
	if err != nil {
		return err
	}
	rated, err := detect(strings.Join(r.Q.values, " "), s.slots)
	if err != nil {
		return err
	}
	return reply(ctx, rated)
}

func (s *Server) libreLanguages(ctx *fasthttp.RequestCtx) error { return reply(ctx, s.tongues()) }

func libreFail(ctx *fasthttp.RequestCtx, r refusal) {
	_ = reply(ctx, map[string]string{"error": r.message}) // strings always encode
}
