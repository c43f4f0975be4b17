package metric

import "strings"

// An Evaluation scores one system by every metric, or compares two.
type Evaluation struct {
	References [][]string // of each sentence
	Systems    []*System

	Splitting  Splitting
	Lowercase  bool
	Confidence bool   // whether to find intervals
	Seed       uint64 // of the bootstrap

	PValues [Metrics]float64 // of the difference between two systems
}

// A System is a translation of each sentence, and what Evaluation.Score finds about it.
type System struct {
	Name  string
	Texts []string

	Stats     [Metrics][]Stats // of each sentence
	Scores    [Metrics]float64
	Intervals [Metrics][2]float64
}

// Sentence returns the scores of one sentence.
func (s *System) Sentence(i int) (scores [Metrics]float64) {
	for m := range Metrics {
		scores[m] = m.SentenceScore(s.Stats[m][i])
	}
	return scores
}

// Score fills in the results. It settles an automatic Splitting, and sets Confidence if there are two systems.
func (e *Evaluation) Score() {
	var references [][]string
	for _, texts := range e.References {
		references = append(references, e.fold(texts))
	}
	e.Splitting = e.Splitting.For(references)
	e.Confidence = e.Confidence || len(e.Systems) > 1
	for m := range Metrics {
		scorer := NewScorer(m, e.Splitting.Tokenizer(), references)
		for _, s := range e.Systems {
			s.Stats[m] = scorer.Each(e.fold(s.Texts))
			s.Scores[m] = m.Score(m.Sum(s.Stats[m]))
		}
		if e.Confidence {
			e.bootstrap(m)
		}
	}
}

func (e *Evaluation) bootstrap(m Metric) {
	resampled := make([][]float64, len(e.Systems))
	for i, s := range e.Systems {
		resampled[i] = m.Resample(s.Stats[m], e.Seed)
		s.Intervals[m] = Interval(resampled[i])
	}
	if len(e.Systems) > 1 {
		difference := e.Systems[0].Scores[m] - e.Systems[1].Scores[m]
		e.PValues[m] = PValue(difference, resampled[0], resampled[1])
	}
}

func (e *Evaluation) fold(texts []string) (folded []string) {
	if !e.Lowercase {
		return texts
	}
	for _, text := range texts {
		folded = append(folded, strings.ToLower(text))
	}
	return folded
}
