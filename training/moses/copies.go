package moses

import (
	"io"
	"maps"
	"slices"

	"github.com/targum-mt/targum/internal/text/markup"
	"github.com/targum-mt/targum/store/rules"
)

// noteCopy keeps the scores of a reordering row that would apply to a copied word.
// Moses looks a copy up like any other pair: as the word with itself, or by its source alone.
func (t *tableReader) noteCopy(r *row, scores rules.Reordering) {
	if len(r[0]) == 1 && (t.kind.SourceOnly || slices.Equal(r[0], r[1])) {
		t.copies[markup.UnescapeMoses(r[0][0])] = scores
	}
}

// copyTable returns model.Parts.Copies, and adds their words to the source vocabulary.
func (t *tableReader) copyTable(tables [][]rules.Group) (*rules.Table, error) {
	for _, groups := range tables {
		for _, g := range groups {
			if len(g.Source) == 1 && g.Source[0] != rules.SourceGap {
				delete(t.copies, t.source.Words[g.Source[0]]) // a word that has a rule is never copied
			}
		}
	}
	if len(t.copies) == 0 {
		return nil, nil
	}
	var groups []rules.Group
	for _, word := range slices.Sorted(maps.Keys(t.copies)) {
		side := []uint32{t.source.Add(word)}
		rule := rules.Rule{Target: side, Reordering: t.copies[word]}
		groups = append(groups, rules.Group{Source: side, Rules: []rules.Rule{rule}})
	}
	builder := rules.NewBuilder(len(t.source.Words))
	for _, g := range groups {
		builder.Add(g)
	}
	return builder.Table()
}

// writeReordering writes the rows of the tables' rules, and then those of copied words.
func (e exporter) writeReordering(w io.Writer) error {
	err := e.tableWriter(e.appendReordering, e.parts.Tables...)(w)
	if err != nil || e.parts.Copies == nil {
		return err
	}
	e.target = e.source // both sides of a copy are a source word
	return e.tableWriter(e.appendReordering, e.parts.Copies)(w)
}
