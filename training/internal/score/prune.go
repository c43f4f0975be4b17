package score

import (
	"math"
	"slices"

	"github.com/targum-mt/targum/internal/format/enum"
	"github.com/targum-mt/targum/internal/kernel"
	"github.com/targum-mt/targum/training/internal/corpus"
)

// Pruning says when to drop the rules that chance could explain (Johnson et al. 2007).
type Pruning int

// The choices. A small corpus needs its rare rules, and its table is small anyway.
const (
	PruneIfLarge Pruning = iota
	PruneAlways
	PruneNever
)

// LargeCorpus is the number of source words from which PruneIfLarge prunes.
const LargeCorpus = 1_250_000

var pruningNames = []string{PruneIfLarge: "auto", PruneAlways: "always", PruneNever: "never"}

func (p Pruning) String() string { return pruningNames[p] }

// Set parses the name of a choice.
func (p *Pruning) Set(name string) error { return enum.Parse(p, pruningNames, name) }

// Type names the values of Set in a command's help.
func (*Pruning) Type() string { return "WHEN" }

// Applies says whether the rules of a corpus are pruned.
func (p Pruning) Applies(c *corpus.Corpus) bool {
	return p == PruneAlways || p == PruneIfLarge && c.Source.Tokens() >= LargeCorpus
}

// significance is Fisher's exact test on sentence counts.
type significance struct {
	logFactorials []float64
	threshold     float64 // of -log p
}

func newSignificance(sentences int) *significance {
	// Just too strict for two sides that occur once, in the same pair: α + ε in the paper.
	s := &significance{make([]float64, sentences+1), math.Log(float64(sentences)) + 0.01}
	for n := 2; n <= sentences; n++ {
		s.logFactorials[n] = s.logFactorials[n-1] + math.Log(float64(n))
	}
	return s
}

// surprise is -log of the chance that sets of a and b sentences share at least joint.
func (s *significance) surprise(joint, a, b int) float64 {
	f, n := s.logFactorials, len(s.logFactorials)-1
	if joint*n <= a*b { // no more than expected, so the chance is about a half or more
		return 0
	}
	logFirst := f[a] + f[n-a] + f[b] + f[n-b] - f[n] - f[joint] - f[a-joint] - f[b-joint] - f[n-a-b+joint]
	sum := 1.0
	for k, term := joint, 1.0; k < min(a, b) && term > 1e-9*sum; k++ {
		term *= float64((a-k)*(b-k)) / float64((k+1)*(n-a-b+k+1))
		sum += term
	}
	return -logFirst - math.Log(sum)
}

// scatteredSentences is sentencesOf for records in any order.
func (s *scorer[S]) scatteredSentences(w *worker[S], records []record[S]) (n int) {
	if w.seen == nil {
		w.seen = make([]bool, s.Pairs())
	}
	for i := range records {
		seen := &w.seen[records[i].Value.sentence]
		n, *seen = n+kernel.OneIf(!*seen), true
	}
	for i := range records {
		w.seen[records[i].Value.sentence] = false
	}
	return n
}

// prune keeps the significant rules among w.kept, which have one source side and these occurrences.
// A word keeps its likeliest rules in any case, or it would go untranslated.
func (s *scorer[S]) prune(w *worker[S], records []record[S]) {
	first := &records[0].Value
	cut := w.grammar.Cut(int(first.sentence), first.shape)
	isWord := cut.Arity == 0 && cut.Source.End-cut.Source.Start == 1
	if len(records) == 1 && !isWord {
		w.kept = w.kept[:0]
		return
	}
	most := 0
	for _, occurrences := range w.kept {
		most = max(most, len(occurrences))
	}
	sentences := 0
	if most > 1 {
		sentences = s.scatteredSentences(w, records)
	}
	w.kept = slices.DeleteFunc(w.kept, func(occurrences []record[S]) bool {
		if isWord && len(occurrences) == most {
			return false
		}
		if len(occurrences) == 1 { // some would pass, but they are a third of the table and add no BLEU
			return true
		}
		surprise := s.significance.surprise(sentencesOf(occurrences), sentences, occurrences[0].Value.targetSentences())
		return surprise <= s.significance.threshold
	})
}
