package server

import (
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/valyala/fasthttp"

	"github.com/targum-mt/targum/internal/model"
)

var house = [4]string{"POST", "/translate", "q=My+house.&target=es", `200 {"translatedText":"Mi casa."}`}

// eventually waits for what happens in the background; go test's own timeout ends a wait in vain.
func eventually(done func() bool) {
	for !done() {
		time.Sleep(5 * time.Millisecond)
	}
}

func TestLimits(t *testing.T) {
	start(
		t,
		func(o *Options) { o.MaxBody, o.MaxBatch, o.MaxAlternatives, o.MaxEffort = 200, 2, 9, 500 },
	).expect(
		[][4]string{
			{"POST", "/translate", strings.Repeat(" ", 201), `413 {"error":"the body is over the limit of 200 bytes"}`},
			{"POST", "/v2/translate", strings.Repeat(" ", 201), `413 {"message":`},
			{"POST", "/translate", `{"q": ["a", "b", "c"]}`, `400 …at most 2 texts`},
			{"POST", "/translate", "q=a&alternatives=10", `400 …from 0 to 9`},
			{"POST", "/translate", "q=a&alternatives=-1", `400 …from 0 to 9`},
			{"POST", "/translate", "q=a&effort=501", `400 …from 1 to 500`},
			{"POST", "/translate", "alternatives=9&q=" + strings.Repeat("a", 21), `413`},
			house,
		},
	)
}

func TestCacheChangesNothing(t *testing.T) {
	lines := strings.Split(string(must(os.ReadFile(sample+".en"))), "\n")[:300]
	uncached, cached := start(t, func(o *Options) { o.CacheSize = 0 }), start(t, nil)
	var clients sync.WaitGroup
	for _, options := range []string{`"effort": 1`, `"effort": 500`, `"format": "html"`, `"glossary": {"the": "X"}`} {
		body := fmt.Sprintf(
			`{"target": "es", %s, "q": %s}`,
			options,
			must(json.Marshal(append(lines[:300:300], "<code>my car</code>"))),
		)
		want := [4]string{"POST", "/translate", body, uncached.ask("POST", "/translate", body)}
		clients.Go(func() { cached.expect([][4]string{want, want, want}) })
	}
	clients.Wait()
}

func TestQueueAndDeadline(t *testing.T) {
	s := start(t, func(o *Options) { o.Workers, o.Queue = 1, 1 })
	s.workers.turns <- struct{}{} // the only worker is busy
	var waiting sync.WaitGroup
	for range 2 {
		waiting.Go(func() { s.expect([][4]string{house}) })
	}
	eventually(func() bool { return s.workers.requests.Load() == 2 })
	s.expect([][4]string{{"POST", "/translate", "q=a&target=es", "429"}, {"GET", "/ready", "", "200"}})
	<-s.workers.turns
	waiting.Wait()

	late := start(t, func(o *Options) { o.Workers, o.Deadline = 1, time.Millisecond })
	late.workers.turns <- struct{}{}
	late.expect([][4]string{{"POST", "/translate", "q=a&target=es", "504"}})
}

func TestALongTextLetsOthersGoFirst(t *testing.T) {
	s := start(t, func(o *Options) { o.Workers, o.Deadline = 1, time.Hour })
	long := make(chan string)
	go func() {
		long <- s.ask("POST", "/translate", "target=es&q="+strings.Repeat("I+want+to+buy+a+new+car.+", 3000))
	}()
	for len(s.workers.turns) == 0 {
		runtime.Gosched()
	}
	s.workers.turns <- struct{}{} // as a short request would
	if s.workers.requests.Load() != 1 || strings.Contains(s.ask("GET", "/metrics", ""), `by="search"} 1`) {
		t.Error("the worker came free only after the whole text")
	}
	<-s.workers.turns
	if got := <-long; strings.Count(got, "coche") != 3000 {
		t.Errorf("%.200s", got)
	}
}

func TestSlowClientIsDropped(t *testing.T) {
	s := start(t, func(o *Options) { o.ClientTimeout = 50 * time.Millisecond })
	conn := must(net.Dial("tcp", s.address))
	defer func() { _ = conn.Close() }()
	must(io.WriteString(conn, "POST /translate HTTP/1.1\r\nHost: x\r\nContent-Length: 99\r\n\r\nq=secret"))
	if reply := string(must(io.ReadAll(conn))); !strings.HasPrefix(reply, "HTTP/1.1 408") || s.log.has("secret") {
		t.Errorf("the reply was %q", reply)
	}
}

func TestAPanicFailsOneRequest(t *testing.T) {
	s := must(New(Defaults()))
	s.Log = start(t, nil).Log
	s.routes["/health"].handler = func(*fasthttp.RequestCtx) error { panic("boom") }
	var ctx fasthttp.RequestCtx
	ctx.Request.SetRequestURI("/health")
	if s.handle(&ctx); ctx.Response.StatusCode() != 500 || strings.Contains(ctx.Response.String(), "boom") {
		t.Error(ctx.Response.String())
	}
	s.Close()
}

func TestShutdownAnswersTheRequestUnderWay(t *testing.T) {
	s := start(t, nil)
	conn := must(net.Dial("tcp", s.address))
	defer func() { _ = conn.Close() }()
	must(
		fmt.Fprintf(
			conn,
			"POST /translate?%s HTTP/1.1\r\nHost: x\r\nExpect: 100-continue\r\nContent-Length: 1\r\n\r\n",
			house[2],
		),
	)
	must(conn.Read(make([]byte, 100))) // the server has taken the request up
	go func() { _ = s.stop() }()
	for probe, err := net.Dial("tcp", s.address); err == nil; probe, err = net.Dial("tcp", s.address) {
		_ = probe.Close()
	}
	must(io.WriteString(conn, " "))
	if reply := string(
		must(io.ReadAll(conn)),
	); !strings.Contains(reply, "Mi casa.") ||
		s.ready(new(fasthttp.RequestCtx)) == nil {
		t.Errorf("the reply was %q", reply)
	}
}

func savedModel(t *testing.T, parts model.Parts) string {
	path := filepath.Join(t.TempDir(), "model")
	return must(path, parts.Save(path))
}

// backwards claims to translate into Spanish, but does the opposite.
func backwards() model.Parts {
	parts := esEn()
	parts.Source, parts.Target = "en", "es"
	return parts
}

func TestReloadingFailsNoRequestAndForgetsTheCache(t *testing.T) {
	path := savedModel(t, enEs())
	s := start(t, nil, path)
	var clients sync.WaitGroup
	for client := range 3 {
		clients.Go(func() {
			for i := range 100 {
				s.expect(
					[][4]string{
						{
							"POST",
							"/translate",
							fmt.Sprintf("q=My+house.+%d%d", client, i),
							`200 {"translatedText":"Mi casa. `,
						},
					},
				)
			}
		})
	}
	for range 20 {
		s.Reload()
	}
	clients.Wait()

	s.expect([][4]string{house})
	must(0, os.Rename(savedModel(t, backwards()), path))
	eventually(func() bool { return strings.Contains(s.ask("POST", "/translate", "q=Mi+casa."), "My house.") })
	if got := s.ask(house[0], house[1], house[2]); got == house[3] {
		t.Error("the old model's cached translation lives on")
	}
}

func TestARepeatedReplyHeedsTheKeyAndTheModel(t *testing.T) {
	const body = `{"q": "My house."}`
	path := savedModel(t, enEs())
	s := start(t, func(o *Options) { o.APIKey = "k" }, path)
	ask := func(key string) string { return s.ask("POST", "/translate", body, "Authorization", "Bearer "+key) }
	eventually(func() bool {
		if got := ask("k"); got != house[3] {
			t.Fatal(got)
		}
		return !strings.Contains(
			s.ask("GET", "/metrics", "", "Authorization", "Bearer k"),
			"targum_repeated_requests_total 0",
		)
	})
	if got := ask("wrong"); !strings.HasPrefix(got, "403") {
		t.Error(got)
	}
	must(0, os.Rename(savedModel(t, backwards()), path))
	if s.Reload(); ask("k") == house[3] {
		t.Error("the old model's reply lives on")
	}
}

func TestABadReplacementLeavesTheOldModel(t *testing.T) {
	path, corrupt := savedModel(t, enEs()), savedModel(t, backwards())
	s := start(t, func(o *Options) { o.CacheSize = 0 }, path)
	data := must(os.ReadFile(corrupt))
	data[len(data)/2]++
	must(0, os.WriteFile(corrupt, data, 0o600))
	for cause, replacement := range map[string]string{
		"fails its checksum": corrupt, "now translates from es to en": savedModel(t, esEn()),
	} {
		must(0, os.Rename(replacement, path))
		eventually(func() bool { return s.log.has(cause) })
		s.expect([][4]string{house, {"GET", "/ready", "", "200"}})
	}
}

func TestAFileChangedInPlaceGivesNoWrongTranslation(t *testing.T) {
	path := savedModel(t, enEs())
	s, whole := start(t, func(o *Options) { o.CacheSize = 0 }, path), must(os.ReadFile(path))
	unavailable := [][4]string{
		{house[0], house[1], house[2], "503"},
		{"POST", "/detect", "q=a", "503"},
		{"GET", "/ready", "", "503"},
		{"GET", "/health", "", "200"},
	}
	must(0, os.Truncate(path, 0))
	s.expect(unavailable)
	must(0, os.WriteFile(path, []byte(strings.Repeat("\x01\x00\x00\x00", len(whole)/4)), 0o600))
	s.expect(unavailable)
	must(0, os.WriteFile(path, whole, 0o600))
	eventually(func() bool { return s.ask(house[0], house[1], house[2]) == house[3] })
}
