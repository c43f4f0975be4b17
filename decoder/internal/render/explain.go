package render

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/targum-mt/targum/decoder/internal/engine"
	"github.com/targum-mt/targum/decoder/internal/source"
	"github.com/targum-mt/targum/internal/model/feature"
)

// The most options of a span, and the most words of a span in the table of future costs, that an explanation shows.
const shownOptions, shownWidth = 5, 12

// An explanation shows people why a text got its best translation.
type explanation struct {
	searches []string // the tables of each sentence's estimates
	steps    table
}

// A table is rows of cells.
type table [][]string

func (t *table) add(cells ...string) { *t = append(*t, cells) }

// under sets the table in columns under a heading.
func (t table) under(heading string) string {
	var out strings.Builder
	out.WriteString(heading + "\n")
	columns := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	for _, row := range t {
		_, _ = fmt.Fprintf(columns, "  %s\n", strings.Join(row, "\t")) // a Builder takes all
	}
	_ = columns.Flush()
	return out.String() + "\n"
}

func number(x float32) string { return fmt.Sprintf("%.2f", x) }

func spanName(s feature.Span) string { return fmt.Sprintf("%d-%d", s.Start+1, s.End) }

// addSearch adds what guided the search of a sentence, and its best derivation.
func (e *explanation) addSearch(d describer, s source.Sentence, found *engine.Result) {
	if found.Estimates != nil {
		e.searches = append(e.searches, explainOptions(d, found.Estimates.Options), explainCosts(s, found.Estimates))
	}
	best, _ := found.Best(0)
	for i := range best.Steps {
		step, manner := &best.Steps[i], ""
		if !best.Nested {
			manner = [...]string{"in order", "swapped", fmt.Sprint("jump of ", step.Jump)}[step.Orientation]
		}
		e.steps.add(spanName(step.Span), manner, d.describe(step))
	}
}

func explainOptions(d describer, options []engine.Option) string {
	var rows table
	for i := range options {
		if o := &options[i]; i < shownOptions || options[i-shownOptions].Span != o.Span {
			rows.add(spanName(o.Span), number(o.Estimate), d.describe(&o.Step))
		}
	}
	const title = "Options: up to %d for each span of words, with their scores out of context"
	return rows.under(fmt.Sprintf(title, shownOptions))
}

func explainCosts(s source.Sentence, estimates *engine.Estimates) string {
	width := min(shownWidth, len(estimates.FutureCosts[0]))
	withRest := width < len(estimates.ToEnd)
	heading := []string{"words:"}
	if withRest {
		heading = append(heading, "all")
	}
	for length := range width {
		heading = append(heading, fmt.Sprint(length+1))
	}
	rows := table{heading}
	for i, costs := range estimates.FutureCosts {
		row := []string{fmt.Sprint(s.From+i+1, " ", s.Tokens[s.From+i].Text)}
		if withRest {
			row = append(row, number(estimates.ToEnd[i]))
		}
		for _, cost := range costs[:min(width, len(costs))] {
			row = append(row, number(cost))
		}
		rows.add(row...)
	}
	return rows.under("Future costs: the best score of so many words from each one on")
}

// finish adds the values of the best translation's features.
func (e *explanation) finish(features feature.List, weights, values feature.Vector) string {
	rows, at := table{{"", "value", "weight", "product"}}, 0
	for _, f := range features {
		for k := range f.Weights {
			name := f.Name
			if len(f.Weights) > 1 {
				name += fmt.Sprintf("[%d]", k+1)
			}
			rows.add(name, number(values[at]), fmt.Sprintf("%.4f", weights[at]), number(values[at]*weights[at]))
			at++
		}
	}
	rows.add("score", "", "", number(weights.Dot(values)))
	return strings.Join(e.searches, "") +
		e.steps.under("Derivation: the rules in the order that they were applied") +
		rows.under("Features")
}
