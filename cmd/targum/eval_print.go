package main

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/targum-mt/targum/internal/metric"
	"github.com/targum-mt/targum/store"
)

func spellScore(m metric.Metric, score float64) string {
	if m == metric.NIST {
		return fmt.Sprintf("%.4f", score)
	}
	return fmt.Sprintf("%.2f", score)
}

func (j *evalJob) spell(s *metric.System, m metric.Metric) string {
	if !j.Confidence {
		return spellScore(m, s.Scores[m])
	}
	low, high := spellScore(m, s.Intervals[m][0]), spellScore(m, s.Intervals[m][1])
	return fmt.Sprintf("%s [%s, %s]", spellScore(m, s.Scores[m]), low, high)
}

func (j *evalJob) print() error {
	if j.html != "" {
		writePage := func(w io.Writer) error { return evalPage.Execute(w, j.page()) }
		if err := store.WriteAtomically(j.html, writePage); err != nil {
			return err
		}
	}
	if j.asJSON {
		return json.NewEncoder(os.Stdout).Encode(j.report(0))
	}
	// Programs read standard output, which is either the sentences or the totals. The rest is for people.
	fmt.Fprintln(os.Stderr, j.splittingNote())
	if !j.sentences {
		return writeLines(os.Stdout, j.totals())
	}
	if err := writeLines(os.Stdout, j.sentenceLines()); err != nil || !j.Confidence {
		return err
	}
	return writeLines(os.Stderr, j.totals())
}

func (j *evalJob) splittingNote() string {
	return fmt.Sprintf("split %s (sacreBLEU's tok:%s)", j.Splitting.Describe(), j.Splitting)
}

func writeLines(w io.Writer, lines []string) error {
	_, err := io.WriteString(w, strings.Join(lines, "\n")+"\n")
	return err
}

func (j *evalJob) sentenceLines() (lines []string) {
	for i := range j.References {
		line := fmt.Sprint(i + 1)
		for _, s := range j.Systems {
			for m, score := range s.Sentence(i) {
				line += "\t" + spellScore(metric.Metric(m), score)
			}
		}
		lines = append(lines, line)
	}
	return lines
}

func (j *evalJob) totals() (lines []string) {
	for m := range metric.Metrics {
		line := m.String() + " " + j.spell(j.Systems[0], m)
		if len(j.Systems) > 1 {
			line += fmt.Sprintf("  against %s  p = %.3f", j.spell(j.Systems[1], m), j.PValues[m])
		} else if m == metric.BLEU {
			r := j.report(0)
			line += fmt.Sprintf("  (precisions %.1f/%.1f/%.1f/%.1f, brevity %.3f, length %d/%d, references %d)",
				r.Precisions[0], r.Precisions[1], r.Precisions[2], r.Precisions[3],
				r.BrevityPenalty, r.HypothesisLength, r.ReferenceLength, r.References)
		}
		lines = append(lines, line)
	}
	return lines
}

// byMetric has a value for each metric.
type byMetric[T any] struct {
	BLEU T `json:"bleu"`
	ChrF T `json:"chrf"`
	NIST T `json:"nist"`
	WER  T `json:"wer"`
	PER  T `json:"per"`
}

func named[T any](v [metric.Metrics]T) byMetric[T] {
	return byMetric[T]{v[metric.BLEU], v[metric.ChrF], v[metric.NIST], v[metric.WER], v[metric.PER]}
}

type evalReport struct {
	byMetric[float64]
	Precisions       [4]float64            `json:"precisions"`
	BrevityPenalty   float64               `json:"brevityPenalty"`
	HypothesisLength int64                 `json:"hypothesisLength"`
	ReferenceLength  int64                 `json:"referenceLength"`
	References       int                   `json:"references"`
	Splitting        string                `json:"splitting"`
	Intervals        *byMetric[[2]float64] `json:"intervals,omitempty"`
	Sentences        []byMetric[float64]   `json:"sentences,omitempty"`
	Against          *evalReport           `json:"against,omitempty"`
	PValues          *byMetric[float64]    `json:"pValues,omitempty"`
}

func (j *evalJob) report(which int) *evalReport {
	s := j.Systems[which]
	bleu := (*metric.BLEUStats)(metric.BLEU.Sum(s.Stats[metric.BLEU]))
	r := &evalReport{
		byMetric:         named(s.Scores),
		Precisions:       bleu.Precisions(),
		BrevityPenalty:   bleu.BrevityPenalty(),
		HypothesisLength: bleu[metric.HypothesisLength],
		ReferenceLength:  bleu[metric.ReferenceLength],
		References:       len(j.References[0]),
		Splitting:        j.Splitting.String(),
	}
	if j.Confidence {
		r.Intervals = new(named(s.Intervals))
	}
	for i := 0; j.sentences && i < len(s.Texts); i++ {
		r.Sentences = append(r.Sentences, named(s.Sentence(i)))
	}
	if which+1 < len(j.Systems) {
		r.Against, r.PValues = j.report(which+1), new(named(j.PValues))
	}
	return r
}
