package model

import (
	"slices"

	"github.com/targum-mt/targum/internal/model/feature"
	"github.com/targum-mt/targum/internal/run/parallel"
	"github.com/targum-mt/targum/store/rules"
)

// Ranked returns the model with its rules prepared and ranked under its weights, as search needs after any
// change of those. If keep is not nil, only the rules of the source sides that it accepts remain.
func (p Parts) Ranked(keep func(source []uint32) bool) (_ Parts, err error) {
	scoring := p.Scoring()
	p.Tables = slices.Clone(p.Tables)
	for part, table := range scoring.Tables {
		rank := func(preparer **feature.Preparer, i int) []rules.Group {
			if *preparer == nil {
				*preparer = scoring.NewPreparer()
			}
			groups := table.Groups(i, keep)
			(*preparer).Rank(groups, part)
			return groups
		}
		builder := rules.NewBuilder(table.Symbols())
		for groups := range parallel.Map(parallel.Count(table.Parts()), rank) {
			for _, g := range groups {
				builder.Add(g)
			}
		}
		if p.Tables[part], err = builder.Table(); err != nil {
			return p, err
		}
	}
	return p, nil
}

// AddTable ranks some groups of rules under the model's weights and language models, and makes them its next table.
func (p *Parts) AddTable(groups []rules.Group) error {
	p.Scoring().NewPreparer().Rank(groups, len(p.Tables))
	builder := rules.NewBuilder(p.SourceWords.Len())
	for _, g := range groups {
		builder.Add(g)
	}
	table, err := builder.Table()
	p.Tables = append(slices.Clip(p.Tables), table)
	return err
}
