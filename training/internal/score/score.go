// Package score turns aligned sentences into a rule table, and derives tables from tables.
//
// A rule has Moses's four scores: p(f|e), lex(f|e), p(e|f) and lex(e|f). The
// phrase probabilities are relative frequencies of counts smoothed by absolute
// discounting (Foster et al. 2006). Lexical weights (Koehn et al. 2003) use the
// rule's most frequent word alignment. Reordering is msd-bidirectional-fe.
package score

import (
	"cmp"
	"math"
	"slices"

	"github.com/targum-mt/targum/internal/kernel"
	"github.com/targum-mt/targum/internal/lm/kneserney"
	"github.com/targum-mt/targum/internal/model/feature"
	"github.com/targum-mt/targum/internal/run/extsort"
	"github.com/targum-mt/targum/internal/run/job"
	"github.com/targum-mt/targum/internal/run/parallel"
	"github.com/targum-mt/targum/store/rules"
	"github.com/targum-mt/targum/training/internal/align"
	"github.com/targum-mt/targum/training/internal/extract"
)

// How many scores a rule has, and how many more Options.Counts adds.
const (
	Scores     = 4
	Indicators = 2
)

// Options say how to score phrase pairs. The zero value is as Moses does, but for pruning.
type Options struct {
	Pruning    Pruning
	Reordering feature.Reordering
	// Counts adds a score of -1 for a pair that was extracted once, and another for twice.
	Counts bool
	// Classifier smooths orientations towards a classifier, which has the logistic loss unless Hinge is set.
	Classifier, Hinge bool
	// Hierarchical counts orientations between blocks of phrases.
	Hierarchical bool
}

type scorer[S any] struct {
	*extract.Bitext
	Options
	classifier   *classifier
	newGrammar   func() extract.Grammar[S]
	oriented     bool // whether rules get reordering scores
	dictionary   *align.Dictionary
	discounts    kneserney.Discounts
	significance *significance // nil for no pruning
}

// Phrases extracts and scores the phrase pairs of a corpus. Like all new tables, it is not yet ranked.
func Phrases(b *extract.Bitext, o Options, j job.Job) (*rules.Table, error) {
	s := scorer[extract.Pair]{Bitext: b, Options: o, oriented: true}
	s.newGrammar = func() extract.Grammar[extract.Pair] {
		return &extract.Phrases{Bitext: b, Hierarchical: o.Hierarchical}
	}
	return s.table("phrases", j)
}

// Hiero does the same for hierarchical rules.
func Hiero(b *extract.Bitext, pruning Pruning, j job.Job) (*rules.Table, error) {
	s := scorer[extract.Gapped]{Bitext: b, Options: Options{Pruning: pruning}}
	s.newGrammar = func() extract.Grammar[extract.Gapped] {
		return &extract.Hiero{Bitext: b, Tight: pruning.Applies(b.Corpus)}
	}
	return s.table("rules", j)
}

// Trees does the same for tree fragments.
func Trees(b *extract.Bitext, o extract.TreeOptions, pruning Pruning, j job.Job) (*rules.Table, error) {
	s := scorer[extract.Fragment]{Bitext: b, Options: Options{Pruning: pruning}}
	o.Composed = cmp.Or(o.Composed, extract.DefaultComposed)
	s.newGrammar = func() extract.Grammar[extract.Fragment] { return &extract.Trees{Bitext: b, TreeOptions: o} }
	return s.table("rules", j)
}

func (s *scorer[S]) table(name string, j job.Job) (*rules.Table, error) {
	stage := j.Start(name, parallel.Parts(s.Pairs(), runPairs)+2*extsort.Shards)
	defer stage.Close()
	sorted, err := s.extractAll(j, stage)
	if err == nil {
		sorted, err = s.countTargets(sorted, j, stage)
	}
	if err != nil {
		return nil, err
	}
	extracted := sorted.Len()
	if s.Pruning.Applies(s.Corpus) {
		s.significance = newSignificance(s.Pairs())
	}
	parallel.Each(2, func(i int) {
		if i == 0 {
			s.dictionary = align.NewDictionary(s.Corpus, s.Links)
		} else if s.Classifier {
			s.classifier = newClassifier(s.Bitext, s.Options)
		}
	})

	type scored struct {
		groups []rules.Group
		err    error
	}
	builder := rules.NewBuilder(int(rules.SourceOpen(len(s.Source.Words), uint32(2*len(s.Labels)))))
	for shard := range parallel.Map(parallel.Count(extsort.Shards), func(w *worker[S], shard int) scored {
		s.equip(w)
		var groups []rules.Group
		records, err := w.buffer.Drain(sorted, shard)
		for source := range extsort.Groups(records) {
			if g := s.group(w, source); len(g.Rules) > 0 {
				groups = append(groups, g)
			}
		}
		return scored{groups, err}
	}) {
		if shard.err != nil {
			return nil, shard.err
		}
		for _, g := range shard.groups {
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

// A worker is one goroutine's scratch.
type worker[S any] struct {
	grammar extract.Grammar[S]
	buffer  extsort.Buffer[occurrence[S]]
	kept    [][]record[S] // the occurrences of each rule of a source side
	seen    []bool        // by sentence; false between uses
	flat    []uint32
	means   []mean
	links   []byte
	symbols []uint32 // the unused rest of a block that rules' sides are kept in
}

func (s *scorer[S]) equip(w *worker[S]) {
	if w.grammar == nil {
		w.grammar = s.newGrammar()
	}
}

// flatten returns the words and gaps of a rule's sides, until the next call.
func (s *scorer[S]) flatten(w *worker[S], pair int, shape S) (source, target []uint32) {
	cut := w.grammar.Cut(pair, shape)
	source = cut.AppendSource(w.flat[:0], s.Source.Sentence(pair))
	w.flat = cut.AppendTarget(source, s.Target.Sentence(pair))
	return w.flat[:len(source)], w.flat[len(source):]
}

func (w *worker[S]) keep(side []uint32) (kept []uint32) {
	if len(side) > len(w.symbols) {
		w.symbols = make([]uint32, 16<<10)
	}
	n := copy(w.symbols, side)
	kept, w.symbols = w.symbols[:n:n], w.symbols[n:]
	return kept
}

// group scores the rules of one source side, given its occurrences.
func (s *scorer[S]) group(w *worker[S], records []record[S]) rules.Group {
	w.kept = w.kept[:0]
	for from, to := 0, 0; from < len(records); from = to {
		to++
		for to < len(records) && records[to].Value.other&firstBit == 0 {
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
	g := rules.Group{Count: float32(len(records)), Rules: make([]rules.Rule, len(w.kept))}
	scores := make([]float32, 0, (Scores+Indicators)*len(w.kept))
	var counts orientations
	if s.Reordering.SourceOnly {
		counts = countOrientations(records)
	}
	for i, occurrences := range w.kept {
		o, r := &occurrences[0].Value, &g.Rules[i]
		source, target := w.grammar.Spell(int(o.sentence), o.shape)
		r.Target = w.keep(target)
		if i == 0 {
			g.Source = w.keep(source)
		}
		if !s.Reordering.SourceOnly {
			counts = countOrientations(occurrences)
		}
		if s.oriented {
			r.Reordering = s.reordering(counts, source, target)
		}
		links := s.commonLinks(w, occurrences)
		source, target = s.flatten(w, int(o.sentence), o.shape)
		w.means = append(w.means[:0], make([]mean, len(w.flat))...)
		inverse, direct := lexicalWeights(s.dictionary, source, target, links, w.means)
		r.Links = amongBrackets(links, r.Target, len(target))
		count := float64(len(occurrences)) - s.discounts.Of(uint32(len(occurrences)))
		from := len(scores)
		givenTarget, givenSource := count/float64(o.targetCount()), count/float64(len(records))
		scores = append(scores, logOf(givenTarget), logOf(inverse), logOf(givenSource), logOf(direct))
		if s.Counts {
			once, twice := kernel.OneIf(len(occurrences) == 1), kernel.OneIf(len(occurrences) == 2)
			scores = append(scores, -float32(once), -float32(twice))
		}
		r.Scores = scores[from:]
	}
	return g
}

// amongBrackets moves links from places among so many words and gaps to those in target, which may also have brackets.
func amongBrackets(links rules.Links, target []uint32, flat int) rules.Links {
	if len(target) == flat {
		return links
	}
	var places []byte
	for at, symbol := range target {
		if rules.IsWord(symbol) || rules.IsGap(symbol) {
			places = append(places, byte(at))
		}
	}
	moved := []byte(links)
	for i := 1; i < len(moved); i += 2 {
		moved[i] = places[moved[i]]
	}
	return rules.Links(moved)
}

// LogFloor is the least score of a rule, as in Moses.
const LogFloor = -100

func logOf(p float64) float32 { return rules.Round(float32(max(math.Log(p), LogFloor))) }

// commonLinks returns the most frequent word alignment among a few evenly spread occurrences.
func (s *scorer[S]) commonLinks(w *worker[S], occurrences []record[S]) rules.Links {
	const sample = 7
	var seen [sample][]byte
	var best []byte
	w.links = w.links[:0]
	for i, n, most := 0, min(sample, len(occurrences)), -1; i < n; i++ {
		o, from := &occurrences[i*len(occurrences)/n].Value, len(w.links)
		cut := w.grammar.Cut(int(o.sentence), o.shape)
		w.links = cut.AppendLinks(w.links, s.Links[o.sentence])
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
