package kneserney

import (
	"math/bits"

	"github.com/targum-mt/targum/internal/run/job"
	"github.com/targum-mt/targum/internal/run/parallel"
	"github.com/targum-mt/targum/lm"
	"github.com/targum-mt/targum/store"
)

// An order is the distinct n-grams of one length, those of one context together.
type order struct {
	grams  []lm.Gram
	counts []uint32
	shards []int // bounds within grams that no context straddles
}

// list finds the n-grams of text, up to some length.
func list(text []uint32, words, longest int, j job.Job) ([]order, error) {
	unigrams := order{make([]lm.Gram, words), make([]uint32, words), []int{0, words}}
	for word := range unigrams.grams {
		unigrams.grams[word].Word = uint32(word)
	}
	for _, word := range text {
		unigrams.counts[word]++
	}
	orders := []order{unigrams}
	if longest == 1 {
		return orders, nil
	}
	c := counter{text, longest, bits.Len(uint(words - 1))}
	shards, err := c.count(j)
	for n := 1; n < longest && err == nil; n++ {
		orders = append(orders, merge(shards, n, &orders[n-1]))
		if n > 1 {
			orders[n].link(orders[n-1].grams, len(orders[n-2].grams))
		}
	}
	return orders, err
}

// merge takes the n-grams of n+1 words out of the shards.
func merge(shards [][][]tally, n int, lower *order) order {
	o := order{shards: []int{0}}
	for shard, tallies := range shards {
		o.shards = append(o.shards, o.shards[shard]+len(tallies[n-1]))
	}
	o.grams, o.counts = store.Make[lm.Gram](o.shards[len(shards)]), store.Make[uint32](o.shards[len(shards)])
	parallel.Each(len(shards), func(shard int) {
		first, contexts := o.shards[shard], 0
		if n > 1 {
			contexts = lower.shards[shard]
		}
		for i, t := range shards[shard][n-1] {
			o.grams[first+i] = lm.Gram{Context: uint32(contexts) + t.Context, Suffix: t.Word, Word: t.Word}
			o.counts[first+i] = t.Count
		}
		shards[shard][n-1] = nil
	})
	return o
}

// link finds each n-gram's suffix in the order below, which has that number of contexts.
// An n-gram's suffix is its context's suffix followed by its word.
func (o *order) link(lower []lm.Gram, contexts int) {
	const part, ahead = 1 << 16, 8
	children := store.Make[[2]uint32](contexts) // where they start and end in lower
	parallel.Ranges(len(lower), part, func(from, to int) {
		for i := from; i < to; i++ {
			if i == 0 || lower[i-1].Context != lower[i].Context {
				children[lower[i].Context][0] = uint32(i)
			}
			if i+1 == len(lower) || lower[i+1].Context != lower[i].Context {
				children[lower[i].Context][1] = uint32(i + 1)
			}
		}
	})
	parallel.Ranges(len(o.grams), part, func(from, to int) {
		among := func(i int) *[2]uint32 { return &children[lower[o.grams[min(i, to-1)].Context].Suffix] }
		for i := from; i < to; i++ {
			store.Prefetch(&among(i + 2*ahead)[0])
			soon := among(i + ahead)
			store.Prefetch(&lower[soon[0]+(soon[1]-soon[0])/2].Word)
			g, first := &o.grams[i], among(i)[0]
			for n := among(i)[1] - first; n > 1; n -= n / 2 {
				if middle := first + n/2; lower[middle].Word <= g.Word {
					first = middle
				}
			}
			g.Suffix = first
		}
	})
}
