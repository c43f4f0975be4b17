package score

import (
	"math"
	"slices"

	"github.com/RoaringBitmap/roaring/v2"

	"github.com/targum-mt/targum/decoder/feature"
	"github.com/targum-mt/targum/internal/extsort"
	"github.com/targum-mt/targum/internal/parallel"
	"github.com/targum-mt/targum/internal/progress"
	"github.com/targum-mt/targum/lm/kneserney"
	"github.com/targum-mt/targum/training/extract"
)

// An occurrence is one extraction of a rule. It is sorted twice, by a 64-bit
// hash of one side each time, and holds what it needs of the other side.
type occurrence[S any] struct {
	sentence uint32
	shape    S
	// other is a side's identity, above the two orientations: first the source's hash, then the target's id.
	other uint64
}

const orientationBits = 4

func (o *occurrence[S]) otherSide() uint64 { return o.other >> orientationBits }

func (o *occurrence[S]) orientations() (backward, forward feature.Orientation) {
	return feature.Orientation(o.other & 3), feature.Orientation(o.other >> 2 & 3)
}

type record[S any] = extsort.Record[occurrence[S]]

const runPairs = 4096

// extractAll returns every occurrence, keyed by its target side, and their number.
func (s *scorer[S]) extractAll(stage *progress.Stage) (extsort.Sorter[occurrence[S]], int) {
	type scratch struct {
		worker[S]
		found   []extract.Found[S]
		records []record[S]
		total   int
	}
	byTarget := make(extsort.Sorter[occurrence[S]], parallel.Parts(s.Pairs(), runPairs))
	total, items := 0, newItems(s.Corpus)
	for _, w := range parallel.For(len(byTarget), func(w *scratch, run int) {
		s.equip(&w.worker)
		w.records = w.records[:0]
		for i, to := parallel.Part(run, s.Pairs(), runPairs); i < to; i++ {
			w.found = w.grammar.AppendRules(w.found[:0], i)
			plain := items.none(s.Source.Sentence(i), s.Target.Sentence(i))
			for _, f := range w.found {
				if plain || items.match(s.flatten(&w.worker, i, f.Shape)) {
					other := f.Source>>orientationBits<<orientationBits | uint64(f.Orientations)
					w.records = append(w.records, record[S]{Key: f.Target, Value: occurrence[S]{uint32(i), f.Shape, other}})
				}
			}
		}
		byTarget.SetRun(run, w.records)
		w.total += len(w.records)
		stage.Add(1)
	}) {
		total += w.total
	}
	return byTarget, total
}

// A target is a target side that was extracted more than once.
type target struct {
	count     uint32
	sentences []uint32        // only for pruning
	set       *roaring.Bitmap // the same, if there are many
}

// once is the id of every target side that was extracted once. Other ids are an index, then a shard.
const once = math.MaxUint64 >> orientationBits

func (s *scorer[S]) target(id uint64) *target {
	return &s.targets[id%extsort.Shards][id/extsort.Shards]
}

// countTargets counts the target sides and estimates the discounts. It returns
// the occurrences keyed by their source side, with those of one rule together.
func (s *scorer[S]) countTargets(byTarget extsort.Sorter[occurrence[S]], stage *progress.Stage) extsort.Sorter[occurrence[S]] {
	type scratch struct {
		buffer  extsort.Buffer[occurrence[S]]
		sources []uint64
		targets []target
		counts  kneserney.CountsOfCounts
	}
	bySource := make(extsort.Sorter[occurrence[S]], extsort.Shards)
	var counts kneserney.CountsOfCounts
	for _, w := range parallel.For(extsort.Shards, func(w *scratch, shard int) {
		records := byTarget.Drain(shard, &w.buffer)
		var sentences []uint32
		w.targets = w.targets[:0]
		for group := range extsort.Groups(records) {
			id := uint64(once)
			if len(group) > 1 {
				id = uint64(len(w.targets)*extsort.Shards + shard)
				t := target{count: uint32(len(group))}
				if s.significance != nil {
					from := len(sentences)
					sentences = appendSentences(sentences, group)
					t.sentences, t.set = sentences[from:], setIfLarge(sentences[from:])
				}
				w.targets = append(w.targets, t)
			}
			w.sources = w.sources[:0]
			for i := range group {
				o := &group[i].Value
				w.sources = append(w.sources, o.otherSide())
				group[i].Key, o.other = o.otherSide()<<orientationBits, id<<orientationBits|o.other%(1<<orientationBits)
			}
			addRunLengths(&w.counts, w.sources)
		}
		s.targets[shard] = slices.Clone(w.targets)
		bySource.SetRun(shard, records)
		stage.Add(1)
	}) {
		for i, n := range w.counts {
			counts[i] += n
		}
	}
	s.discounts, _ = counts.Discounts()
	return bySource
}

// addRunLengths records how often each distinct value occurs.
func addRunLengths(counts *kneserney.CountsOfCounts, values []uint64) {
	slices.Sort(values)
	from := 0
	for to := range values {
		if to+1 == len(values) || values[to+1] != values[to] {
			counts.Add(uint32(to + 1 - from))
			from = to + 1
		}
	}
}

// appendSentences appends the distinct sentences of records, in order.
func appendSentences[S any](sentences []uint32, records []record[S]) []uint32 {
	from := len(sentences)
	for i := range records {
		sentences = append(sentences, records[i].Value.sentence)
	}
	slices.Sort(sentences[from:])
	return sentences[:from+len(slices.Compact(sentences[from:]))]
}
