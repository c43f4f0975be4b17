// Package parallel spreads work over GOMAXPROCS workers, so that results do
// not depend on their number.
package parallel

import (
	"cmp"
	"iter"
	"runtime"
	"sync"
	"sync/atomic"
)

// Workers is the bound on the worker numbers that this package hands out.
func Workers() int { return runtime.GOMAXPROCS(0) }

// For calls do(scratch, i) for every i below n. Each worker has its own
// scratch, zero at first; For returns them all.
func For[S any](n int, do func(scratch *S, i int)) []*S {
	var next atomic.Int64
	var workers sync.WaitGroup
	scratches := make([]*S, min(Workers(), n))
	for w := range scratches {
		scratches[w] = new(S)
		workers.Go(func() {
			for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
				do(scratches[w], i)
			}
		})
	}
	workers.Wait()
	return scratches
}

// Each is For with no scratch.
func Each(n int, do func(i int)) { For(n, func(_ *struct{}, i int) { do(i) }) }

// Collect is For with results. After an error it starts no more, and returns that of the least i.
func Collect[S, R any](n int, do func(scratch *S, i int) (R, error)) ([]R, error) {
	var failed atomic.Int64 // n minus the index of a call that failed, or 0
	results, errs := make([]R, n), make([]error, n)
	For(n, func(scratch *S, i int) {
		if int64(n-i) > failed.Load() {
			results[i], errs[i] = do(scratch, i)
			if errs[i] != nil {
				failed.Store(int64(n - i))
			}
		}
	})
	if err := cmp.Or(errs...); err != nil {
		return nil, err
	}
	return results, nil
}

// Ranges calls do on consecutive ranges of at most size items that together cover n.
func Ranges(n, size int, do func(from, to int)) {
	Each(Parts(n, size), func(i int) { do(Part(i, n, size)) })
}

// Parts is how many ranges of size items it takes to cover n.
func Parts(n, size int) int { return (n + size - 1) / size }

// Part is the i-th of those ranges.
func Part(i, n, size int) (from, to int) { return i * size, min((i+1)*size, n) }

// Map yields do of each input, in input order and as soon as it is ready, while
// it reads a bounded way ahead. Each worker has its own scratch, zero at first.
// No call of do outlasts the loop, but after a break the goroutine that reads
// inputs ends only with its current read.
func Map[S, In, Out any](inputs iter.Seq[In], do func(scratch *S, in In) Out) iter.Seq[Out] {
	type job struct {
		in  In
		out chan Out
	}
	return func(yield func(Out) bool) {
		ahead := 4 * Workers()
		jobs, pending, stop := make(chan job, ahead), make(chan job, ahead), make(chan struct{})
		var workers sync.WaitGroup
		defer workers.Wait()
		defer close(stop)
		for range Workers() {
			workers.Go(func() {
				scratch := new(S)
				for {
					select {
					case j := <-jobs:
						j.out <- do(scratch, j.in)
					case <-stop:
						return
					}
				}
			})
		}
		go func() {
			defer close(pending)
			for in := range inputs {
				j := job{in, make(chan Out, 1)}
				for _, queue := range [...]chan job{pending, jobs} {
					select {
					case queue <- j:
					case <-stop:
						return
					}
				}
			}
		}()
		for j := range pending {
			if !yield(<-j.out) {
				return
			}
		}
	}
}

// Count yields 0 to n-1, as inputs for Map.
func Count(n int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := range n {
			if !yield(i) {
				return
			}
		}
	}
}
