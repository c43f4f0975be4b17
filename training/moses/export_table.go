package moses

import (
	"io"
	"math"
	"strconv"

	"github.com/targum-mt/targum/internal/run/parallel"
	"github.com/targum-mt/targum/store/rules"
)

// An appender appends the fields of a rule's line that follow its two sides.
type appender func(out []byte, g *rules.Group, r *rules.Rule) []byte

// tableWriter writes a line for each rule of some tables.
func (e exporter) tableWriter(rest appender, tables ...*rules.Table) func(io.Writer) error {
	return func(w io.Writer) error {
		for _, table := range tables {
			spell := func(_ *struct{}, part int) []byte { return e.spellGroups(table.Groups(part, nil), rest) }
			for text := range parallel.Map(parallel.Count(table.Parts()), spell) {
				if _, err := w.Write(text); err != nil {
					return err
				}
			}
		}
		return nil
	}
}

func (e exporter) spellGroups(groups []rules.Group, rest appender) (out []byte) {
	for _, g := range groups {
		for i := range g.Rules {
			out = e.appendSide(out, g.Source, e.source)
			out = e.appendSide(out, g.Rules[i].Target, e.target)
			out = append(rest(out, &g, &g.Rules[i]), '\n')
		}
	}
	return out
}

func (e exporter) appendSide(out []byte, symbols []uint32, spellings []string) []byte {
	for _, symbol := range symbols {
		if symbol == rules.SourceGap || rules.IsGap(symbol) {
			out = append(out, gapName+" "...)
		} else {
			out = append(append(out, spellings[symbol]...), ' ')
		}
	}
	if e.parts.MaxSpan > 0 {
		out = append(out, labelName+" "...)
	}
	return append(out, separator[1:]...)
}

func appendScores(out []byte, logs []float32) []byte {
	for _, log := range logs {
		out = append(strconv.AppendFloat(out, math.Exp(float64(log)), 'g', 9, 64), ' ')
	}
	return out[:len(out)-1]
}

func (e exporter) appendReordering(out []byte, _ *rules.Group, r *rules.Rule) []byte {
	for _, column := range e.columns {
		out = append(appendScores(out, r.Reordering[column:column+1]), ' ')
	}
	return out[:len(out)-1]
}

// appendRule gives only the middle one of the three counts, the source's: Moses2 chooses what to cache by it.
func appendRule(out []byte, g *rules.Group, r *rules.Rule) []byte {
	out = append(appendScores(out, r.Scores), separator...)
	for links := r.Links + gapLinks(g.Source, r.Target); len(links) > 0; links = links[2:] {
		out = append(strconv.AppendInt(out, int64(links[0]), 10), '-')
		out = append(strconv.AppendInt(out, int64(links[1]), 10), ' ')
	}
	out = append(append(out, separator[1:]...), "0 "...)
	return append(strconv.AppendFloat(out, float64(g.Count), 'f', -1, 32), " 0"...)
}
