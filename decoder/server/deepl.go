package server

import (
	"strings"
	"unicode/utf8"

	"github.com/valyala/fasthttp"

	"github.com/targum-mt/targum/decoder"
)

// A deeplRequest is the part of DeepL's /v2/translate that we have. Other fields are ignored.
type deeplRequest struct {
	Text           shaped[string]
	Source         string         `json:"source_lang"`
	Target         string         `json:"target_lang"`
	SplitSentences string         `json:"split_sentences"`
	TagHandling    string         `json:"tag_handling"`
	IgnoreTags     shaped[string] `json:"ignore_tags"`
	ShowBilled     bool           `json:"show_billed_characters"`
	GlossaryID     string         `json:"glossary_id"`
	Key            string         `json:"auth_key"`
}

var unwrap = strings.NewReplacer("\r\n", " ", "\n", " ")

func parseDeepL(ctx *fasthttp.RequestCtx) (r deeplRequest, j job, err error) {
	if isJSON, err := decodeJSON(ctx, &r); err != nil {
		return r, j, err
	} else if f := (form{ctx}); !isJSON {
		billed := f.one("show_billed_characters")
		r = deeplRequest{
			shaped[string]{values: f.all("text")}, f.one("source_lang"), f.one("target_lang"), f.one("split_sentences"), f.one("tag_handling"),
			shaped[string]{values: f.all("ignore_tags")}, billed == "1" || billed == "true", f.one("glossary_id"), f.one("auth_key"),
		}
	}
	j = job{texts: r.Text.values, source: r.Source, target: r.Target}
	for _, tags := range r.IgnoreTags.values {
		j.options.IgnoreTags = append(j.options.IgnoreTags, strings.Fields(strings.ReplaceAll(tags, ",", " "))...)
	}
	switch r.TagHandling {
	case "":
	case "xml", "html":
		j.options.Format = decoder.HTML
	default:
		return r, j, badRequest("tag_handling must be xml or html")
	}
	switch r.SplitSentences {
	case "", "1":
	case "0":
		j.options.Unsplit = true
	case "nonewlines":
		if j.options.Format == decoder.Text { // markup has its own rule for line breaks
			j.texts = nil
			for _, text := range r.Text.values {
				j.texts = append(j.texts, unwrap.Replace(text))
			}
		}
	default:
		return r, j, badRequest("split_sentences must be 0, 1 or nonewlines")
	}
	if len(j.texts) == 0 || j.target == "" {
		return r, j, badRequest("text and target_lang are required")
	}
	if r.GlossaryID != "" {
		return r, j, badRequest("this server keeps no glossaries by id; start it with --glossary")
	}
	return r, j, nil
}

type deeplTranslation struct {
	Source string `json:"detected_source_language"`
	Text   string `json:"text"`
	Billed *int   `json:"billed_characters,omitempty"`
}

func (s *Server) deeplTranslate(ctx *fasthttp.RequestCtx) error {
	r, j, err := parseDeepL(ctx)
	if err == nil {
		err = s.authorize(ctx, r.Key, fasthttp.StatusForbidden)
	}
	if err != nil {
		return err
	}
	answers, err := s.run(ctx, &j)
	if err != nil {
		return err
	}
	translations := make([]deeplTranslation, len(answers))
	for i, a := range answers {
		if translations[i] = (deeplTranslation{Source: strings.ToUpper(a.language.Language), Text: a.list[0].Text}); r.ShowBilled {
			translations[i].Billed = new(utf8.RuneCountInString(r.Text.values[i]))
		}
	}
	return reply(ctx, map[string][]deeplTranslation{"translations": translations})
}

func (s *Server) deeplLanguages(ctx *fasthttp.RequestCtx) error {
	kind, list := form{ctx}.one("type"), []map[string]string{}
	if kind != "" && kind != "source" && kind != "target" {
		return badRequest("type must be source or target")
	}
	for _, t := range s.tongues() {
		if kind == "target" && t.isTarget || kind != "target" && len(t.Targets) > 0 {
			list = append(list, map[string]string{"language": strings.ToUpper(t.Code), "name": t.Name})
		}
	}
	return reply(ctx, list)
}

func (s *Server) deeplResources(ctx *fasthttp.RequestCtx) error {
	type language struct {
		Code     string   `json:"lang"`
		Name     string   `json:"name"`
		Source   bool     `json:"usable_as_source"`
		Target   bool     `json:"usable_as_target"`
		Status   string   `json:"status"`
		Features struct{} `json:"features"`
	}
	list := []language{}
	if resource := (form{ctx}).one("resource"); resource == "" || resource == "translate_text" {
		for _, t := range s.tongues() {
			list = append(list, language{Code: t.Code, Name: t.Name, Source: len(t.Targets) > 0, Target: t.isTarget, Status: "stable"})
		}
	}
	return reply(ctx, list)
}

func deeplFail(ctx *fasthttp.RequestCtx, r refusal) {
	_ = reply(ctx, map[string]string{"message": r.message}) // strings always encode
}
