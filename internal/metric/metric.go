package metric

import (
	"github.com/targum-mt/targum/internal/format/enum"
	"github.com/targum-mt/targum/internal/run/parallel"
)

// A Metric is a way to score translations.
type Metric int

// The metrics.
const (
	BLEU Metric = iota
	ChrF
	NIST
	WER
	PER
	Metrics // their number
)

var names = []string{BLEU: "BLEU", ChrF: "chrF", NIST: "NIST", WER: "WER", PER: "PER"}

func (m Metric) String() string { return names[m] }

// Set parses the name of a metric, in any letter case.
func (m *Metric) Set(name string) error { return enum.Parse(m, names, name) }

// Type names the values of Set in a command's help.
func (*Metric) Type() string { return "NAME" }

// Stats are the counts that determine a score. Those of a corpus are the sum of its sentences'.
type Stats []int64

// Zero returns the Stats of no sentences.
func (m Metric) Zero() Stats {
	return make(Stats, [...]int{BLEU: bleuCounts, ChrF: 3 * chrFOrder, NIST: nistCounts, WER: 2, PER: 2}[m])
}

// Add adds o to s so many times, which may be -1.
func (s Stats) Add(o Stats, times int64) {
	for i, n := range o[:len(s)] {
		s[i] += times * n
	}
}

// Score is from 0 to 100 for BLEU and chrF, about 0 to 12 for NIST, and the errors in 100 reference words for the rest.
func (m Metric) Score(s Stats) float64 {
	switch m {
	case BLEU:
		return (*BLEUStats)(s).Score()
	case ChrF:
		return chrFScore(s)
	case NIST:
		return nistScore(s)
	}
	return 100 * float64(s[0]) / float64(max(s[1], 1))
}

// Gain is the score on a scale like BLEU's, on which more is better.
func (m Metric) Gain(s Stats) float64 {
	return [...]float64{BLEU: 1, ChrF: 1, NIST: 8, WER: -1, PER: -1}[m] * m.Score(s)
}

// A Scorer holds the references of a corpus, prepared to score many translations. It is safe for concurrent use.
type Scorer struct {
	Metric
	references []*reference
	info       information // for NIST
}

// NewScorer takes the references of each sentence. Giving none is like giving an empty one.
func NewScorer(m Metric, tokenize Tokenizer, references [][]string) *Scorer {
	s := &Scorer{Metric: m, references: make([]*reference, len(references))}
	parallel.Each(len(references), func(i int) { s.references[i] = newReference(m, tokenize, references[i]) })
	if m == NIST {
		s.info = newInformation(s.references)
	}
	return s
}

// Sentences is the size of the corpus.
func (s *Scorer) Sentences() int { return len(s.references) }

// Words is the length of a sentence's first reference.
func (s *Scorer) Words(sentence int) int { return len(s.references[sentence].coded[0]) }

// AppendStats appends the Stats of a translation of a sentence.
func (s *Scorer) AppendStats(stats Stats, sentence int, hypothesis string) Stats {
	r := s.references[sentence]
	if s.Metric == ChrF {
		return append(stats, chrFStats(hypothesis, r.texts)...)
	}
	coded := make([]int32, 0, 64) // on the stack, unless it grows
	for _, word := range r.words(hypothesis) {
		coded = append(coded, r.ids[word])
	}
	switch s.Metric {
	case BLEU:
		return r.appendBLEU(stats, coded)
	case NIST:
		return r.appendNIST(stats, coded, s.info)
	case WER:
		return r.appendErrors(stats, coded, editDistance)
	}
	return r.appendErrors(stats, coded, bagDistance)
}

// Each returns the Stats of a translation of each sentence.
func (s *Scorer) Each(hypotheses []string) []Stats {
	all := make([]Stats, len(hypotheses))
	parallel.Each(len(all), func(i int) { all[i] = s.AppendStats(nil, i, hypotheses[i]) })
	return all
}

// Sum returns the Stats of a corpus.
func (m Metric) Sum(sentences []Stats) Stats {
	total := m.Zero()
	for _, s := range sentences {
		total.Add(s, 1)
	}
	return total
}

// Corpus scores a translation of each sentence.
func (s *Scorer) Corpus(hypotheses []string) float64 { return s.Score(s.Sum(s.Each(hypotheses))) }

// TokenizerFor returns the tokeniser for text that is already tokenised, or for raw text.
func TokenizerFor(tokenized bool) Tokenizer {
	if tokenized {
		return SplitSpaces
	}
	return Tokenize13a
}
