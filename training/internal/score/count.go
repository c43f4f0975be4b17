package score

import (
	"github.com/targum-mt/targum/internal/kernel"
	"github.com/targum-mt/targum/internal/lm/kneserney"
	"github.com/targum-mt/targum/internal/model/feature"
	"github.com/targum-mt/targum/internal/run/extsort"
	"github.com/targum-mt/targum/internal/run/job"
	"github.com/targum-mt/targum/internal/run/parallel"
	"github.com/targum-mt/targum/internal/run/progress"
	"github.com/targum-mt/targum/training/internal/extract"
)

// An occurrence is one extraction of a rule. It is sorted twice, by a 64-bit hash of one
// side each time, and carries all that it needs of the other side, so no table of sides is kept.
type occurrence[S any] struct {
	sentence uint32
	shape    S
	// other holds the two orientations in its low bits. Above them is first the source's hash. For the second sort,
	// there is a bit that marks a rule's first occurrence, then the target's count, then its number of sentences.
	other uint64
}

const (
	orientationMask = 1<<4 - 1
	firstBit        = 1 << 4
	countShift      = 5
	sentencesShift  = 35
	maxCount        = 1<<(64-sentencesShift) - 1
)

func (o *occurrence[S]) targetCount() int     { return int(o.other >> countShift & maxCount) }
func (o *occurrence[S]) targetSentences() int { return int(o.other >> sentencesShift) }

func (o *occurrence[S]) orientations() (backward, forward feature.Orientation) {
	return feature.Orientation(o.other & 3), feature.Orientation(o.other >> 2 & 3)
}

type (
	record[S any] = extsort.Record[occurrence[S]]
	runs[S any]   = extsort.Runs[occurrence[S]]
)

const runPairs = 2048

// extractAll returns every occurrence, keyed by its target side.
func (s *scorer[S]) extractAll(j job.Job, stage *progress.Stage) (runs[S], error) {
	type scratch struct {
		worker[S]
		found   []extract.Found[S]
		records []record[S]
	}
	space, items := j.SortSpace(), newItems(s.Corpus)
	runs := parallel.Parts(s.Pairs(), runPairs)
	return job.Map(j, "extract", runs, func(w *scratch, run int) (extsort.Run[occurrence[S]], error) {
		defer stage.Add(1)
		s.equip(&w.worker)
		w.records = w.records[:0]
		for i, to := parallel.Part(run, s.Pairs(), runPairs); i < to; i++ {
			w.found = w.grammar.AppendRules(w.found[:0], i)
			plain := items.none(s.Source.Sentence(i), s.Target.Sentence(i))
			for _, f := range w.found {
				if plain || items.match(s.flatten(&w.worker, i, f.Shape)) {
					other := f.Source&^orientationMask | uint64(f.Orientations)
					o := occurrence[S]{uint32(i), f.Shape, other}
					w.records = append(w.records, record[S]{Key: f.Target, Value: o})
				}
			}
		}
		return w.buffer.NewRun(space, w.records)
	})
}

// countTargets counts the target sides and estimates the discounts. It returns
// the occurrences keyed by their source side, with those of one rule together.
func (s *scorer[S]) countTargets(byTarget runs[S], j job.Job, stage *progress.Stage) (bySource runs[S], _ error) {
	type counted struct {
		Run   extsort.Run[occurrence[S]]
		Rules kneserney.CountsOfCounts
	}
	space := j.SortSpace()
	type buffer = extsort.Buffer[occurrence[S]]
	shards, err := job.Map(j, "targets", extsort.Shards, func(b *buffer, shard int) (c counted, _ error) {
		defer stage.Add(1)
		records, err := b.Drain(byTarget, shard)
		if err != nil {
			return c, err
		}
		for target := range extsort.Groups(records) {
			count, sentences := min(len(target), maxCount), min(sentencesOf(target), maxCount)
			counts := uint64(count)<<countShift | uint64(sentences)<<sentencesShift
			for i := range target {
				o := &target[i].Value
				target[i].Key = o.other &^ orientationMask
				o.other = counts | o.other&orientationMask
			}
			b.Sort(target)
			for rule := range extsort.Groups(target) {
				rule[0].Value.other |= firstBit
				c.Rules.Add(uint32(len(rule)))
			}
		}
		c.Run, err = b.NewRun(space, records)
		return c, err
	})
	if err != nil {
		return nil, err
	}
	var counts kneserney.CountsOfCounts
	for _, c := range shards {
		bySource = append(bySource, c.Run)
		for i, n := range c.Rules {
			counts[i] += n
		}
	}
	s.discounts, _ = counts.Discounts()
	return bySource, nil
}

// sentencesOf counts the sentences of records that are in the order of the corpus.
func sentencesOf[S any](records []record[S]) int {
	n := 1
	for i := 1; i < len(records); i++ {
		n += kernel.OneIf(records[i].Value.sentence != records[i-1].Value.sentence)
	}
	return n
}
