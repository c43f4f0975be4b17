package server

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/valyala/fasthttp"

	"github.com/targum-mt/targum/decoder"
)

// mostTags bounds each list of tags, since every text of a request is read by them.
const mostTags = 100

func deeplJob(f *fields) job {
	j := job{texts: f.texts("text").values, source: cmp.Or(f.text("source_lang"), auto), target: f.text("target_lang")}
	o := &j.options
	switch f.choice("tag_handling", "xml", "html") {
	case "xml":
		o.Format, o.NoOutline = decoder.XML, !f.flag("outline_detection", true)
	case "html":
		o.Format, o.LineBreaks = decoder.HTML, decoder.SoftBreaks
	}
	o.IgnoreTags = deeplTags(f, "ignore_tags")
	o.SplittingTags = deeplTags(f, "splitting_tags")
	o.NonSplittingTags = deeplTags(f, "non_splitting_tags")
	switch f.choice("split_sentences", "0", "1", "nonewlines") {
	case "0":
		o.Unsplit = true
	case "1":
		o.LineBreaks = decoder.HardBreaks
	case "nonewlines":
		o.LineBreaks = decoder.SoftBreaks
	}
	if len(j.texts) == 0 || j.target == "" {
		f.fail("text and target_lang are required")
	}
	refuseDeepLExtras(f)
	return j
}

// refuseDeepLExtras fails on what the server cannot do. The values that pass only state a preference.
func refuseDeepLExtras(f *fields) {
	f.choice("formality", "default", "prefer_more", "prefer_less")
	f.choice("model_type", "latency_optimized", "prefer_quality_optimized")
	f.choice("tag_handling_version", "v1", "v2")
	f.lack("context", "custom_instructions", "glossary_id", "glossary_ids", "style_id", "translation_memory_id")
}

func deeplTags(f *fields, name string) (tags []string) {
	for _, list := range f.texts(name).values {
		for tag := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ',' || unicode.IsSpace(r) }) {
			if len(tags) == mostTags {
				f.fail("%q may name at most %d tags", name, mostTags)
				return nil
			}
			tags = append(tags, tag)
		}
	}
	return tags
}

// checkDeepL returns the first fault in the fields that have been read, or in the key.
func (s *Server) checkDeepL(ctx *fasthttp.RequestCtx, f *fields) error {
	key := f.text("auth_key")
	if f.err != nil {
		return f.err
	}
	return s.authorize(ctx, key, fasthttp.StatusForbidden)
}

type deeplTranslation struct {
	Source string `json:"detected_source_language"`
	Text   string `json:"text"`
	Billed *int   `json:"billed_characters,omitempty"`
}

func (s *Server) deeplTranslate(ctx *fasthttp.RequestCtx) error {
	f := readFields(ctx)
	j, showBilled := deeplJob(f), f.flag("show_billed_characters", false)
	if err := s.checkDeepL(ctx, f); err != nil {
		return err
	}
	answers, err := s.run(ctx, &j)
	if err != nil {
		return err
	}
	translations := make([]deeplTranslation, len(answers))
	for i, a := range answers {
		translations[i] = deeplTranslation{Source: strings.ToUpper(a.language.Language), Text: a.list[0].Text}
		if showBilled {
			translations[i].Billed = new(utf8.RuneCountInString(j.texts[i]))
		}
	}
	return reply(ctx, map[string][]deeplTranslation{"translations": translations})
}

// deeplVariants are listed in place of the targets that DeepL's clients refuse to ask for.
var deeplVariants = map[string][]string{"en": {"en-GB", "en-US"}, "pt": {"pt-BR", "pt-PT"}}

// A deeplLanguage is an entry of DeepL's third version.
type deeplLanguage struct {
	Code     string   `json:"lang"`
	Name     string   `json:"name"`
	Source   bool     `json:"usable_as_source"`
	Target   bool     `json:"usable_as_target"`
	Status   string   `json:"status"`
	Features struct{} `json:"features"`
}

func (s *Server) languagesForDeepL() (list []deeplLanguage) {
	find := func(code string) *deeplLanguage {
		i := slices.IndexFunc(list, func(l deeplLanguage) bool { return strings.EqualFold(l.Code, code) })
		if i < 0 {
			i, list = len(list), append(list, deeplLanguage{Code: code, Name: languageName(code), Status: "stable"})
		}
		return &list[i]
	}
	for _, l := range s.slots {
		find(l.source).Source = true
		targets, ok := deeplVariants[strings.ToLower(l.target)]
		if !ok {
			targets = []string{l.target}
		}
		for _, code := range targets {
			find(code).Target = true
		}
	}
	return list
}

func (s *Server) deeplLanguages(ctx *fasthttp.RequestCtx) error {
	type language struct {
		Code      string `json:"language"`
		Name      string `json:"name"`
		Formality *bool  `json:"supports_formality,omitempty"`
	}
	f := readFields(ctx)
	targets := f.choice("type", "source", "target") == "target"
	if f.err != nil {
		return f.err
	}
	list := []language{}
	for _, l := range s.languagesForDeepL() {
		if targets && l.Target {
			list = append(list, language{strings.ToUpper(l.Code), l.Name, new(false)})
		} else if !targets && l.Source {
			list = append(list, language{strings.ToUpper(l.Code), l.Name, nil})
		}
	}
	return reply(ctx, list)
}

func (s *Server) deeplResources(ctx *fasthttp.RequestCtx) error {
	if !slices.Contains([]string{"", "translate_text", "translate_document"}, queryFields(ctx).text("resource")) {
		return reply(ctx, []deeplLanguage{})
	}
	return reply(ctx, s.languagesForDeepL())
}

// deeplUsage is how clients check their key. Nothing is billed, and there is no quota.
func (s *Server) deeplUsage(ctx *fasthttp.RequestCtx) error {
	const unlimited = 1_000_000_000_000 // as DeepL writes it
	if err := s.checkDeepL(ctx, readFields(ctx)); err != nil {
		return err
	}
	return reply(ctx, map[string]int64{"character_count": 0, "character_limit": unlimited})
}

// deeplNone answers with an empty list. Clients that find no glossary pairs translate without making a glossary.
func deeplNone(name string) func(*fasthttp.RequestCtx) error {
	return func(ctx *fasthttp.RequestCtx) error { return reply(ctx, map[string][]struct{}{name: {}}) }
}

func deeplFail(ctx *fasthttp.RequestCtx, r refusal) {
	_ = reply(ctx, map[string]string{"message": r.message}) // strings always encode
}
