package decoder

import (
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/targum-mt/targum/decoder/feature"
	"github.com/targum-mt/targum/decoder/search"
)

// The most options of a span, and the most words of a span in the table of future costs, that an explanation shows.
const shownOptions, shownWidth = 5, 12

// A table is text in columns.
type table struct{ rows [][]string }

func (b *table) add(cells ...string) { b.rows = append(b.rows, cells) }

func (b *table) writeTo(out *strings.Builder, heading string) {
	fmt.Fprintf(out, "%s\n", heading)
	columns := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	for _, row := range b.rows {
		_, _ = fmt.Fprintf(columns, "  %s\n", strings.Join(row, "\t")) // a Builder takes all
	}
	_ = columns.Flush()
	out.WriteByte('\n')
}

func number(x float32) string { return fmt.Sprintf("%.2f", x) }

func spanName(s feature.Span) string { return fmt.Sprintf("%d-%d", s.Start+1, s.End) }

// explainSearch describes the phrase-based search that has just run over some tokens.
func (t *Translator) explainSearch(from, to int) {
	var options, costs table
	best := make([][shownWidth + 1]float32, to-from+1) // by start and length
	for i := range best {
		copy(best[i][1:], slices.Repeat([]float32{search.Hopeless}, shownWidth))
	}
	var last feature.Span
	shown := 0
	for step, estimate := range t.phrases.Options(from) {
		if shown++; step.Span != last {
			last, shown = step.Span, 1
		}
		if shown <= shownOptions {
			options.add(spanName(step.Span), number(estimate), t.describe(&step))
		}
		if cost := &best[int(step.Start)-from]; step.End-step.Start <= shownWidth {
			cost[step.End-step.Start] = max(cost[step.End-step.Start], estimate)
		}
	}
	costs.rows = make([][]string, to-from+1)
	for start := to - from - 1; start >= 0; start-- {
		row := []string{fmt.Sprint(from+start+1, " ", t.tokens[from+start].Text)}
		for length := 1; length <= min(shownWidth, to-from-start); length++ {
			for split := 1; split < length; split++ {
				best[start][length] = max(best[start][length], best[start][split]+best[start+split][length-split])
			}
			row = append(row, number(best[start][length]))
		}
		costs.rows[start+1] = row
	}
	costs.rows[0] = []string{"words:"}
	for length := range min(shownWidth, to-from) {
		costs.rows[0] = append(costs.rows[0], fmt.Sprint(length+1))
	}
	options.writeTo(&t.explanation, fmt.Sprintf("Options: up to %d for each span of words, with their scores out of context", shownOptions))
	costs.writeTo(&t.explanation, "Future costs: the best score of so many words from each one on")
}

// explain adds the current derivation, with the values of its features, to what is known of its searches.
func (t *Translator) explain(values feature.Vector, o Options) string {
	weights := t.model.Weights
	if t.model.usesNetwork(o) {
		weights = t.model.Rescoring
	}
	var steps, features table
	for _, i := range t.order {
		step, manner := &t.found.Steps[i], ""
		if !t.model.Kind.HasGaps() {
			manner = [...]string{"in order", "swapped", fmt.Sprint("jump of ", step.Jump)}[step.Orientation]
		}
		steps.add(spanName(step.Span), manner, t.describe(step))
	}
	features.add("", "value", "weight", "product")
	for _, g := range t.model.Features() {
		for k, i := range g.Indexes {
			name := g.Name
			if len(g.Indexes) > 1 {
				name += fmt.Sprintf("[%d]", k+1)
			}
			features.add(name, number(values[i]), fmt.Sprintf("%.4f", weights[i]), number(values[i]*weights[i]))
		}
	}
	features.add("score", "", "", number(weights.Dot(values)))
	steps.writeTo(&t.explanation, "Derivation: the rules in the order that they were applied")
	features.writeTo(&t.explanation, "Features")
	return t.explanation.String()
}
