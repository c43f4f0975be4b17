// Package bench measures decoding: alone, and in a race with Moses2 at equal model score.
package bench

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"time"

	"github.com/targum-mt/targum/decoder"
	"github.com/targum-mt/targum/internal/run/parallel"
)

// A Result describes one pass over some lines, from raw text to raw text.
type Result struct {
	decoder.Counts
	Elapsed     time.Duration
	Latencies   Latencies // of each line
	MeanScore   float64
	Allocations uint64
}

// WordsPerSecond counts source tokens.
func (r Result) WordsPerSecond() float64 { return float64(r.Words) / r.Elapsed.Seconds() }

// Latencies are one or more times, in rising order.
type Latencies []time.Duration

// String gives their percentiles.
func (l Latencies) String() string {
	at := func(percent int) time.Duration { return l[min(percent*len(l)/100, len(l)-1)].Round(time.Microsecond) }
	return fmt.Sprintf("p50 %v, p90 %v, p99 %v, max %v", at(50), at(90), at(99), at(100))
}

// Measure translates lines once on so many threads. No cache is involved.
func Measure(model *decoder.Model, lines []string, options decoder.Options, threads int) (Result, error) {
	if len(lines) == 0 {
		return Result{}, errors.New("no lines to translate")
	}
	r := Result{Latencies: make([]time.Duration, len(lines))}
	scores := make([]float64, len(lines))
	errs := make([]error, threads)
	counts := make([]decoder.Counts, threads)
	next := make(chan int, len(lines))
	for i := range lines {
		next <- i
	}
	close(next)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	start := time.Now()
	parallel.Each(threads, func(thread int) {
		t := model.NewTranslator()
		for i := range next {
			began := time.Now()
			best, err := t.Translate(lines[i], options)
			errs[thread] = err
			if err != nil {
				return
			}
			r.Latencies[i], scores[i] = time.Since(began), best[0].Score
		}
		counts[thread] = t.Counts()
	})
	r.Elapsed = time.Since(start)
	runtime.ReadMemStats(&after)
	r.Allocations = after.Mallocs - before.Mallocs
	slices.Sort(r.Latencies)
	r.MeanScore = sum(scores) / float64(len(lines))
	for _, c := range counts {
		r.Add(c)
	}
	return r, errors.Join(errs...)
}

func sum(values []float64) (total float64) {
	for _, v := range values {
		total += v
	}
	return total
}
