package server

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"
	"github.com/valyala/fasthttp"

	"github.com/targum-mt/targum/decoder"
	"github.com/targum-mt/targum/internal/model"
	"github.com/targum-mt/targum/internal/model/feature"
	"github.com/targum-mt/targum/internal/model/network"
	"github.com/targum-mt/targum/training"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

const sample = "../../cmd/targum/sample/everyday"

func trainedOnce(source, target string) func() model.Parts {
	return sync.OnceValue(func() model.Parts {
		languages := training.Languages{Source: source, Target: target}
		return partsOf(must(training.Train(training.Options{Languages: languages, Corpora: []string{sample}})))
	})
}

func open(parts model.Parts) *decoder.Model { return must(decoder.Load(must(parts.File()))) }

func partsOf(m *decoder.Model) model.Parts { return *must(model.Load(m.File())) }

var (
	enEs, esEn = trainedOnce("en", "es"), trainedOnce("es", "en")
	openAPI    = must(openapi3.NewLoader().LoadFromFile("web/openapi.json"))
)

type running struct {
	*Server
	t       *testing.T
	address string
	stop    func() error
	log     *syncedLog
}

type syncedLog struct {
	sync.Mutex
	text []byte
}

func (l *syncedLog) Write(p []byte) (int, error) {
	l.Lock()
	defer l.Unlock()
	l.text = append(l.text, p...)
	return len(p), nil
}

func (l *syncedLog) has(text string) bool {
	l.Lock()
	defer l.Unlock()
	return strings.Contains(string(l.text), text)
}

// start serves the model files at paths, or else both directions of the sample.
func start(t *testing.T, change func(*Options), paths ...string) running {
	o, log := Defaults(), new(syncedLog)
	o.Log, o.LogRequests = slog.New(slog.NewJSONHandler(log, &slog.HandlerOptions{Level: slog.LevelDebug})), true
	if change != nil {
		change(&o)
	}
	s, listener := must(New(o)), must(net.Listen("tcp", "127.0.0.1:0"))
	for _, path := range paths {
		must(0, s.Open(path))
	}
	if paths == nil {
		must(0, s.Add(open(enEs())))
		must(0, s.Add(open(esEn())))
	}
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan error)
	go func() { done <- s.Serve(ctx, listener) }()
	stop := sync.OnceValue(func() error {
		cancel()
		defer s.Close()
		return <-done
	})
	t.Cleanup(func() {
		http.DefaultClient.CloseIdleConnections()
		if err := stop(); err != nil {
			t.Error(err)
		}
	})
	return running{s, t, listener.Addr().String(), stop, log}
}

// ask returns the status and body of a reply, which it holds to the OpenAPI file. header is names and values in turn.
func (r running) ask(method, path, body string, header ...string) string {
	request := must(http.NewRequest(method, "http://"+r.address+path, strings.NewReader(body)))
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	for pair := range slices.Chunk(header, 2) {
		request.Header.Set(pair[0], pair[1])
	}
	reply, err := http.DefaultClient.Do(request)
	must(0, err)
	defer func() { _ = reply.Body.Close() }()
	text := string(must(io.ReadAll(reply.Body)))
	if item := openAPI.Paths.Value(request.URL.Path); item != nil && item.GetOperation(method) != nil {
		route := &routers.Route{Spec: openAPI, Operation: item.GetOperation(method)}
		if err := openapi3filter.ValidateResponse(r.t.Context(), &openapi3filter.ResponseValidationInput{
			RequestValidationInput: &openapi3filter.RequestValidationInput{Request: request, Route: route},
			Status:                 reply.StatusCode, Header: reply.Header, Body: io.NopCloser(strings.NewReader(text)),
		}); err != nil {
			r.t.Errorf("%s %s: %v", method, path, err)
		}
	}
	if reply.Header.Get("Access-Control-Allow-Origin") != "" ||
		(reply.StatusCode == 429) && reply.Header.Get("Retry-After") == "" {
		r.t.Errorf("%s %s: headers %v", method, path, reply.Header)
	}
	return fmt.Sprint(reply.StatusCode, " ", strings.TrimSpace(text))
}

// expect checks rows of method, path, body, and a pattern for the reply in which … is anything.
func (r running) expect(rows [][4]string, header ...string) {
	r.t.Helper()
	for _, c := range rows {
		got := r.ask(c[0], c[1], c[2], header...)
		parts := strings.Split(c[3], "…")
		rest, ok := strings.CutPrefix(got, parts[0])
		for i := 1; i < len(parts) && ok; i++ {
			_, rest, ok = strings.Cut(rest, parts[i])
		}
		if !ok {
			r.t.Errorf("%s %s %.200s\n got %.600s\nwant %s", c[0], c[1], c[2], got, c[3])
		}
	}
}

func TestOpenAPIListsEveryRoute(t *testing.T) {
	must(0, openAPI.Validate(t.Context()))
	s, files := start(t, nil), assets()
	for path, r := range s.routes {
		for _, method := range r.methods {
			if item := openAPI.Paths.Value(
				path,
			); files[path] == nil && method != http.MethodHead &&
				(item == nil || item.GetOperation(method) == nil) {
				t.Errorf("%s %s is not described", method, path)
			}
		}
	}
	for path, item := range openAPI.Paths.Map() {
		for method := range item.Operations() {
			if got := s.ask(method, path, ""); strings.Contains(got, "no such path") || strings.HasPrefix(got, "405") {
				t.Errorf("%s %s: %s", method, path, got)
			}
		}
	}
}

func TestLibreTranslate(t *testing.T) {
	s := start(t, nil)
	s.expect([][4]string{
		{
			"POST",
			"/translate",
			`{"q": "My house.", "source": "EN", "target": "es-MX", "api_key": null, "other": 1}`,
			`200 {"translatedText":"Mi casa."}`,
		},
		{"POST", "/translate", `q=Mi+casa.&source=es&target=en`, `200 {"translatedText":"My house."}`},
		{"POST", "/translate?q=My+dog&target=es", "", `200 {"translatedText":"Mi perro"}`},
		{
			"POST",
			"/translate",
			`{"q": ["My house.", "", "My dog.\r\n\nMy car."], "target": "es"}`,
			`200 {"translatedText":["Mi casa.","","Mi perro.\r\n\nMi coche."]}`,
		},
		{
			"POST",
			"/translate",
			`{"q": [], "source": "auto", "target": "es"}`,
			`200 {"translatedText":[],"detectedLanguage":[]}`,
		},
		{
			"POST",
			"/translate",
			`{"q": "Mi casa", "source": "auto", "target": "en"}`,
			`200 {"translatedText":"My house","detectedLanguage":{"confidence":…,"language":"es"}}`,
		},
		{
			"POST",
			"/translate",
			`{"q": ["my house"], "source": "en", "alternatives": 2, "details": true, "effort": 50}`,
			`200 {"translatedText":["mi casa"],"alternatives":[["…","…"]],"details":[{"text":"mi ` +
				`casa",…"words":[{"source":[0,2],"target":[0,2]}…"nbest":[…"milliseconds":`,
		},
		{
			"POST",
			"/translate",
			`{"q": "My <b>car</b>.", "target": "es", "format": "html", "glossary": {"car": "auto"}}`,
			`200 {"translatedText":"Mi \u003cb\u003eauto`,
		},
		{
			"POST",
			"/translate",
			`{"q": "My <b>car</b>.", "target": "es", "format": "html"}`,
			`200 {"translatedText":"Mi \u003cb\u003ecoche`,
		},
		{"POST", "/detect", `q=Quiero+comer+en+casa`, `200 [{"confidence":…"es"},{"confidence":…"en"}]`},
		{"POST", "/detect", `{"q": "I want to eat at home"}`, `200 [{"confidence":…"en"},{"confidence":…"es"}]`},
		{
			"GET",
			"/languages",
			"",
			`200 [{"code":"en","name":"English","targets":["es"]},{"code":"es","name":"Spanish","targets":["en"]}]`,
		},
		{"GET", "/health", "", `200 {"status":"ok"}`},
		{"GET", "/metrics", "", `200 …targum_requests_total{path="/detect",status="200"} 2`},

		{
			"POST",
			"/translate",
			`{"q": "a"}`,
			`400 {"error":"choose a source and a target language; this server translates from en to es, es to en"}`,
		},
		{"POST", "/translate", `{"q": "a", "target": "de"}`, `400 {"error":"choose`},
		{"POST", "/translate", `{"q": "a", "format": "pdf"}`, `400 …must be text or html`},
		{"POST", "/translate", `{"q": "a", "target": "es", "glossary": {" ": "b"}}`, `400 {"error":"the glossary term`},
		{"POST", "/translate", `{"q": null}`, `400 …is missing`},
		{"POST", "/translate", `{"q": [1]}`, `400 …cannot hold a number`},
		{"POST", "/translate", `{"q": `, `400 {"error":"the body is not valid JSON`},
		{"POST", "/translate", "{\"q\": \"caf\xe9\"}", `400 {"error":"the body is not valid UTF-8"}`},
		{"POST", "/translate", "q=caf%e9", `400 {"error":"the text is not valid UTF-8"}`},
		{"GET", "/translate", "", `405 {"error":"use POST"}`},
		{"GET", "/debug/pprof/secret", "", "404"},
	})
	if s.log.has("casa") || s.log.has("secret") || !s.log.has(`"path":"/detect"`) {
		t.Errorf("the log: %s", s.log.text)
	}
}

func TestAutoChoosesAmongTheSources(t *testing.T) {
	other := esEn()
	other.Source, other.Target = "xx", "es"
	start(t, nil, savedModel(t, enEs()), savedModel(t, other)).expect([][4]string{
		{"POST", "/translate", `{"q": ["My house.", "Mi perro."], "source": "auto", "target": "es"}`,
			`200 {"translatedText":["Mi casa.","My dog."],"detectedLanguage":[{…"en"},{…"xx"}]}`},
	})
}

func TestDeepL(t *testing.T) {
	start(t, nil).expect([][4]string{
		{
			"POST",
			"/v2/translate",
			"text=Mi+casa.&text=Mi+perro.&target_lang=EN-US&show_billed_characters=1",
			`200 {"translations":[{"detected_source_language":"ES","text":"My house.",` +
				`"billed_characters":8},{…"My dog."`,
		},
		{
			"POST",
			"/v2/translate",
			`{"text": ["My car <x id=\"1\"></x> <k>my car</k>"], "target_lang": "ES", ` +
				`"tag_handling": "xml", "ignore_tags": ["k"]}`,
			`200 …Mi coche \u003cx id=\"1\"\u003e\u003c/x\u003e \u003ck\u003emy car`,
		},
		{"POST", "/v2/translate", "text=My%0Acar&target_lang=ES&split_sentences=nonewlines", `200 …"text":"Mi coche"`},
		{"POST", "/v2/translate", "text=My%09car&target_lang=ES&split_sentences=0", `200 …"text":"Mi coche"`},
		{"POST", "/v2/translate", "text=a", `400 {"message":"text and target_lang are required"}`},
		{"GET", "/v2/languages?type=target", "", `200 [{"language":"ES",…"EN-GB",…"EN-US"`},
		{
			"GET",
			"/v3/languages?resource=translate_text",
			"",
			`200 [{"lang":"en","name":"English","usable_as_source":true`,
		},
	})
}

const rpcCall = `<methodCall><methodName>translate</methodName><params><param><value><struct>
<member><name>text</name><value>my house &amp;</value></member>
<member><name>target</name><value><string>es</string></value></member>
<member><name>align</name><value><boolean>1</boolean></value></member>
<member><name>nbest</name><value><i4>2</i4></value></member>
</struct></value></param></params></methodCall>`

func TestMosesXMLRPC(t *testing.T) {
	start(t, nil).expect([][4]string{
		{
			"POST",
			"/RPC2",
			rpcCall,
			"200 …<string>mi casa &amp;</string>…<name>src-end</name><value><int>2</int>…" +
				"<name>hyp</name>…<double>-…<name>hyp</name>",
		},
		{"POST", "/RPC2", "<a>", "200 …<fault>…<int>400</int>"},
	})
}

func TestAPIKey(t *testing.T) {
	s := start(t, func(o *Options) { o.APIKey = "open sesame" })
	s.expect([][4]string{
		{
			"POST",
			"/translate",
			"q=a&target=es",
			"400",
		},
		{"POST", "/translate", "q=a&target=es&api_key=no", "403"},
		{"POST", "/detect", "q=a", "400"},
		{
			"POST",
			"/v2/translate",
			"text=a&target_lang=es",
			"403",
		},
		{"POST", "/RPC2", rpcCall, "403"},
		{"GET", "/metrics", "", "403"},
		{
			"POST",
			"/translate",
			"q=a&target=es&api_key=open+sesame",
			"200",
		},
		{"GET", "/ready", "", "200"},
		{"GET", "/", "", "200"},
	})
	s.expect(
		[][4]string{{"POST", "/v2/translate", "text=a&target_lang=es", "200"}},
		"Authorization",
		"DeepL-Auth-Key open sesame",
	)
	s.expect([][4]string{{"POST", "/RPC2", rpcCall, "200 …mi casa"}}, "Authorization", "Basic dTpvcGVuIHNlc2FtZQ==")
	if s.log.has("sesame") {
		t.Error("the key is in the log")
	}
}

// FuzzRequests holds every dialect to answering any body without an internal error.
func FuzzRequests(f *testing.F) {
	paths := []string{"/translate", "/detect", "/v2/translate", "/RPC2"}
	f.Add(
		uint8(0),
		"",
		`{"q": ["a <b>c</b>", "b"], "source": "auto", "target": "es", "format": "html", `+
			`"alternatives": 2, "details": true, "glossary": {"a": "b"}}`,
	)
	f.Add(
		uint8(1),
		"multipart/form-data; boundary=x",
		"--x\r\nContent-Disposition: form-data; name=\"q\"\r\n\r\na\r\n--x--\r\n",
	)
	f.Add(
		uint8(2),
		"application/x-www-form-urlencoded",
		"text=a+%25s.+(B)&target_lang=ES&tag_handling=xml&ignore_tags=a,b&split_sentences=0",
	)
	f.Add(uint8(3), "text/xml", rpcCall)
	o := Defaults()
	o.MaxEffort, o.MaxAlternatives = 50, 3
	s := must(New(o))
	must(0, s.Add(open(enEs())))
	f.Fuzz(func(t *testing.T, path uint8, kind, body string) {
		var ctx fasthttp.RequestCtx
		ctx.Request.Header.SetMethod(fasthttp.MethodPost)
		ctx.Request.Header.SetContentType(kind)
		ctx.Request.SetRequestURI(paths[int(path)%len(paths)])
		ctx.Request.SetBodyString(body)
		if s.handle(&ctx); ctx.Response.StatusCode() >= 500 {
			t.Error(ctx.Response.String())
		}
	})
}

func TestTrees(t *testing.T) {
	stem := t.TempDir() + "/pairs"
	for name, text := range map[string]string{
		".en": "red car\ncar\nred", ".en.tree": "(NP (A red) (N car))\n(N car)\n(A red)",
		".es": "coche rojo\ncoche\nrojo", ".es.tree": "(SN (N coche) (A rojo))\n(N coche)\n(A rojo)",
	} {
		must(0, os.WriteFile(stem+name, []byte(text), 0o600))
	}
	model := must(
		training.Train(
			training.Options{
				Languages: training.Languages{Source: "en", Target: "es"},
				Corpora:   []string{stem},
				Kind:      training.TreeToTree,
			},
		),
	)
	s := start(t, nil, must(stem+".tgm", model.Save(stem+".tgm")))
	for body, want := range map[string]string{
		`{"q": "(NP (A red)\n  (N car))"}`:               `200 {"translatedText":"coche rojo"`,
		`{"q": "(NP (A red) (N car))", "details": true}`: `"tree":"(ROOT (SN (N coche) (A rojo)))"`,
		`{"q": "red car"}`:                               `400 {"error":"line 1 of the tree: expected a tree`,
	} {
		if got := s.ask("POST", "/translate", body, "Content-Type", "application/json"); !strings.Contains(got, want) {
			t.Errorf("%s gives %s", body, got)
		}
	}
}

// withNetwork makes a hybrid that chooses what the network likes least.
func withNetwork(parts model.Parts, n *network.Model) model.Parts {
	features := append(slices.Clone(parts.Features), feature.Network.New(0, 0))
	rescoring := make(feature.Vector, features.Values())
	rescoring[len(rescoring)-1] = -1
	parts.Network, parts.Features = n, features.WithRescoring(rescoring)
	return parts
}

func TestNetworks(t *testing.T) {
	o := training.Options{Languages: training.Languages{Source: "en", Target: "es"}, Corpora: []string{sample}}
	o.Network.Hidden, o.Network.Epochs, o.Kind = network.HiddenUnit, 1, training.Neural
	neural := partsOf(must(training.Train(o)))
	hybrid := withNetwork(enEs(), neural.Network)
	neural.Target = "xx"
	folder := t.TempDir()
	s := start(
		t,
		func(o *Options) { o.PopLimit = 500 },
		must(folder+"/a", neural.Save(folder+"/a")),
		must(folder+"/b", hybrid.Save(folder+"/b")),
	)
	plain := `200 {"translatedText":"` + must(open(enEs()).TranslateWith("Where is my new car today?",
		decoder.Options{PopLimit: 500}))[0].Text + `"}`
	for _, c := range []struct {
		fields, want string
		wanted       bool
	}{
		{`"target": "es", "neural": false`, plain, true},
		{`"target": "es"`, plain, false}, // the network chooses its worst, and the cache keeps the two apart
		{`"target": "es", "details": true`, `"Neural0":[-`, true},
		{`"target": "xx", "details": true`, `"attention":[{`, true},
		{`"target": "xx", "glossary": {"car": "auto"}`, `400 {"error":"a neural model cannot be held to a glossary`,
			true},
		{`"target": "xx", "effort": 9`, `400 {"error":"a neural model has a beam`, true},
	} {
		if got := s.ask(
			"POST",
			"/translate",
			`{"q": "Where is my new car today?", `+c.fields+"}",
			"Content-Type",
			"application/json",
		); strings.Contains(
			got,
			c.want,
		) != c.wanted {
			t.Errorf("%s gives %s", c.fields, got)
		}
	}
}
