package bench

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/valyala/fasthttp"
)

// A Load drives a running server. Requests leave on schedule whether or not
// earlier ones were answered, so a slow server cannot hide its queue.
type Load struct {
	URL      string
	Rate     float64 // requests a second
	Duration time.Duration
	// Source, Target and APIKey go into each request.
	Source, Target, APIKey string
}

// A LoadResult counts requests by what became of them.
type LoadResult struct {
	Sent      int
	Elapsed   time.Duration
	Outcomes  map[string]int
	Latencies Latencies // of the translated ones
}

// maxInFlight bounds the connections; requests beyond it count as failed.
const maxInFlight = 2000

// Run sends lines one a request, round and round.
func (l Load) Run(lines []string) (LoadResult, error) {
	r := LoadResult{Sent: int(l.Rate * l.Duration.Seconds()), Outcomes: map[string]int{}}
	if len(lines) == 0 || r.Sent < 1 {
		return r, errors.New("nothing to send: give some lines, a positive rate and a duration")
	}
	bodies, replies := make([][]byte, len(lines)), make([]string, len(lines))
	for i, line := range lines {
		request := map[string]string{"q": line, "source": l.Source, "target": l.Target, "api_key": l.APIKey}
		bodies[i], _ = json.Marshal(request) // strings always encode
	}
	client := fasthttp.Client{MaxConnsPerHost: maxInFlight, MaxIdemponentCallAttempts: 1}
	url := strings.TrimSuffix(strings.TrimSuffix(l.URL, "/"), "/translate") + "/translate"
	var requests sync.WaitGroup
	var recording sync.Mutex
	start := time.Now()
	for n := range r.Sent {
		time.Sleep(time.Until(start.Add(time.Duration(float64(n) / l.Rate * float64(time.Second)))))
		requests.Go(func() {
			i := n % len(lines)
			outcome, reply, latency := post(&client, url, bodies[i])
			recording.Lock()
			defer recording.Unlock()
			if reply != "" {
				r.Latencies = append(r.Latencies, latency)
				if replies[i] != "" && replies[i] != reply {
					outcome = "translated differently than before"
				}
				replies[i] = reply
			}
			r.Outcomes[outcome]++
		})
	}
	requests.Wait()
	r.Elapsed = time.Since(start)
	slices.Sort(r.Latencies)
	return r, nil
}

// post returns the reply only if it is a translation.
func post(client *fasthttp.Client, url string, body []byte) (outcome, reply string, latency time.Duration) {
	request, response := fasthttp.AcquireRequest(), fasthttp.AcquireResponse()
	defer fasthttp.ReleaseRequest(request)
	defer fasthttp.ReleaseResponse(response)
	request.SetRequestURI(url)
	request.Header.SetMethod(fasthttp.MethodPost)
	request.Header.SetContentType("application/json")
	request.SetBodyRaw(body)
	start := time.Now()
	if err := client.DoTimeout(request, response, time.Minute); err != nil {
		for errors.Unwrap(err) != nil { // the outer errors name ports, which would keep equal failures apart
			err = errors.Unwrap(err)
		}
		return "failed: " + err.Error(), "", 0
	}
	if response.StatusCode() != fasthttp.StatusOK {
		return fmt.Sprint("status ", response.StatusCode()), "", 0
	}
	return "translated", string(response.Body()), time.Since(start)
}
