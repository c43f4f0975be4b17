// Package score turns aligned sentences into a rule table, and derives tables from tables.
//
// A rule has Moses's four scores: p(f|e), lex(f|e), p(e|f) and lex(e|f). The
// phrase probabilities are relative frequencies of counts smoothed by absolute
// discounting (Foster et al. 2006). Lexical weights (Koehn et al. 2003) use the
// rule's most frequent word alignment. Reordering is msd-bidirectional-fe.
package score

import (
	"math"
	"slices"

	"github.com/targum-mt/targum/decoder/feature"
	"github.com/targum-mt/targum/internal/extsort"
	"github.com/targum-mt/targum/internal/parallel"
	"github.com/targum-mt/targum/internal/progress"
	"github.com/targum-mt/targum/lm/kneserney"
	"github.com/targum-mt/targum/store/rules"
	"github.com/targum-mt/targum/training/align"
	"github.com/targum-mt/targum/training/corpus"
	"github.com/targum-mt/targum/training/extract"
)

const (
	// MaxPhrase is the most words on one side of a phrase pair.
	MaxPhrase = 7
	// Scores is the number of scores that a rule has.
	Scores = 4
)

type scorer struct {
	corpus       *corpus.Corpus
	links        [][]align.Link
	dictionary   *align.Dictionary
	targets      [extsort.Shards][]target
	discounts    kneserney.Discounts
	significance *significance // nil for no pruning
}

// Phrases extracts and scores the phrase pairs of a corpus. The table is not yet ranked.
func Phrases(c *corpus.Corpus, links [][]align.Link, pruning Pruning, log progress.Log) (*rules.Table, error) {
	stage := log.Start("phrases", parallel.Parts(c.Pairs(), runPairs)+2*extsort.Shards)
	defer stage.Close()
	s := &scorer{corpus: c, links: links}
	dictionaries := make(chan *align.Dictionary, 1)
	go func() { dictionaries <- align.NewDictionary(c, links) }()
	byTarget, extracted := s.extractAll(stage)
	if pruning.applies(extracted) {
		s.significance = newSignificance(c.Pairs())
	}
	bySource := s.countTargets(byTarget, stage)
	s.dictionary = <-dictionaries

	builder := rules.NewBuilder(len(c.Source.Words))
	for groups := range parallel.Map(parallel.Count(extsort.Shards), func(w *worker, shard int) (groups []rules.Group) {
		for records := range extsort.Groups(bySource.Shard(shard, &w.buffer)) {
			if g := s.group(w, records); len(g.Rules) > 0 {
				groups = append(groups, g)
			}
		}
		return groups
	}) {
		for _, g := range groups {
			builder.Add(g)
		}
		stage.Add(1)
	}
	table, err := builder.Table()
	if err != nil {
		return nil, err
	}
	if s.significance != nil {
		stage.Done("%d extracted, %d distinct significant rules", extracted, table.Len())
	} else {
		stage.Done("%d extracted, %d distinct rules", extracted, table.Len())
	}
	return table, nil
}

// A worker is one goroutine's scratch for scoring.
type worker struct {
	buffer extsort.Buffer[occurrence]
	kept   [][]record // the occurrences of each rule of a source side
	source sentenceSet
	spare  sentenceSet
	links  []byte
}

func within(words []uint32, span extract.Span) []uint32 { return words[span.Start:span.End] }

// group scores the rules of one source side, given its occurrences.
func (s *scorer) group(w *worker, records []record) rules.Group {
	w.kept = w.kept[:0]
	for from, to := 0, 0; from < len(records); from = to {
		id := records[from].Value.otherSide()
		to++
		for to < len(records) && id != once && records[to].Value.otherSide() == id {
			to++
		}
		w.kept = append(w.kept, records[from:to])
	}
	if s.significance != nil {
		s.prune(w, records)
	}
	if len(w.kept) == 0 {
		return rules.Group{}
	}
	first := &records[0].Value
	g := rules.Group{
		Source: within(s.corpus.Source.Sentence(int(first.sentence)), first.Source),
		Count:  float32(len(records)),
		Rules:  make([]rules.Rule, len(w.kept)),
	}
	scores := make([]float32, 0, Scores*len(w.kept))
	for i, occurrences := range w.kept {
		o, r := &occurrences[0].Value, &g.Rules[i]
		r.Target = within(s.corpus.Target.Sentence(int(o.sentence)), o.Target)
		r.Links, r.Reordering = s.commonLinks(w, occurrences), reordering(occurrences)
		targetCount := 1.0
		if id := o.otherSide(); id != once {
			targetCount = float64(s.target(id).count)
		}
		count := float64(len(occurrences)) - s.discounts.Of(uint32(len(occurrences)))
		inverse, direct := lexicalWeights(s.dictionary, g.Source, r.Target, r.Links)
		scores = append(scores, logOf(count/targetCount), logOf(inverse), logOf(count/float64(len(records))), logOf(direct))
		r.Scores = scores[i*Scores:][:Scores]
	}
	return g
}

// LogFloor is the least score of a rule, as in Moses.
const LogFloor = -100

func logOf(p float64) float32 { return rules.Round(float32(max(math.Log(p), LogFloor))) }

func reordering(occurrences []record) (scores rules.Reordering) {
	const smoothing = 0.5
	var counts [len(scores)]int
	for i := range occurrences {
		backward, forward := occurrences[i].Value.orientations()
		counts[backward]++
		counts[feature.Orientations+forward]++
	}
	for i, count := range counts {
		scores[i] = logOf((float64(count) + smoothing) / (float64(len(occurrences)) + feature.Orientations*smoothing))
	}
	return scores
}

// commonLinks returns the most frequent word alignment among a few evenly spread occurrences.
func (s *scorer) commonLinks(w *worker, occurrences []record) rules.Links {
	const sample = 7
	var seen [sample][]byte
	var best []byte
	w.links = w.links[:0]
	for i, n, most := 0, min(sample, len(occurrences)), -1; i < n; i++ {
		o, from := &occurrences[i*len(occurrences)/n].Value, len(w.links)
		for _, l := range s.links[o.sentence] {
			if at := uint8(l.Source) - o.Source.Start; at < o.Source.End-o.Source.Start {
				w.links = append(w.links, at, uint8(l.Target)-o.Target.Start)
			}
		}
		seen[i] = w.links[from:]
		votes := 0
		for _, earlier := range seen[:i] {
			if slices.Equal(earlier, seen[i]) {
				votes++
			}
		}
		if votes > most {
			best, most = seen[i], votes
		}
	}
	return rules.Links(best)
}
