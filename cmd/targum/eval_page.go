package main

import (
	_ "embed"
	"fmt"
	"html/template"

	"github.com/targum-mt/targum/internal/metric"
)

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
		Parts  []metric.Part
		BLEU   string
		Better bool
	}
)

// page marks where each system differs from the other, or one alone from the first reference.
func (j *evalJob) page() (p pageData) {
	p.Splitting = j.splittingNote()
	for m := range metric.Metrics {
		row := []string{m.String()}
		for _, s := range j.Systems {
			row = append(row, j.spell(s, m))
		}
		if len(j.Systems) > 1 {
			row = append(row, fmt.Sprintf("p = %.3f", j.PValues[m]))
		}
		p.Summary = append(p.Summary, row)
	}
	for _, s := range j.Systems {
		p.Names = append(p.Names, s.Name)
	}
	for i, references := range j.References {
		row := pageRow{Number: i + 1, References: references}
		for which, s := range j.Systems {
			bleu := s.Sentence(i)[metric.BLEU]
			rival, other := j.Systems[len(j.Systems)-1-which], references[0]
			if rival != s {
				other = rival.Texts[i]
			}
			row.Cells = append(row.Cells, pageCell{
				Parts:  metric.Differences(s.Texts[i], other, j.Splitting),
				BLEU:   spellScore(metric.BLEU, bleu),
				Better: bleu > rival.Sentence(i)[metric.BLEU],
			})
		}
		p.Rows = append(p.Rows, row)
	}
	return p
}
