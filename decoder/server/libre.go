package server

import (
	"cmp"
	"encoding/json"
	"strings"
	"time"

	"github.com/valyala/fasthttp"

	"github.com/targum-mt/targum/decoder"
)

// A libreRequest is LibreTranslate's, with our additions. Unknown fields are ignored.
type libreRequest struct {
	job
	q            shaped[string]
	alternatives int
	details      bool
}

// A shaped is one value or an array of them. A reply's fields have the shape of its request's q.
type shaped[T any] struct {
	values  []T
	isArray bool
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

func (s *Server) readLibre(ctx *fasthttp.RequestCtx) (libreRequest, error) {
	f := readFields(ctx)
	r := libreRequest{q: f.texts("q"), alternatives: f.number("alternatives"), details: f.flag("details", false)}
	if r.q.values == nil {
		f.fail(`"q" is missing: give a string or an array of strings`)
	}
	r.job = job{texts: r.q.values, source: f.text("source"), target: f.text("target"), glossary: f.terms("glossary")}
	r.options = decoder.Options{
		PopLimit: f.number("effort"), NBest: r.alternatives, NoRescoring: !f.flag("neural", true),
		Features: r.details, Alignment: r.details,
	}
	if r.alternatives > 0 {
		r.options.NBest++
	}
	if f.choice("format", "text", "html") == "html" {
		r.options.Format = decoder.HTML
	}
	key := cmp.Or(f.text("api_key"), f.text("apiKey")) // npm's libretranslate sends the latter
	if f.err != nil {
		return r, f.err
	}
	return r, s.authorize(ctx, key, fasthttp.StatusBadRequest)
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
	answers, err := s.run(ctx, &r.job)
	if err != nil {
		return err
	}
	out := libreReply{TranslatedText: like(r.q, answers, func(_ int, a answer) string { return a.list[0].Text })}
	if r.detects() {
		out.DetectedLanguage = like(r.q, answers, func(_ int, a answer) detection { return a.language })
	}
	if r.alternatives > 0 {
		out.Alternatives = like(r.q, answers, func(_ int, a answer) []string {
			others := []string{}
			for _, t := range a.list[1:] {
				others = append(others, t.Text)
			}
			return others
		})
	}
	if r.details {
		out.Details = like(r.q, answers, func(i int, a answer) decoder.Report {
			return a.model.NewReport(r.texts[i], a.list, r.alternatives > 0)
		})
		out.Milliseconds = float64(time.Since(ctx.Time())) / float64(time.Millisecond)
	}
	err = reply(ctx, out)
	if err == nil && !r.searched && !r.details { // it has been asked before
		s.keepReply(ctx, key)
	}
	return err
}

func (s *Server) libreDetect(ctx *fasthttp.RequestCtx) error {
	r, err := s.readLibre(ctx)
	if err != nil {
		return err
	}
	rated, err := newDetector(s.slots, s.slots).detect(strings.Join(r.texts, " "), r.options)
	if err != nil {
		return err
	}
	return reply(ctx, rated)
}

func (s *Server) libreLanguages(ctx *fasthttp.RequestCtx) error { return reply(ctx, s.languages()) }

func libreFail(ctx *fasthttp.RequestCtx, r refusal) {
	_ = reply(ctx, map[string]string{"error": r.message}) // strings always encode
}
