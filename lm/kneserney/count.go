package kneserney

import (
	"math"

	"github.com/targum-mt/targum/internal/extsort"
	"github.com/targum-mt/targum/internal/parallel"
	"github.com/targum-mt/targum/lm"
	"github.com/targum-mt/targum/store"
	"github.com/targum-mt/targum/store/vocab"
)

// An order is the distinct n-grams of one length, those of one context together.
type order struct {
	grams  []lm.Gram
	counts []uint32
	shards []int // bounds within grams that no context straddles
}

type occurrence struct{ position, suffix uint32 }

const (
	runSize = 1 << 19
	noGram  = math.MaxUint32

	// A context is spread over the shards by an odd factor, and recovered by its inverse modulo 2³².
	spread, unspread = 0x9E3779B1, 0x0E8B2F51
)

func keyOf(context, word uint32) uint64 { return uint64(context*spread)<<32 | uint64(word) }

// count lists the n-grams of text. An n-gram is a shorter one and a word, so
// each order takes one sort of integer pairs.
func count(text []uint32, words, length int) []order {
	unigrams := order{make([]lm.Gram, words), make([]uint32, words), []int{0, words}}
	for word := range unigrams.grams {
		unigrams.grams[word].Word = uint32(word)
	}
	for _, word := range text {
		unigrams.counts[word]++
	}
	c := counter{text: text, sorter: make(extsort.Sorter[occurrence], parallel.Parts(len(text), runSize))}
	c.at, c.next = store.Make[uint32](len(text)), store.Make[uint32](len(text))
	copy(c.at, text)
	orders := []order{unigrams}
	for n := 1; n < length; n++ {
		orders = append(orders, c.extend(n))
	}
	return orders
}

type counter struct {
	text     []uint32
	at, next []uint32 // for each position, the index of the n-gram that starts there
	sorter   extsort.Sorter[occurrence]
}

// extend goes from the n-grams of n words to those of n+1.
func (c *counter) extend(n int) order {
	extends := func(i int) bool { return c.at[i] != noGram && c.text[i+n-1] != vocab.End }
	parallel.For(len(c.sorter), func(records *[]extsort.Record[occurrence], run int) {
		if *records == nil {
			*records = store.Make[extsort.Record[occurrence]](min(runSize, len(c.text)))
		}
		list := (*records)[:0]
		for i, to := parallel.Part(run, len(c.text), runSize); i < to; i++ {
			if extends(i) {
				list = append(list, extsort.Record[occurrence]{Key: keyOf(c.at[i], c.text[i+n]), Value: occurrence{uint32(i), c.at[i+1]}})
			}
		}
		c.sorter.SetRun(run, list)
	})

	// N-grams are numbered within their shard, then offset once all shard sizes are known.
	type distinct struct {
		key           uint64
		suffix, count uint32
	}
	var found [extsort.Shards][]distinct
	type scratch struct {
		extsort.Buffer[occurrence]
		list []distinct
	}
	parallel.For(extsort.Shards, func(s *scratch, shard int) {
		s.list = s.list[:0]
		for group := range extsort.Groups(c.sorter.Shard(shard, &s.Buffer)) {
			for _, r := range group {
				c.next[r.Value.position] = uint32(len(s.list))
			}
			s.list = append(s.list, distinct{group[0].Key, group[0].Value.suffix, uint32(len(group))})
		}
		found[shard] = append(found[shard], s.list...)
	})
	o := order{shards: make([]int, extsort.Shards+1)}
	for shard, list := range found {
		o.shards[shard+1] = o.shards[shard] + len(list)
	}
	o.grams, o.counts = store.Make[lm.Gram](o.shards[extsort.Shards]), store.Make[uint32](o.shards[extsort.Shards])
	parallel.Each(extsort.Shards, func(shard int) {
		for i, d := range found[shard] {
			o.grams[o.shards[shard]+i] = lm.Gram{Context: uint32(d.key>>32) * unspread, Suffix: d.suffix, Word: uint32(d.key)}
			o.counts[o.shards[shard]+i] = d.count
		}
	})
	parallel.Ranges(len(c.text), runSize, func(from, to int) {
		for i := from; i < to; i++ {
			if extends(i) {
				c.at[i] = c.next[i] + uint32(o.shards[extsort.ShardOf(keyOf(c.at[i], 0))])
			} else {
				c.at[i] = noGram
			}
		}
	})
	return o
}
