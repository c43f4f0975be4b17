package server

import (
	"encoding/json"
	"html"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/targum-mt/targum/internal/model"
)

// deepl returns the translation into Spanish of a text, under some more parameters.
func (r running) deepl(text, parameters string) string {
	got := r.ask("POST", "/v2/translate", "target_lang=ES&text="+url.QueryEscape(text)+"&"+parameters)
	var reply struct{ Translations []deeplTranslation }
	if json.Unmarshal([]byte(strings.TrimPrefix(got, "200 ")), &reply) != nil {
		return got
	}
	return reply.Translations[0].Text
}

func TestDeepLMarkupAndSplitting(t *testing.T) {
	s := start(t, nil)
	const xml = "tag_handling=xml&"
	for _, c := range [][3]string{
		{"<item>My house</item><item>My dog</item>", xml, "<item>Mi casa</item><item>Mi perro</item>"},
		{"<a><![CDATA[My house > my dog]]></a>", xml, "<a><![CDATA[Mi casa > mi perro]]></a>"},
		{"<link>My dog</link><code>My &own; </code>", xml, "<link>Mi perro</link><code>Mi &own; </code>"},
		{"<a>My dog</a><b>My dog</b>", xml + "ignore_tags=b,c", "<a>Mi perro</a><b>My dog</b>"},
		{"my <i>red</i> car", xml, "mi coche <i>rojo</i>"},
		{"<a>red </a><b>car</b>", xml, "<a>rojo </a><b>coche</b>"},
		{"<a>my red </a><b>car</b>", xml + "non_splitting_tags=a,b", "<a>mi</a> <b>coche</b> rojo"},
		{"<a>my red </a><b>car</b>", xml + "outline_detection=0", "<a>mi</a> <b>coche</b> rojo"},
		{"red <b>car</b>", xml + "splitting_tags=b", "rojo <b>coche</b>"},
		{"<a>My\ncar</a>", xml, "<a>Mi\ncoche</a>"},
		{"<a>My\ncar</a>", xml + "split_sentences=nonewlines", "<a>Mi coche</a>"},
		{"My\ncar", "tag_handling=html", "Mi coche"},
		{"<p>My\ncar</p>", "tag_handling=html&split_sentences=1", "<p>Mi\ncoche</p>"},
		{"My\ncar.\nMy dog.", "split_sentences=nonewlines", "Mi coche.\nMi perro."},
	} {
		if got := s.deepl(c[0], c[1]); got != c[2] {
			t.Errorf("%q with %s: got %q, want %q", c[0], c[1], got, c[2])
		}
	}
}

func TestDeepLRefusesWhatItLacks(t *testing.T) {
	request := func(fields string) string { return `{"text": ["My car"], "target_lang": "ES", ` + fields + "}" }
	rows := [][4]string{{"POST", "/v2/translate", request(`"formality": "default", "context": "", "glossary_id": null,
		"custom_instructions": [], "preserve_formatting": true,
		"model_type": "prefer_quality_optimized"`), "200 …Mi coche"}}
	for name, value := range map[string]string{
		"formality": `"more"`, "context": `"a"`, "glossary_id": `"a"`, "glossary_ids": `["a"]`, "style_id": `"a"`,
		"custom_instructions": `["a"]`, "translation_memory_id": `"a"`, "model_type": `"quality_optimized"`,
		"splitting_tags": `"` + strings.Repeat("a,", mostTags+1) + `"`,
	} {
		rows = append(rows, [4]string{"POST", "/v2/translate", request(`"` + name + `": ` + value), "400 …" + name})
	}
	start(t, nil).expect(rows)
}

func TestWhatDeepLClientsAskFirst(t *testing.T) {
	start(t, func(o *Options) { o.APIKey = "k" }).expect([][4]string{
		{"GET", "/v2/usage?auth_key=k", "", `200 {"character_count":0,"character_limit":1000000000000}`},
		{"GET", "/v2/usage?auth_key=other", "", "403"},
		{"GET", "/v2/glossary-language-pairs", "", `200 {"supported_languages":[]}`},
		{"GET", "/v2/glossaries", "", `200 {"glossaries":[]}`},
		{"GET", "/v2/languages", "", `200 [{"language":"EN","name":"English"},{"language":"ES","name":"Spanish"}]`},
		{"POST", "/v2/languages", `{"type": "target"}`, `200 [{"language":"ES",…"EN-GB",…"EN-US"`},
	})
}

func TestTextInTheTargetLanguageStays(t *testing.T) {
	start(t, nil, savedModel(t, esEn())).expect([][4]string{
		{"POST", "/translate", `{"q": ["I want to eat.", "Mi casa.", "Zork", ""], "source": "auto", "target": "en"}`,
			`200 {"translatedText":["I want to eat.","My house.","Zork",""],` +
				`"detectedLanguage":[…"en"},…"es"},…"es"},…"es"}]`},
		{"POST", "/translate", `{"q": "I want to eat.", "source": "auto", "alternatives": 2, "details": true}`,
			`200 {"translatedText":"I want to eat.",…"alternatives":[],"details":{"text":"I want to eat."`},
		{"POST", "/translate",
			`{"q": "<a title='I want to eat at home'>Mi casa</a>", "source": "auto", "format": "html"}`,
			`200 …My house`},
		{"POST", "/v2/translate", "text=I+want%0Ato+eat.&target_lang=EN-GB&split_sentences=nonewlines",
			`200 {"translations":[{"detected_source_language":"EN","text":"I want\nto eat."}]}`},
		{"POST", "/detect", "q=I+want+to+eat.", `200 [{"confidence":…"en"},{"confidence":0,"language":"es"}]`},
	})
}

// renamed saves a model under other languages.
func renamed(t *testing.T, parts model.Parts, source, target string) string {
	parts.Source, parts.Target = source, target
	return savedModel(t, parts)
}

func TestTextInAThirdLanguage(t *testing.T) {
	english := enEs()
	english.TargetWords = english.SourceWords // so that no model that is asked knows Spanish
	start(t, nil, renamed(t, english, "en", "de"), renamed(t, esEn(), "es", "en")).expect([][4]string{
		{"POST", "/translate", "q=Quiero+comer&source=auto&target=de", `400 {"error":"the text seems to be in es;`},
		{
			"POST",
			"/translate",
			"q=Quiero+comer&q=My+car&source=auto&target=de",
			`200 {"translatedText":["Quiero comer",`,
		},
	})
}

func TestLanguageTags(t *testing.T) {
	s := start(t, nil, renamed(t, enEs(), "en", "zh-Hans"), renamed(t, enEs(), "he", "no"),
		renamed(t, enEs(), "zh-Hant", "pt-BR"), renamed(t, esEn(), "es", "pt"))
	for languages, want := range map[string]string{
		"source=en&target=zh": "Mi casa", "source=en-GB&target=zh_CN": "Mi casa", "source=iw&target=nb": "Mi casa",
		"source=zh&target=pt": "Mi casa", "source=auto&target=pt": "Mi casa",
		"target=zh-Hant": "choose", "target=zh-TW": "choose", "source=zh-Hans": "choose", "target=nn": "choose",
	} {
		if got := s.ask("POST", "/translate", "q=My+house&"+languages); !strings.Contains(got, want) {
			t.Errorf("%s gives %s", languages, got)
		}
	}
}

func TestFieldsComeFromTheQueryAndTheBody(t *testing.T) {
	s := start(t, nil)
	for range 3 { // the third time, from the cache of whole replies
		s.expect([][4]string{
			{"POST", "/translate?target=es", `{"q": "My house"}`, `200 {"translatedText":"Mi casa"}`},
			{"POST", "/translate?target=es&format=no", `{"q": "My house"}`, "400"},
		})
		s.cache.Wait()
	}
	s.expect([][4]string{
		{"POST", "/translate?target=es", `{"q": "My house", "target": "en"}`, `400 …is given twice`},
		{"POST", "/translate?target=es", `{"Q": "My house", "target": "ES", "alternatives": "2"}`,
			`200 …:["…","…"]}`},
		{"POST", "/translate?target=es", `{"q": "a", "alternatives": "two"}`, `400 …must be a whole number`},
		{"POST", `/translate?target=es&glossary={"car":"auto"}`, `{"q": "My car"}`, `200 {"translatedText":"Mi auto"}`},
		{"POST", "/v2/translate?target_lang=ES", `{"text": ["My car"]}`, "200 …Mi coche"},
		{"POST", "/v2/translate?target_lang=ES&formality=more", `{"text": ["My car"]}`, "400"},
	})
}

var (
	rpcTags  = regexp.MustCompile(`(?:<[^>]*>\s*)+`)
	rpcEmpty = "<array><data></data></array>"
)

// moses calls translate into Spanish with names and values in turn, and returns the reply's names and values.
func (r running) moses(members ...string) string {
	call := "<methodCall><methodName>translate</methodName><params><param><value><struct>"
	for i := 0; i < len(members); i += 2 {
		call += "<member><name>" + members[i] + "</name><value>" + html.EscapeString(members[i+1]) + "</value></member>"
	}
	got := r.ask("POST", "/RPC2?target=es", call+"</struct></value></param></params></methodCall>")
	got = strings.ReplaceAll(strings.TrimPrefix(got, "200 "), rpcEmpty, "none")
	return strings.TrimSpace(html.UnescapeString(rpcTags.ReplaceAllString(got, " ")))
}

func TestMosesClients(t *testing.T) {
	s := start(t, nil)
	const links = "word-align source-word 0 target-word 0 source-word 2 target-word 1 source-word 1 target-word 2"
	for want, members := range map[string][]string{
		`^text mi coche rojo$`:                 {"text", "my   red   car "},
		`^text mi casa &amp; &#91;mi perro&#9`: {"text", "my house &amp; &#91;my dog&#93;"},
		`^text mi casa & mi perro$`:            {"text", "my house & my dog"},
		`^text mi coche rojo ` + links + `$`:   {"text", "my red car", "word-align", "true"},
		`^text align none$`:                    {"text", "", "align", "1"},
		`hyp mi casa align src-start 0 .* fvals \w+0= -.* scores .*LM0 -[\d.]+ .*totalScore .* hyp `: {
			"text", "my house", "nbest", "2", "align", "true", "add-score-breakdown", "true",
		},
		`cannot honour "topt"`: {"text", "a", "topt", "true"},
	} {
		if got := s.moses(members...); !regexp.MustCompile(want).MatchString(got) {
			t.Errorf("%q gives %s", members, got)
		}
	}
	s.expect([][4]string{
		{"POST", "/RPC2", "<methodCall><methodName>system.listMethods</methodName></methodCall>", "200 …>translate<"},
	})
}

func TestMosesCliticsAreJoined(t *testing.T) {
	f := new(fields)
	f.add("text", "l&apos; ami don &apos;t &apos; a &apos;")
	r := readMoses(f)
	r.joinClitics()
	if r.texts[0] != "l'ami don't ' a '" || !slices.Equal(r.words, []int{0, 2, 6, 9, 12, 14, 16}) {
		t.Errorf("got %q with words at %v", r.texts[0], r.words)
	}
	s := start(t, nil)
	if got, want := s.moses("text", "i don &apos;t know"), s.moses("text", "i don't know"); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
