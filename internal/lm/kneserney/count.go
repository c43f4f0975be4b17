package kneserney

import (
	"math/bits"
	"slices"

	"github.com/targum-mt/targum/internal/run/extsort"
	"github.com/targum-mt/targum/internal/run/job"
	"github.com/targum-mt/targum/internal/run/parallel"
	"github.com/targum-mt/targum/store"
	"github.com/targum-mt/targum/store/vocab"
)

// A counter sorts the places of a text by the words that follow, as a suffix array does. That one sort brings together
// the n-grams of all orders. A shard holds those that start with some words, and so has all its own contexts.
type counter struct {
	text     []uint32
	longest  int
	wordBits int
}

// A place is the longest n-gram that starts at some position.
type place struct{ position, length uint32 }

type record = extsort.Record[place]

// A tally is a distinct n-gram. Its context is a word, or else an index into the shard's tallies of one order less.
type tally struct{ Context, Word, Count uint32 }

const runSize = 1 << 19

// count returns the tallies of each shard by order, from bigrams on.
// Those of one context lie together, in order of their words.
func (c *counter) count(j job.Job) ([][][]tally, error) {
	type scratch struct {
		extsort.Buffer[place]
		records []record
		tallies [][]tally
	}
	space := j.SortSpace()
	parts := parallel.Parts(len(c.text), runSize)
	runs, err := job.Map(j, "n-grams", parts, func(s *scratch, run int) (extsort.Run[place], error) {
		s.records = c.appendPlaces(slices.Grow(s.records[:0], min(runSize, len(c.text))), run)
		return s.NewRun(space, s.records)
	})
	if err != nil {
		return nil, err
	}
	return job.Map(j, "counts", extsort.Shards, func(s *scratch, shard int) ([][]tally, error) {
		records, err := s.Drain(runs, shard)
		if s.tallies == nil {
			s.tallies = make([][]tally, c.longest-1)
		}
		c.refine(&s.Buffer, records, 1+(64-c.firstBits())/c.wordBits)
		c.tally(s.tallies, records)
		found := make([][]tally, len(s.tallies))
		for n, list := range s.tallies {
			found[n], s.tallies[n] = slices.Clone(list), list[:0]
		}
		return found, err
	})
}

// firstBits is the width of a key's first word, which by itself must decide the shard.
func (c *counter) firstBits() int { return max(c.wordBits, bits.Len(extsort.Shards-1)) }

func (c *counter) gram(p place) []uint32 { return c.text[p.position:][:p.length] }

// pack makes a key of as many words as fit in its low bits.
func (c *counter) pack(words []uint32, free int) (key uint64) {
	for _, word := range words {
		free -= c.wordBits
		if free < 0 {
			break
		}
		key |= uint64(word) << free
	}
	return key
}

func (c *counter) appendPlaces(records []record, run int) []record {
	from, to := parallel.Part(run, len(c.text), runSize)
	free, end := 64-c.firstBits(), -1
	spread := uint64(0x9E3779B97F4A7C15)>>free | 1 // odd, so that different words get different keys
	for i := from; i < to; i++ {
		if end < i {
			end = i + slices.Index(c.text[i:], vocab.End)
		}
		if p := (place{uint32(i), uint32(min(end+1-i, c.longest))}); p.length > 1 {
			key := uint64(c.text[i])*spread<<free | c.pack(c.gram(p)[1:], free)
			records = append(records, record{Key: key, Value: p})
		}
	}
	return records
}

// refine finishes the sort of records whose keys held only so many words.
func (c *counter) refine(b *extsort.Buffer[place], records []record, sorted int) {
	if sorted >= c.longest {
		return
	}
	for group := range extsort.Groups(records) {
		if len(group) == 1 || int(group[0].Value.length) <= sorted {
			continue
		}
		for i := range group {
			group[i].Key = c.pack(c.gram(group[i].Value)[sorted:], 64)
		}
		b.Sort(group)
		c.refine(b, group, sorted+64/c.wordBits)
	}
}

// tally counts the prefixes of sorted places.
func (c *counter) tally(tallies [][]tally, records []record) {
	const ahead = 12
	var before []uint32
	for i := range records {
		store.Prefetch(&c.text[records[min(i+ahead, len(records)-1)].Value.position])
		gram := c.gram(records[i].Value)
		context, same := gram[0], before != nil && before[0] == gram[0]
		for n, word := range gram[1:] {
			same = same && before[n+1] == word
			if !same {
				tallies[n] = append(tallies[n], tally{Context: context, Word: word})
			}
			context = uint32(len(tallies[n]) - 1)
			tallies[n][context].Count++
		}
		before = gram
	}
}
