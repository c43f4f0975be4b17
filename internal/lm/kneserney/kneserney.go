// Package kneserney estimates an interpolated modified Kneser-Ney model (Chen
// and Goodman 1998), with the conventions of Heafield et al. (2013):
//
//	p(w|c) = (a(cw) - D(a(cw))) / Σa(c•) + backoff(c) p(w|c')
//
// The adjusted count a is the number of distinct words that precede an n-gram,
// or its plain count if it is of the highest order or starts a sentence.
// backoff(c) is the mass that discounts and pruning take from c's n-grams.
// Unigrams are interpolated with the uniform distribution.
package kneserney

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/targum-mt/targum/internal/run/job"
	"github.com/targum-mt/targum/internal/run/parallel"
	"github.com/targum-mt/targum/lm"
	"github.com/targum-mt/targum/store"
	"github.com/targum-mt/targum/store/vocab"
)

// Options describe the model to estimate.
type Options struct {
	Order int
	// Prune drops the n-grams seen at most Prune[n-1] times. Its last value
	// also serves all higher orders.
	Prune []int
}

// Check says whether the options make sense.
func (o Options) Check() error {
	switch err := lm.CheckOrder(o.Order); {
	case err != nil:
		return err
	case len(o.Prune) > o.Order:
		return fmt.Errorf("%d pruning counts are too many for order %d", len(o.Prune), o.Order)
	case len(o.Prune) > 0 && (o.Prune[0] != 0 || !slices.IsSorted(o.Prune)):
		return errors.New("pruning counts must start with 0 and never fall, as in 0,0,1")
	}
	return nil
}

func (o Options) threshold(n int) uint32 {
	if len(o.Prune) == 0 {
		return 0
	}
	return uint32(min(o.Prune[min(n, len(o.Prune)-1)], math.MaxInt32))
}

// Estimate makes a model of text, which is sentences end to end, each from
// vocab.Begin to vocab.End, with ids below words. It also lists the orders
// whose counts were too few or too odd to give discounts of their own.
func Estimate(text []uint32, words int, options Options, j job.Job) (grams lm.Grams, fixed []int, err error) {
	if err := options.Check(); err != nil {
		return nil, nil, err
	}
	if len(text) == 0 || uint64(len(text)) > math.MaxUint32 {
		return nil, nil, fmt.Errorf("a language model takes 1 to %d words, not %d", uint32(math.MaxUint32), len(text))
	}
	orders, err := list(text, words, options.Order, j)
	if err != nil {
		return nil, nil, err
	}
	// Until the last step, Prob and Backoff are plain probabilities.
	root := []lm.Gram{{Prob: 1 / float32(words-1)}} // every word but Begin
	lower := root
	for n, o := range orders {
		adjusted := adjust(orders, n)
		discounts, ok := discountsFor(adjusted)
		if !ok {
			fixed = append(fixed, n+1)
		}
		parallel.Each(len(o.shards)-1, func(shard int) {
			from, to := o.shards[shard], o.shards[shard+1]
			interpolate(o.grams[from:to], lower, adjusted[from:to], o.counts[from:to], discounts, options.threshold(n))
		})
		lower = o.grams
	}
	orders[0].grams[vocab.Begin].Prob = 1 // it is given, never predicted
	return finish(orders, options), fixed, nil
}

func adjust(orders []order, n int) []uint32 {
	adjusted := store.Make[uint32](len(orders[n].counts))
	if n+1 < len(orders) {
		for _, g := range orders[n+1].grams {
			adjusted[g.Suffix]++
		}
	}
	for i, a := range adjusted {
		if a == 0 {
			adjusted[i] = orders[n].counts[i]
		}
	}
	if n == 0 {
		adjusted[vocab.Begin] = 0
	}
	return adjusted
}

// Discounts are what is taken from counts of 0, 1, 2 and more.
type Discounts [4]float64

// Of returns the discount for a count.
func (d *Discounts) Of(count uint32) float64 { return d[min(count, 3)] }

// CountsOfCounts holds how many things were seen 0 to 4 times, then how many more often.
type CountsOfCounts [6]int

// Add records one thing that was seen count times.
func (c *CountsOfCounts) Add(count uint32) { c[min(count, 5)]++ }

// Discounts estimates discounts, or else returns fixed ones and false.
func (c *CountsOfCounts) Discounts() (d Discounts, ok bool) {
	y := float64(c[1]) / float64(c[1]+2*c[2])
	for k := 1; k <= 3; k++ {
		d[k] = float64(k) - float64(k+1)*y*float64(c[k+1])/float64(c[k])
		if !(d[k] > 0 && d[k] < float64(k)) { // also true of the NaN that a zero count gives
			return Discounts{0, 0.5, 1, 1.5}, false
		}
	}
	return d, true
}

func discountsFor(counts []uint32) (Discounts, bool) {
	var c CountsOfCounts
	for _, count := range counts {
		c.Add(count)
	}
	return c.Discounts()
}

// interpolate sets the probabilities of grams and the backoffs of their contexts in lower.
func interpolate(grams, lower []lm.Gram, adjusted, counts []uint32, discounts Discounts, threshold uint32) {
	for i := range grams { // a loop of its own, so that its cache misses overlap
		grams[i].Prob, grams[i].Backoff = lower[grams[i].Suffix].Prob, 1
	}
	for from, to := 0, 0; from < len(grams); from = to {
		var total, freed float64
		for ; to < len(grams) && grams[to].Context == grams[from].Context; to++ {
			total += float64(adjusted[to])
			if counts[to] > threshold {
				freed += discounts.Of(adjusted[to])
			} else {
				freed += float64(adjusted[to])
			}
		}
		lower[grams[from].Context].Backoff = float32(freed / total)
		for i := from; i < to; i++ {
			kept := float64(adjusted[i]) - discounts.Of(adjusted[i])
			grams[i].Prob = float32((kept + freed*float64(grams[i].Prob)) / total)
		}
	}
}

// finish drops the pruned n-grams and takes logarithms.
func finish(orders []order, options Options) (grams lm.Grams) {
	var moved []uint32 // the new indexes of the order below, if it was pruned
	for n, o := range orders {
		kept := o.grams
		if threshold := options.threshold(n); threshold > 0 {
			kept = kept[:0]
			indexes := make([]uint32, len(o.grams))
			for i, g := range o.grams {
				if o.counts[i] > threshold {
					if moved != nil {
						g.Context, g.Suffix = moved[g.Context], moved[g.Suffix]
					}
					indexes[i], kept = uint32(len(kept)), append(kept, g)
				}
			}
			moved = indexes
		}
		parallel.Ranges(len(kept), 1<<16, func(from, to int) {
			for i := from; i < to; i++ {
				kept[i].Prob, kept[i].Backoff = log10(kept[i].Prob), log10(kept[i].Backoff)
			}
		})
		grams = append(grams, kept)
	}
	return grams
}

func log10(p float32) float32 {
	if p == 1 { // the backoff of every n-gram that nothing extends
		return 0
	}
	return float32(math.Log(float64(p)) / math.Ln10)
}
