package main

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"html/template"
	"io"
	"os"
	"strings"

	"github.com/sergi/go-diff/diffmatchpatch"

	"github.com/targum-mt/targum/internal/metric"
	"github.com/targum-mt/targum/store"
)

func spellScore(m metric.Metric, score float64) string {
	return fmt.Sprintf("%.*f", map[bool]int{false: 2, true: 4}[m == metric.NIST], score)
}

func (s *system) sentence(i int) (scores [metric.Metrics]float64) {
	for m := range metric.Metrics {
		scores[m] = m.SentenceScore(s.stats[m][i])
	}
	return scores
}

func (j *evalJob) spell(s *system, m metric.Metric) string {
	if !j.confidence {
		return spellScore(m, s.scores[m])
	}
	return fmt.Sprintf("%s [%s, %s]", spellScore(m, s.scores[m]), spellScore(m, s.intervals[m][0]), spellScore(m, s.intervals[m][1]))
}

func (j *evalJob) print(e *evaluation) error {
	if j.html != "" {
		if err := store.WriteAtomically(j.html, func(w io.Writer) error { return evalPage.Execute(w, j.page(e)) }); err != nil {
			return err
		}
	}
	if j.asJSON {
		return json.NewEncoder(os.Stdout).Encode(j.report(e, 0))
	}
	// Programs read standard output, which is either the sentences or the totals. The rest is for people.
	fmt.Fprintln(os.Stderr, j.splittingNote())
	if !j.sentences {
		return writeLines(os.Stdout, j.totals(e))
	}
	if err := writeLines(os.Stdout, e.sentenceLines()); err != nil || !j.confidence {
		return err
	}
	return writeLines(os.Stderr, j.totals(e))
}

func (j *evalJob) splittingNote() string {
	return fmt.Sprintf("split %s (sacreBLEU's tok:%s)", j.splitting.Describe(), j.splitting)
}

func writeLines(w io.Writer, lines []string) error {
	_, err := io.WriteString(w, strings.Join(lines, "\n")+"\n")
	return err
}

func (e *evaluation) sentenceLines() (lines []string) {
	for i := range e.references {
		line := fmt.Sprint(i + 1)
		for _, s := range e.systems {
			for m, score := range s.sentence(i) {
				line += "\t" + spellScore(metric.Metric(m), score)
			}
		}
		lines = append(lines, line)
	}
	return lines
}

func (j *evalJob) totals(e *evaluation) (lines []string) {
	for m := range metric.Metrics {
		line := m.String() + " " + j.spell(e.systems[0], m)
		if len(e.systems) > 1 {
			line += fmt.Sprintf("  against %s  p = %.3f", j.spell(e.systems[1], m), e.pValues[m])
		} else if m == metric.BLEU {
			r := j.report(e, 0)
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

func (j *evalJob) report(e *evaluation, which int) *evalReport {
	s := e.systems[which]
	bleu := (*metric.BLEUStats)(metric.BLEU.Sum(s.stats[metric.BLEU]))
	r := &evalReport{
		byMetric: named(s.scores), Precisions: bleu.Precisions(), BrevityPenalty: bleu.BrevityPenalty(),
		HypothesisLength: bleu[metric.HypothesisLength], ReferenceLength: bleu[metric.ReferenceLength], References: len(e.references[0]),
		Splitting: j.splitting.String(),
	}
	if j.confidence {
		r.Intervals = new(named(s.intervals))
	}
	for i := 0; j.sentences && i < len(s.texts); i++ {
		r.Sentences = append(r.Sentences, named(s.sentence(i)))
	}
	if which+1 < len(e.systems) {
		r.Against, r.PValues = j.report(e, which+1), new(named(e.pValues))
	}
	return r
}

//go:embed eval.html
var evalHTML string

var evalPage = template.Must(template.New("").Parse(evalHTML))

type (
	pageData struct {
		Names     []string
		Summary   [][]string
		Splitting string
		Rows      []pageRow
	}
	pageRow struct {
		Number     int
		References []string
		Cells      []pageCell
	}
	pageCell struct {
		Parts  []pagePart
		BLEU   string
		Better bool
	}
	pagePart struct {
		Text    string
		Space   string // after it
		Differs bool
	}
)

// page marks where each system differs from the other, or one alone from the first reference.
func (j *evalJob) page(e *evaluation) (p pageData) {
	p.Splitting = j.splittingNote()
	for m := range metric.Metrics {
		row := []string{m.String()}
		for _, s := range e.systems {
			row = append(row, j.spell(s, m))
		}
		if len(e.systems) > 1 {
			row = append(row, fmt.Sprintf("p = %.3f", e.pValues[m]))
		}
		p.Summary = append(p.Summary, row)
	}
	for _, s := range e.systems {
		p.Names = append(p.Names, s.name)
	}
	for i, references := range e.references {
		row := pageRow{Number: i + 1, References: references}
		for which, s := range e.systems {
			rival, other, bleu := e.systems[len(e.systems)-1-which], references[0], s.sentence(i)[metric.BLEU]
			if rival != s {
				other = rival.texts[i]
			}
			row.Cells = append(row.Cells, pageCell{
				Parts:  differences(s.texts[i], other, j.splitting),
				BLEU:   spellScore(metric.BLEU, bleu),
				Better: bleu > rival.sentence(i)[metric.BLEU],
			})
		}
		p.Rows = append(p.Rows, row)
	}
	return p
}

// differences cuts text where it parts from another: word by word, or character by character in scripts without spaces.
func differences(text, other string, splitting metric.Splitting) (parts []pagePart) {
	differ := diffmatchpatch.New()
	var diffs []diffmatchpatch.Diff
	if splitting == metric.SplitChinese || splitting == metric.SplitCharacters {
		diffs = differ.DiffMain(text, other, false)
	} else {
		byLines := func(s string) string { return strings.Join(strings.Fields(s), "\n") + "\n" }
		a, b, words := differ.DiffLinesToRunes(byLines(text), byLines(other))
		diffs = differ.DiffCharsToLines(differ.DiffMainRunes(a, b, false), words)
	}
	for _, d := range diffs {
		if d.Type != diffmatchpatch.DiffInsert {
			spaced := strings.ReplaceAll(d.Text, "\n", " ")
			word := strings.TrimRight(spaced, " ")
			parts = append(parts, pagePart{word, spaced[len(word):], d.Type == diffmatchpatch.DiffDelete})
		}
	}
	return parts
}
