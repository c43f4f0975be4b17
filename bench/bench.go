// Package bench measures decoding: alone, and in a race with Moses2 at equal model score.
package bench

import (
	"errors"
	"runtime"
	"slices"
	"time"

	"github.com/targum-mt/targum/decoder"
	"github.com/targum-mt/targum/decoder/phrase"
	"github.com/targum-mt/targum/internal/parallel"
)

// A Result describes one pass over some lines, from raw text to raw text.
type Result struct {
	phrase.Counts
	Elapsed     time.Duration
	Latencies   []time.Duration // of each line, in rising order
	MeanScore   float64
	Allocations uint64
}

// WordsPerSecond counts source tokens.
func (r Result) WordsPerSecond() float64 { return float64(r.Words) / r.Elapsed.Seconds() }

// Percentile is the latency that the given share of lines, from 0 to 1, stay within.
func (r Result) Percentile(share float64) time.Duration {
	return r.Latencies[min(int(share*float64(len(r.Latencies))), len(r.Latencies)-1)]
}

// Measure translates lines once on so many threads. No cache is involved.
func Measure(model *decoder.Model, lines []string, options decoder.Options, threads int) (Result, error) {
	if len(lines) == 0 {
		return Result{}, errors.New("no lines to translate")
	}
	r := Result{Latencies: make([]time.Duration, len(lines))}
	scores, errs, counts := make([]float64, len(lines)), make([]error, threads), make([]phrase.Counts, threads)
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
			if errs[thread] = err; err != nil {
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
