package server

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"os"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/targum-mt/targum/decoder"
	"github.com/targum-mt/targum/internal/model"
	"github.com/targum-mt/targum/internal/model/network"
	"github.com/targum-mt/targum/training"
)

var hieroAndHybrid = sync.OnceValues(func() (hiero, hybrid model.Parts) {
	o := training.Options{Languages: training.Languages{Source: "en", Target: "es"}, Corpora: []string{sample}}
	o.Kind = training.Hiero
	hiero = partsOf(must(training.Train(o)))
	o.Kind, o.Network.Hidden, o.Network.Epochs = training.Neural, network.HiddenUnit, 1
	return hiero, withNetwork(enEs(), partsOf(must(training.Train(o))).Network)
})

// everyKind saves a phrase-based model, a hierarchical one and a hybrid, each with a target of its own name.
func everyKind(t *testing.T) []string {
	hiero, hybrid := hieroAndHybrid()
	return []string{
		renamed(t, enEs(), "en", "phrase"),
		renamed(t, hiero, "en", "hiero"),
		renamed(t, hybrid, "en", "hybrid"),
	}
}

// A drawnRequest has every field of /translate that changes the work.
type drawnRequest struct {
	Q            []string          `json:"q"`
	Source       string            `json:"source"`
	Target       string            `json:"target"`
	Format       string            `json:"format"`
	Alternatives int               `json:"alternatives"`
	Effort       int               `json:"effort"`
	Details      bool              `json:"details"`
	Neural       bool              `json:"neural"`
	Glossary     map[string]string `json:"glossary"`
}

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

func drawRequest(random *rand.Rand) drawnRequest {
	r := drawnRequest{
		Source: pick(random, "en", "auto"), Target: pick(random, "phrase", "hiero", "hybrid"),
		Format: pick(random, "text", "text", "html"), Alternatives: pick(random, 0, 0, 3, 100),
		Effort: pick(random, 0, 1, 5000), Details: random.IntN(3) == 0, Neural: random.IntN(4) > 0,
	}
	for range pick(random, 1, 1, 3) {
		part := pick(
			random,
			", ",
			"a ",
			"the ",
			"I want to buy a car ",
			"My house. ",
			"x",
			"%s ",
			"( ",
			"<b>a</b> ",
			"a\n",
			"好",
		)
		r.Q = append(r.Q, strings.Repeat(part, 1+random.IntN(pick(random, 10, 300, 1500))/len(part)))
	}
	if random.IntN(3) == 0 {
		r.Glossary = map[string]string{"a": strings.Repeat(pick(random, "x", "y "), pick(random, 1, 50, 20_000))}
	}
	return r
}

func TestWorkFollowsTheSizeOfARequest(t *testing.T) {
	const memory = 6 << 20
	s := start(t, func(o *Options) { o.Workers, o.Memory, o.CacheSize = 1, memory, 0 }, everyKind(t)...)
	scored := func() (n int) {
		for _, l := range s.slots {
			n += l.current.Load().Counts().Scored
		}
		return n
	}
	answered := 0
	for seed := range uint64(50) {
		r := drawRequest(rand.New(rand.NewPCG(seed, 1)))
		body, before := string(must(json.Marshal(r))), scored()
		var memoryBefore, memoryAfter runtime.MemStats
		runtime.ReadMemStats(&memoryBefore)
		reply := s.ask("POST", "/translate", body)
		runtime.ReadMemStats(&memoryAfter)
		if strings.HasPrefix(reply, "200") {
			answered++
		} else if !strings.HasPrefix(reply, "413") {
			t.Fatalf("seed %d: %.200s", seed, reply)
		}

		// A list may take four searches, each of which has a bound for every token and one for every sentence.
		text := strings.Join(r.Q, "\n")
		sentences := len(r.Q) + strings.Count(text, ".") + strings.Count(text, "\n") + countTokens(text)/128
		most := 4 * min(countTokens(text)*4*s.MaxEffort, sentences*s.memoryPerSearch()/100)
		if work := scored() - before; work > most {
			t.Errorf("seed %d: %d candidates for %d bytes, not at most %d", seed, work, len(body), most)
		}
		if allocated := memoryAfter.TotalAlloc - memoryBefore.TotalAlloc; allocated > 40*memory {
			t.Errorf("seed %d: %d bytes were allocated for %d", seed, allocated, len(body))
		}
		if len(reply) > memory {
			t.Errorf("seed %d: a reply of %d bytes to %d", seed, len(reply), len(body))
		}
		eventually(func() bool { return s.budget.used.Load() == 0 })
	}
	if answered < 30 {
		t.Errorf("only %d were answered", answered)
	}
}

func TestAHugeWordAndAHugeTerm(t *testing.T) {
	word, term := strings.Repeat("ab", 50_000), strings.Repeat("x", 50_000)
	start(t, nil, everyKind(t)...).expect([][4]string{
		{"POST", "/translate", "target=hybrid&q=" + word, `200 {"translatedText":"` + word + `"}`},
		{
			"POST",
			"/translate",
			`{"target": "phrase", "q": "a a", "glossary": {"a": "` + term + `"}}`,
			`200 …` + term + " " + term,
		},
		{
			"POST",
			"/translate",
			`{"target": "phrase", "q": "` + strings.Repeat("a ", 6000) + `", "glossary": {"a": "` + term + `"}}`,
			`413 …needs more memory`,
		},
	})
}

func TestLargeRequestsLeaveRoomForSmallOnes(t *testing.T) {
	s := start(t, func(o *Options) { o.Workers, o.MachineMemory = 1, 256<<20 })
	large := "target=es&q=" + strings.Repeat("Everybody+understands+everything.+", 25_000)
	s.workers.turns <- struct{}{} // the only worker is busy
	first := must(net.Dial("tcp", s.address))
	must(fmt.Fprintf(first, "POST /translate HTTP/1.1\r\nHost: x\r\nContent-Length: %d\r\n", len(large)))
	must(io.WriteString(first, "Content-Type: application/x-www-form-urlencoded\r\n\r\n"+large))
	eventually(func() bool { return len(s.workers.heavyTurns) == 1 })

	others := claim{budget: &s.budget} // stands for more such requests, up to all that they may take
	for others.grow(smallClaim+1) == nil {
		continue
	}
	s.expect([][4]string{{"POST", "/translate", large, "429"}, {"GET", "/health", "", "200"}})
	var small sync.WaitGroup
	small.Go(func() { s.expect([][4]string{house}) })
	eventually(func() bool { return s.workers.requests.Load() == 2 })
	<-s.workers.turns
	small.Wait()

	must(0, first.Close())
	must(0, others.Close())
	eventually(func() bool { return s.budget.used.Load() == 0 })
}

func TestAClientThatHangsUpEndsItsWork(t *testing.T) {
	s := start(t, func(o *Options) { o.Workers = 1 })
	s.workers.turns <- struct{}{}
	conn := must(net.Dial("tcp", s.address))
	must(io.WriteString(conn, "POST /translate?"+house[2]+" HTTP/1.1\r\nHost: x\r\nContent-Length: 0\r\n\r\n"))
	eventually(func() bool { return s.workers.requests.Load() == 1 })
	must(0, conn.Close())
	eventually(func() bool { return s.log.has(`"status":499`) })
	<-s.workers.turns
	if counts := s.slots[0].current.Load().Counts(); counts != (decoder.Counts{}) {
		t.Errorf("it was translated: %+v", counts)
	}
}

func TestWatchingAConnectionLosesNoPipelinedRequest(t *testing.T) {
	s := start(t, func(o *Options) { o.Workers = 1 })
	s.workers.turns <- struct{}{}
	conn := must(net.Dial("tcp", s.address))
	defer func() { _ = conn.Close() }()
	request := "POST /translate?" + house[2] + " HTTP/1.1\r\nHost: x\r\nContent-Length: 0\r\n\r\n"
	must(io.WriteString(conn, request))
	eventually(func() bool { return s.workers.requests.Load() == 1 })
	must(io.WriteString(conn, request))
	time.Sleep(2 * watchAfter)
	<-s.workers.turns
	replies := bufio.NewReader(conn)
	for range 2 {
		reply, err := http.ReadResponse(replies, nil)
		must(0, err)
		body := must(io.ReadAll(reply.Body))
		if reply.Body.Close() != nil || !bytes.Contains(body, []byte("Mi casa.")) {
			t.Errorf("%s", body)
		}
	}
}

func TestIdleConnectionsMakeWay(t *testing.T) {
	s := start(t, func(o *Options) { o.MaxConnections = 8 })
	var idle []net.Conn
	for range 8 {
		conn := must(net.Dial("tcp", s.address))
		defer func() { _ = conn.Close() }()
		must(io.WriteString(conn, "GET /health HTTP/1.1\r\nHost: x\r\n\r\n"))
		must(conn.Read(make([]byte, 1000)))
		idle = append(idle, conn)
	}
	s.expect([][4]string{{"GET", "/health", "", "200"}, house, {"GET", "/metrics", "", "200 …evicted_total 1\n"}})
	if _, err := idle[0].Read(make([]byte, 1)); err == nil || !s.log.has("too many connections") {
		t.Errorf("the oldest connection gives %v", err)
	}
}

func gzipped(text string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	must(io.WriteString(w, text))
	must(0, w.Close())
	return packed.String()
}

func TestPackedBodies(t *testing.T) {
	s := start(t, nil)
	s.expect([][4]string{
		{"POST", "/translate", gzipped(`{"q": "My house.", "target": "es"}`), house[3]},
		{"POST", "/translate", gzipped(house[2] + "&pad=" + strings.Repeat("x", 100_000)), house[3]},
		{"POST", "/translate", gzipped(strings.Repeat(" ", 50<<20)), `413 …over the limit`},
		{"POST", "/translate", house[2], `400 …not the gzip data`},
		{"POST", "/translate", gzipped(house[2])[:30], `400 …not the gzip data`},
	}, "Content-Encoding", "gzip")
	s.expect([][4]string{{"POST", "/translate", "x", `415 …is gzip`}}, "Content-Encoding", "br")
}

func TestAChunkedBodyIsReadAndACutOneIsNot(t *testing.T) {
	s := start(t, func(o *Options) { o.MaxBody = 20_000 })
	for rest, want := range map[string]string{
		"Transfer-Encoding: chunked\r\n\r\n4\r\nq=My\r\n6\r\n+house\r\n0\r\n\r\n":                    "Mi casa",
		"Transfer-Encoding: chunked\r\n\r\n5000\r\n" + strings.Repeat("x", 0x5000) + "\r\n0\r\n\r\n": "413",
		"Content-Length: 10000\r\n\r\nq=My+house&pad=" + strings.Repeat("x", 9000):                   "400",
	} {
		conn := must(net.Dial("tcp", s.address))
		must(io.WriteString(conn, "POST /translate?target=es HTTP/1.1\r\nHost: x\r\nConnection: close\r\n"+
			"Content-Type: application/x-www-form-urlencoded\r\n"+rest))
		must(0, conn.(*net.TCPConn).CloseWrite())
		if reply := string(must(io.ReadAll(conn))); !strings.Contains(reply, want) || conn.Close() != nil {
			t.Errorf("%.40q gives %q", rest, reply)
		}
	}
}

// exchange sends a request with some headers, which are names and values in turn.
func (r running) exchange(method string, header ...string) (status int, _ http.Header) {
	request := must(http.NewRequest(method, "http://"+r.address+"/translate?api_key=k&"+house[2], nil))
	for pair := range slices.Chunk(header, 2) {
		request.Header.Set(pair[0], pair[1])
	}
	request.Host = request.Header.Get("Host")
	reply, err := http.DefaultClient.Do(request)
	must(0, err)
	must(0, reply.Body.Close())
	return reply.StatusCode, reply.Header
}

func TestOtherSitesAndHostsAreRefusedUnlessAllowed(t *testing.T) {
	const friend, stranger = "https://app.example.org", "https://other.example"
	plain := start(t, nil)
	keyed := start(t, func(o *Options) { o.APIKey = "k" })
	open := start(t, func(o *Options) { o.CORS = []string{"https://App.example.org/"} })
	for _, c := range []struct {
		header []string
		want   [3]int // of plain, keyed and open
	}{
		{nil, [3]int{200, 200, 200}},
		{[]string{"Host", "localhost:5000", "Origin", "http://localhost:5000"}, [3]int{200, 200, 200}},
		{[]string{"Host", "[::1]:5000"}, [3]int{200, 200, 200}},
		// A proxy that sends the name of its upstream, as nginx does.
		{[]string{"Host", "targum", "Origin", "http://127.0.0.1:5000", "Sec-Fetch-Site", "same-origin"}, [3]int{200,
			200, 200}},
		{[]string{"Origin", stranger}, [3]int{403, 403, 403}},
		{[]string{"Origin", "null"}, [3]int{403, 403, 403}},
		{[]string{"Origin", "http://127.0.0.1:1", "Sec-Fetch-Site", "same-site"}, [3]int{403, 403, 403}},
		{[]string{"Origin", friend, "Sec-Fetch-Site", "cross-site"}, [3]int{403, 403, 200}},
		{[]string{"Host", "other.example:5000", "Origin", "http://other.example:5000"}, [3]int{403, 200, 403}},
		{[]string{"Host", "app.example.org"}, [3]int{403, 200, 200}},
	} {
		for i, s := range []running{plain, keyed, open} {
			status, header := s.exchange("POST", c.header...)
			allowed := status == 200 && slices.Contains(c.header, friend)
			if status != c.want[i] || allowed != (header.Get("Access-Control-Allow-Origin") != "") {
				t.Errorf("server %d: %q gives %d with %v", i, c.header, status, header)
			}
		}
	}
	status, header := open.exchange("OPTIONS", "Origin", friend, "Access-Control-Request-Headers", "content-type")
	if status != 204 || header.Get("Access-Control-Allow-Origin") != friend ||
		header.Get("Access-Control-Allow-Headers") != "content-type" {
		t.Errorf("a preflight gives %d with %v", status, header)
	}
	if status, _ := open.exchange("OPTIONS", "Origin", stranger); status != 403 {
		t.Errorf("a stranger's preflight gives %d", status)
	}
	o := Defaults()
	o.CORS = []string{"example.org"}
	if _, err := New(o); err == nil {
		t.Error("a bare name was taken for an origin")
	}
}

func TestAFailedReloadIsTriedAgain(t *testing.T) {
	path, terms := savedModel(t, enEs()), t.TempDir()+"/terms"
	must(0, os.WriteFile(terms, nil, 0o600))
	s := start(t, func(o *Options) {
		o.Terms = func(*decoder.Model) (*decoder.Glossary, *decoder.Memory, error) {
			_, err := os.Stat(terms)
			return nil, nil, err
		}
	}, path)
	must(0, os.Remove(terms))
	must(0, os.Rename(savedModel(t, backwards()), path))
	eventually(func() bool { return s.log.has("reload failed") })
	s.expect([][4]string{house})
	must(0, os.WriteFile(terms, nil, 0o600))
	eventually(func() bool { return strings.Contains(s.ask("POST", "/translate", "q=Mi+casa."), "My house.") })
}

func TestTouchingTheModelFailsNothing(t *testing.T) {
	path := savedModel(t, enEs())
	s := start(t, func(o *Options) { o.CacheSize = 0 }, path)
	must(0, os.Chtimes(path, time.Time{}, time.Now().Add(time.Hour)))
	s.expect([][4]string{{"GET", "/ready", "", "200"}, house})
}

func TestAnOptionThatTheKeyLacksKeepsATextFromTheCache(t *testing.T) {
	v := start(t, nil).slots[0].current.Load()
	keys, options := map[string]bool{v.cacheKey(new(decoder.Options)): true}, reflect.TypeFor[decoder.Options]()
	for field := range options.Fields() {
		var o decoder.Options
		switch value := reflect.ValueOf(&o).Elem().FieldByIndex(field.Index); {
		case value.CanInt():
			value.SetInt(2)
		case value.CanUint():
			value.SetUint(2)
		case value.Kind() == reflect.Bool:
			value.SetBool(true)
		case value.Kind() == reflect.Slice:
			value.Set(reflect.MakeSlice(field.Type, 1, 1))
		default:
			continue // the version has its terms, and the limits are the server's
		}
		key := v.cacheKey(&o)
		if keys[key] && key != "" {
			t.Errorf("%s changes no key", field.Name)
		}
		keys[key] = true
	}
}
