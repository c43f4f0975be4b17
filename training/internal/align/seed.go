package align

import (
	"math"
	"slices"

	"github.com/targum-mt/targum/internal/kernel"
	"github.com/targum-mt/targum/internal/run/job"
	"github.com/targum-mt/targum/internal/run/parallel"
	"github.com/targum-mt/targum/store"
	"github.com/targum-mt/targum/store/vocab"
	"github.com/targum-mt/targum/training/internal/corpus"
)

// A seed is one direction of Model 1, which finds the few pairs of stems that are
// worth a cell. Position plays no part in it, so it can take all occurrences
// of one generated stem together, and one dense row is all the lookup that it needs.
type seed struct {
	given     *corpus.Side
	sentences [][]uint32 // for each generated stem: the pair of each occurrence
	rows      [][]entry  // for each generated stem; nil before the first iteration
	scales    []float32  // for each given stem: what makes probabilities of its counts
	reserve   float64
	// The spellings of the generated and the given stems, for a joint recipe.
	spellings, givenSpellings []signature
}

// An entry counts the links from a given stem, or from noWord.
type entry struct {
	Stem  uint32
	Count float32
}

const noWord = vocab.Begin

func (t *trainer) newSeeds() {
	parallel.Each(2, func(side int) {
		t.seeds[side] = &seed{
			given: t.text[1-side], sentences: t.text.occurrences(side), rows: make([][]entry, t.stems[side].Len()),
			spellings: t.spellings[side], givenSpellings: t.spellings[1-side], reserve: 2 * float64(t.reserve(side)),
		}
	})
}

type seedScratch struct {
	slots   []slot // by given stem; zero between rows
	entries []entry
}

type slot struct {
	prob float32
	sum  float64 // of 1 / the probability of each occurrence that the stem stood opposite
}

// iterateSeeds is one step of EM in both directions. It returns the log likelihood that it started from.
func (t *trainer) iterateSeeds(j job.Job, step string) (logLikelihood [2]count, _ error) {
	type result struct {
		Row           []entry
		LogLikelihood count
	}
	sources := len(t.seeds[sourceSide].rows)
	locate := func(part int) (side, stem int) {
		side = kernel.OneIf(part >= sources)
		return side, part - side*sources
	}
	parts := sources + len(t.seeds[targetSide].rows)
	results, err := job.Map(j, step, parts, func(w *[2]seedScratch, part int) (result, error) {
		side, stem := locate(part)
		logLikelihood := t.seeds[side].iterate(&w[side], stem)
		return result{t.seeds[side].rows[stem], logLikelihood}, nil
	})
	if err != nil {
		return logLikelihood, err
	}
	for part, r := range results {
		side, stem := locate(part)
		t.seeds[side].rows[stem], logLikelihood[side] = r.Row, logLikelihood[side]+r.LogLikelihood
	}
	parallel.Each(2, func(side int) { t.seeds[side].rescale() })
	return logLikelihood, nil
}

// iterate replaces the counts of one stem.
func (s *seed) iterate(w *seedScratch, stem int) (logLikelihood count) {
	if w.slots == nil {
		w.slots, w.entries = make([]slot, len(s.given.Words)), make([]entry, len(s.given.Words)+1)
	}
	if s.scales == nil {
		logLikelihood = s.cooccur(w, stem)
	} else {
		logLikelihood = s.refine(w, stem)
	}
	for i := 0; s.spellings != nil && i < len(s.rows[stem]); i++ {
		e := &s.rows[stem][i]
		e.Count += float32(kinship * likeness(s.spellings[stem], s.givenSpellings[e.Stem]))
	}
	return logLikelihood
}

func (s *seed) rescale() {
	totals := make([]float64, len(s.given.Words))
	for _, row := range s.rows {
		for _, e := range row {
			totals[e.Stem] += float64(e.Count)
		}
	}
	s.scales = make([]float32, len(totals))
	for stem, total := range totals {
		s.scales[stem] = float32(1 / (total + s.reserve))
	}
}

// cooccur makes the first counts, for which all links of a pair are equally likely.
func (s *seed) cooccur(w *seedScratch, stem int) (logLikelihood count) {
	seen := 0
	for _, i := range s.sentences[stem] {
		words := s.given.Opened(int(i))
		share := 1 / float64(len(words))
		for _, word := range words {
			w.entries[seen].Stem = word
			seen += kernel.OneIf(math.Float64bits(w.slots[word].sum) == 0)
			w.slots[word].sum += share
		}
	}
	for i, e := range w.entries[:seen] {
		w.entries[i].Count, w.slots[e.Stem].sum = float32(w.slots[e.Stem].sum), 0
	}
	s.rows[stem] = slices.Clone(w.entries[:seen])
	return -countOf(float64(len(s.sentences[stem])) * math.Log(float64(len(s.rows))))
}

// refine replaces the counts of a stem, and drops the negligible ones.
func (s *seed) refine(w *seedScratch, stem int) (logLikelihood count) {
	row, sentences := s.rows[stem], s.sentences[stem]
	for _, e := range row {
		w.slots[e.Stem] = slot{prob: e.Count * s.scales[e.Stem]}
	}
	var likelihood product
	for k, i := range sentences {
		const ahead = 4
		store.Prefetch(&s.given.Opened(int(sentences[min(k+ahead, len(sentences)-1)]))[0])
		words, total := s.given.Opened(int(i)), float32(floor)
		for _, word := range words {
			total += w.slots[word].prob
		}
		share := 1 / float64(total)
		for _, word := range words {
			w.slots[word].sum += share
		}
		likelihood.times(float64(total) / float64(len(words)))
	}
	var most float32
	for i, e := range row {
		slot := &w.slots[e.Stem]
		row[i].Count, slot.prob = slot.prob*float32(slot.sum), 0
		most = max(most, row[i].Count)
	}
	least := negligible(0.01, most)
	kept := slices.DeleteFunc(row, func(e entry) bool { return e.Count < least && e.Stem != noWord })
	s.rows[stem] = kept
	if len(kept) < cap(kept)/2 {
		s.rows[stem] = slices.Clone(kept)
	}
	return countOf(likelihood.log())
}

// harvest makes a cell of each pair of stems that either seed has kept, and returns their counts.
func (t *trainer) harvest() *counts {
	seeds := t.seeds
	bySource := make([][]entry, len(seeds[sourceSide].rows))
	for target, row := range seeds[targetSide].rows {
		for _, e := range row {
			bySource[e.Stem] = append(bySource[e.Stem], entry{uint32(target), e.Count})
		}
	}
	c := t.newCounts(0)
	for _, e := range bySource[noWord] {
		c.null[targetSide][e.Stem] = countOf(e.Count)
	}
	bySource[noWord] = nil
	latest := make([]int, len(seeds[targetSide].rows)) // for each target stem: 1 + its last cell
	for source := range uint32(len(bySource)) {
		first := len(t.cells)
		for side, row := range [2][]entry{seeds[sourceSide].rows[source], bySource[source]} {
			for _, e := range row {
				if e.Stem == noWord {
					c.null[sourceSide][source] = countOf(e.Count)
					continue
				}
				if latest[e.Stem] <= first {
					t.cells, c.cells = append(t.cells, cell{Word: source, Parent: e.Stem}), append(c.cells, 0, 0)
					latest[e.Stem] = len(t.cells)
				}
				c.cells[2*(latest[e.Stem]-1)+side] = countOf(e.Count)
			}
		}
	}
	t.seeds = [2]*seed{}
	return c
}
