// Bursts starts a server on loopback for each of some costly requests, and reports what they did to it. It needs Linux.
//
//	bursts TEXT COMMAND...
//
// TEXT is a file in the model's source language. COMMAND is a "targum serve" with no --listen.
// If BURST is set, it is a regular expression that chooses bursts by name.
package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"
)

func main() {
	if len(os.Args) < 3 {
		log.Fatal("usage: bursts TEXT COMMAND...")
	}
	words := strings.Fields(string(must(os.ReadFile(os.Args[1]))))
	fmt.Println("| Burst | Replies | Seconds | Peak private MB | Slowest small request, ms |\n|---|---|--:|--:|--:|")
	for _, b := range bursts(words) {
		if must(regexp.MatchString(os.Getenv("BURST"), b.name)) {
			fmt.Println(b.run(os.Args[2:], strings.Join(words[:8], " ")))
		}
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

// A request is the body of a POST to /translate.
type request struct {
	Q            string            `json:"q"`
	Format       string            `json:"format,omitempty"`
	Alternatives int               `json:"alternatives,omitempty"`
	Effort       int               `json:"effort,omitempty"`
	Details      bool              `json:"details,omitempty"`
	Glossary     map[string]string `json:"glossary,omitempty"`
}

// A burst is copies of a request that are sent at once, or connections that are left idle.
type burst struct {
	name         string
	copies, idle int
	request      request
	hangUp       bool
}

func bursts(words []string) []burst {
	text := func(size int) string {
		all := strings.Join(words, " ") + " "
		return strings.ToValidUTF8(strings.Repeat(all, size/len(all)+1)[:size], "")
	}
	unstopped := func(size int) string { return strings.NewReplacer(".", "", "?", "", "!", "").Replace(text(size)) }
	repeat := strings.Repeat
	all := []burst{
		{name: "4,000 commas, 3 alternatives", request: request{Q: repeat(", ", 4000), Alternatives: 3}},
		{name: "6,000 terms of 50 KB", request: request{
			Q: repeat("a ", 6000), Glossary: map[string]string{"a": repeat("x", 50_000)},
		}},
		{name: "a word of 100 KB", request: request{Q: repeat("ab", 50_000)}},
		{name: "a sentence of 1.5 KB, effort 5,000, 100 alternatives", request: request{
			Q: unstopped(1500), Effort: 5000, Alternatives: 100,
		}},
		{name: "950 KB of text", request: request{Q: text(950_000)}},
		{name: "950 KB of text, with details", request: request{Q: text(950_000), Details: true}},
		{name: "480 KB of text, 1 alternative", request: request{Q: text(480_000), Alternatives: 1}},
		{name: "950 KB of commas", request: request{Q: repeat(",", 950_000)}},
		{name: "470,000 lines", request: request{Q: repeat("\n", 470_000)}},
		{name: "50,000 tags", request: request{Q: repeat("<b>a</b> ", 50_000), Format: "html"}},
	}
	for _, b := range all {
		b.name, b.copies = "60 × "+b.name, 60
		all = append(all, b)
	}
	return append(all,
		burst{name: "4,096 idle connections", idle: 4096},
		burst{name: "950 KB of text, from a client that hangs up", request: request{Q: text(950_000)}, hangUp: true},
	)
}

// run returns a row of the table. Its seconds end when the server has stopped, which waits for all work.
func (b burst) run(command []string, small string) string {
	server := exec.Command(command[0], append(command[1:], "--listen", "127.0.0.1:0")...)
	logged := bufio.NewReader(must(server.StderrPipe()))
	must(0, server.Start())
	url := must(firstURL(logged))
	go func() { _, _ = io.Copy(io.Discard, logged) }()

	start := time.Now()
	ctx, done := context.WithCancel(context.Background())
	var peak int
	var slowest string
	var watchers sync.WaitGroup
	watchers.Go(func() { peak = peakMemory(ctx, server.Process.Pid) })
	watchers.Go(func() { slowest = probe(ctx, url, small) })
	replies := b.send(url)
	done()
	watchers.Wait()
	_ = server.Process.Signal(syscall.SIGTERM) // Wait reports one that has died
	if err := server.Wait(); err != nil {
		replies += "; the server " + err.Error()
	}
	return fmt.Sprintf("| %s | %s | %.1f | %d | %s |", b.name, replies, time.Since(start).Seconds(), peak, slowest)
}

func firstURL(logged *bufio.Reader) (string, error) {
	line, err := logged.ReadString('\n')
	if url := regexp.MustCompile(`http://[\d.:]+`).FindString(line); url != "" {
		return url, nil
	}
	return "", fmt.Errorf("the server said %q: %w", line, err)
}

func (b burst) send(url string) string {
	if b.idle > 0 {
		return leaveIdle(url, b.idle)
	}
	client, counts := &http.Client{Transport: &http.Transport{DisableKeepAlives: true}}, map[string]int{}
	if b.hangUp {
		client.Timeout = time.Second
	}
	var mutex sync.Mutex
	var senders sync.WaitGroup
	for i := range max(b.copies, 1) {
		r := b.request
		r.Q += fmt.Sprint(" ", i) // which keeps it from the cache
		senders.Go(func() {
			outcome := post(client, url, r)
			mutex.Lock()
			defer mutex.Unlock()
			counts[outcome]++
		})
	}
	senders.Wait()
	return strings.Trim(strings.ReplaceAll(fmt.Sprint(counts), ":", "×"), "map[]")
}

func post(client *http.Client, url string, r request) string {
	var body bytes.Buffer
	encoder := json.NewEncoder(&body)
	encoder.SetEscapeHTML(false)
	must(0, encoder.Encode(r))
	return statusOf(client, http.MethodPost, url+"/translate", &body)
}

func statusOf(client *http.Client, method, url string, body io.Reader) string {
	r := must(http.NewRequest(method, url, body))
	r.Header.Set("Content-Type", "application/json")
	reply, err := client.Do(r)
	if err != nil {
		return "none"
	}
	defer func() { _ = reply.Body.Close() }()
	_, _ = io.Copy(io.Discard, reply.Body)
	return strconv.Itoa(reply.StatusCode)
}

// leaveIdle asks once on each of so many connections, and then on a new one.
func leaveIdle(url string, connections int) string {
	var open []net.Conn
	for range connections {
		conn := must(net.Dial("tcp", strings.TrimPrefix(url, "http://")))
		must(io.WriteString(conn, "GET /health HTTP/1.1\r\nHost: localhost\r\n\r\n"))
		must(conn.Read(make([]byte, 1000)))
		open = append(open, conn)
	}
	status := statusOf(&http.Client{Transport: new(http.Transport)}, http.MethodGet, url+"/health", nil)
	for _, conn := range open {
		_ = conn.Close()
	}
	return status
}

// probe asks for the health and for a short translation until ctx ends. It returns their longest time, or a failure.
func probe(ctx context.Context, url, text string) string {
	client, slowest := &http.Client{Transport: &http.Transport{DisableKeepAlives: true}}, time.Duration(0)
	for i := 0; i == 0 || ctx.Err() == nil; i++ {
		time.Sleep(50 * time.Millisecond)
		start := time.Now()
		health := statusOf(client, http.MethodGet, url+"/health", nil)
		translated := post(client, url, request{Q: fmt.Sprint(text, " ", i)})
		if health != "200" || translated != "200" {
			return fmt.Sprintf("failed: %s and %s", health, translated)
		}
		slowest = max(slowest, time.Since(start))
	}
	return fmt.Sprint(slowest.Milliseconds())
}

var anonymous = regexp.MustCompile(`RssAnon:\s+(\d+)`)

// peakMemory samples a process's private memory until ctx ends, in megabytes.
func peakMemory(ctx context.Context, pid int) (peak int) {
	for ; ctx.Err() == nil; time.Sleep(5 * time.Millisecond) {
		status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid)) // a server that has died has none
		if match := anonymous.FindSubmatch(status); match != nil {
			peak = max(peak, must(strconv.Atoi(string(match[1])))*1024/1e6)
		}
	}
	return peak
}
