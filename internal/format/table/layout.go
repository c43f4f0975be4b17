// Package table reads the rows of CSV and TSV files, and learns their separator, header and columns of text.
package table

import (
	"errors"
	"fmt"
	"regexp"
	"slices"

	"github.com/targum-mt/targum/internal/text/langtag"
)

// A Layout says where a table keeps its pairs.
type Layout struct {
	dialect
	Header         Row // the zero row if there is none
	Source, Target int // columns
	Width          int
}

// maxTitleRows is how far down a header is looked for.
const maxTitleRows = 10

// LayoutOf learns a table's layout from its start. Only a CSV file may use commas or semicolons with no header to
// show it.
func LayoutOf(start []byte, isCSV bool, o langtag.Pair) (Layout, error) {
	samples := []sample{sampleTabs(start), dialect{',', true}.sample(start), dialect{';', true}.sample(start)}
	for _, s := range samples {
		for _, r := range s.rows[:min(len(s.rows), maxTitleRows)] {
			if source, target, ok := HeadingOf(r, o).columns(o); ok {
				return Layout{s.dialect, r, source, target, len(r.Cells)}, nil
			}
		}
	}
	s, certain := mostRegular(samples)
	if _, tabbed := samples[0].usualWidth(); !isCSV && tabbed > 0 {
		return samples[0].layout(o)
	}
	_, regular := s.usualWidth()
	if !isCSV && s.separator != '\t' {
		if 2*regular > len(s.rows) {
			return Layout{}, fmt.Errorf("its rows have no tabs; if %q separates their cells, name it .csv or %s",
				s.separator, HeaderAdvice(o))
		}
		s = samples[0]
	} else if !certain {
		return Layout{}, errors.New("its cells could be separated by commas or by semicolons; " + HeaderAdvice(o))
	}
	return s.layout(o)
}

// layout is that of a table with no header for two columns.
func (s sample) layout(o langtag.Pair) (Layout, error) {
	if first := slices.IndexFunc(s.rows, func(r Row) bool { return r.Width() > 1 }); first >= 0 {
		if cause := HeadingOf(s.rows[first], o).mismatch(o); cause != "" {
			return Layout{}, fmt.Errorf("by the header on line %d, %s", s.rows[first].Line, cause)
		}
	}
	width, _ := s.usualWidth()
	switch columns := s.textColumns(width); {
	case width == 0 && len(s.rows) > 0 && HeadingOf(s.rows[0], o).namesSource(o): // a list of terms to leave alone
		return Layout{s.dialect, s.rows[0], 0, 1, 2}, nil
	case width <= 2 || len(columns) < 2:
		return Layout{dialect: s.dialect, Target: 1, Width: max(width, 2)}, nil
	case len(columns) == 2:
		return Layout{dialect: s.dialect, Source: columns[0], Target: columns[1], Width: width}, nil
	default:
		return Layout{}, fmt.Errorf("it has %d columns of text; %s", len(columns), HeaderAdvice(o))
	}
}

// HeaderAdvice ends a message about a table whose columns are in doubt.
func HeaderAdvice(o langtag.Pair) string {
	return fmt.Sprintf("add a header row that names the columns %s and %s", o.Source, o.Target)
}

// mostRegular chooses among samples by tab, comma and semicolon. Sentences seldom hold tabs, so tabs win a tie.
func mostRegular(samples []sample) (best sample, certain bool) {
	_, tabs := samples[0].usualWidth()
	_, commas := samples[1].usualWidth()
	_, semicolons := samples[2].usualWidth()
	switch {
	case tabs > 0 && tabs >= max(commas, semicolons):
		return samples[0], true
	case semicolons > commas:
		return samples[2], true
	}
	return samples[1], commas > semicolons || commas == 0
}

// notText matches a cell that is empty, a number or Tatoeba's attribution.
var notText = regexp.MustCompile(`^[-+\d.,]*$|^CC[- ]?(?:BY|0)\b`)

// textColumns lists the columns that could be sides of a pair.
func (s sample) textColumns(width int) (columns []int) {
	for column := range width {
		hasText := func(r Row) bool { return len(r.Cells) == width && !notText.MatchString(r.Cell(column)) }
		if slices.ContainsFunc(s.rows, hasText) {
			columns = append(columns, column)
		}
	}
	return columns
}
