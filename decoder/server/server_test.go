package server

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/targum-mt/targum/decoder"
	"github.com/targum-mt/targum/training"
	"github.com/targum-mt/targum/training/corpus"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var trained = sync.OnceValue(func() decoder.Parts {
	return must(training.Train(training.Options{
		Languages: corpus.Languages{Source: "en", Target: "es"}, Corpora: []string{"../../cmd/targum/sample/everyday"},
	}))
})

type running struct {
	address string
	stop    func() error
}

func start(t *testing.T, model *decoder.Model, o Options) running {
	s, listener := must(New(model, o)), must(net.Listen("tcp", "127.0.0.1:0"))
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan error)
	go func() { done <- s.Serve(ctx, listener) }()
	stop := sync.OnceValue(func() error {
		cancel()
		defer s.Close()
		return <-done
	})
	t.Cleanup(func() {
		if err := stop(); err != nil {
			t.Error(err)
		}
	})
	return running{listener.Addr().String(), stop}
}

// ask returns the status and body of a reply.
func (r running) ask(method, path, body string) string {
	reply, err := http.DefaultClient.Do(must(http.NewRequest(method, "http://"+r.address+path, strings.NewReader(body))))
	must(0, err)
	defer func() { _ = reply.Body.Close() }()
	return fmt.Sprint(reply.StatusCode, " ", strings.TrimSpace(string(must(io.ReadAll(reply.Body)))))
}

func TestReplies(t *testing.T) {
	s := start(t, decoder.New(trained()), Options{MaxBody: 200, CacheSize: 1 << 20})
	for _, c := range [][4]string{
		{"GET", "/health", "", `200 {"status":"ok"}`},
		{"POST", "/translate", `{"q": "My house.", "source": "EN", "target": "es", "other": 1}`, `200 {"translatedText":"Mi casa."}`},
		{"POST", "/translate", `{"q": ["My house.", "", "My dog.\r\n\nMy car."]}`, `200 {"translatedText":["Mi casa.","","Mi perro.\r\n\nMi coche."]}`},
		{"POST", "/translate", `{"q": "My <b>car</b>.", "format": "html", "glossary": {"car": "auto"}}`, `200 {"translatedText":"Mi \u003cb\u003eauto\u003c/b\u003e."}`},
		{"POST", "/translate", `{"q": "My <b>car</b>.", "format": "html"}`, `200 {"translatedText":"Mi \u003cb\u003ecoche\u003c/b\u003e."}`},
		{"POST", "/translate", `{"q": "a", "format": "pdf"}`, `400 {"error":"\"format\" must be text or html"}`},
		{"POST", "/translate", `{"q": "a", "glossary": {" ": "b"}}`, `400 {"error":"the glossary term`},
		{"POST", "/translate", `{"q": []}`, `200 {"translatedText":[]}`},
		{"POST", "/translate", `{"q": "a", "target": "de"}`, `400 {"error":"this server translates from en to es"}`},
		{"POST", "/translate", `{"q": null}`, `400 {"error":"expected a JSON object whose`},
		{"POST", "/translate", `{"q": [1]}`, `400 {"error":"expected a JSON object whose`},
		{"POST", "/translate", `{"q": `, `400 {"error":"the body is not valid JSON`},
		{"POST", "/translate", "{\"q\": \"caf\xe9\"}", `400 {"error":"the body is not valid UTF-8"}`},
		{"POST", "/translate", strings.Repeat(" ", 201), `413 {"error":"the body is over the limit of 200 bytes"}`},
		{"GET", "/translate", "", `405 {"error":"use POST"}`},
		{"GET", "/other", "", "404"},
	} {
		if got := s.ask(c[0], c[1], c[2]); !strings.HasPrefix(got, c[3]) {
			t.Errorf("%s %s %s\n got %s\nwant %s", c[0], c[1], c[2], got, c[3])
		}
	}
}

func TestCacheChangesNothing(t *testing.T) {
	model := decoder.New(trained())
	lines := strings.Split(string(must(os.ReadFile("../../cmd/targum/sample/everyday.en"))), "\n")[:300]
	body := string(must(json.Marshal(map[string][]string{"q": lines})))
	want, cached := start(t, model, Options{}).ask("POST", "/translate", body), start(t, model, Options{CacheSize: 1 << 20})
	var clients sync.WaitGroup
	for range 4 {
		clients.Go(func() {
			for range 3 {
				if got := cached.ask("POST", "/translate", body); got != want || !strings.HasPrefix(got, "200") {
					t.Errorf("the reply changed: %.100s", got)
				}
			}
		})
	}
	clients.Wait()
}

func TestShutdownAnswersTheRequestUnderWay(t *testing.T) {
	s := start(t, decoder.New(trained()), Options{})
	const body = `{"q": "My house."}`
	conn := must(net.Dial("tcp", s.address))
	defer func() { _ = conn.Close() }()
	must(fmt.Fprintf(conn, "POST /translate HTTP/1.1\r\nHost: x\r\nExpect: 100-continue\r\nContent-Length: %d\r\n\r\n", len(body)))
	must(conn.Read(make([]byte, 100))) // the server has taken the request up
	go func() { _ = s.stop() }()
	for probe, err := net.Dial("tcp", s.address); err == nil; probe, err = net.Dial("tcp", s.address) {
		_ = probe.Close()
	}
	must(io.WriteString(conn, body))
	if reply := string(must(io.ReadAll(conn))); !strings.Contains(reply, "Mi casa.") {
		t.Errorf("the reply was %q", reply)
	}
}

func TestCutModelFailsRequestsButNotTheServer(t *testing.T) {
	path, parts := filepath.Join(t.TempDir(), "model"), trained()
	model := must(decoder.Open(must(path, parts.Save(path))))
	t.Cleanup(func() { _ = model.Close() })
	s := start(t, model, Options{})
	must(0, os.Truncate(path, 0))
	for _, got := range []string{s.ask("POST", "/translate", `{"q": ["My house.", "My dog."]}`), s.ask("GET", "/health", "")} {
		if !strings.HasPrefix(got, "500") || strings.Contains(got, path) {
			t.Error(got)
		}
	}
}

func FuzzParseRequest(f *testing.F) {
	f.Add([]byte(`{"q": ["a", "b"], "source": "en"}`))
	f.Add([]byte(`{"q": "a", "q": null}`))
	f.Add([]byte(`{"q": [], "q": null}`))
	f.Fuzz(func(t *testing.T, body []byte) {
		if r, err := parseRequest(body); err == nil && !r.Q.isArray && len(r.Q.texts) != 1 {
			t.Errorf("one string became %q", r.Q.texts)
		}
	})
}
