package feature

import (
	"cmp"
	"math"
	"slices"

	"github.com/targum-mt/targum/store/rules"
)

// A Preparer folds all that a rule scores wherever it is applied into one number, for search to read.
// It is one goroutine's scratch.
type Preparer struct {
	model     *Model
	local     []localFeature
	lmWeights []float32 // of each LM's log10 probability

	step   [1]Step
	values Vector
	made   rules.Record // the records of Make, end to end
	state  []uint32
	ranked []rankedRule
}

type localFeature struct {
	*Feature
	*definition
}

type rankedRule struct {
	rank float32
	rule rules.Rule
}

// NewPreparer reads m's features and language models, but not its tables.
func (m *Model) NewPreparer() *Preparer {
	p := &Preparer{model: m, values: make(Vector, m.Features.Values())}
	for i := range m.Features {
		f := &m.Features[i]
		if d := definitions[f.Type]; d.local {
			p.local = append(p.local, localFeature{f, d})
		}
	}
	for part := range m.LMs {
		p.lmWeights = append(p.lmWeights, m.LMWeight(part))
	}
	return p
}

// LMWeight is the weight of a log10 probability under one of the LMs.
func (m *Model) LMWeight(part int) float32 { return m.Features.Weight(LanguageModel, part) * math.Ln10 }

// Rank prepares the rules of some groups of a table, and orders each group as Moses does for its table limit.
func (p *Preparer) Rank(groups []rules.Group, table int) {
	weights := p.model.Features.Find(Table, table).Weights
	var states []uint32 // one array holds the states of all rules
	for _, g := range groups {
		p.ranked = p.ranked[:0]
		for _, r := range g.Rules {
			var rank float32
			r.Prepared, rank = p.prepare(r.Target, FromTable, weights.Dot(r.Scores), &states)
			p.ranked = append(p.ranked, rankedRule{rank, r})
		}
		slices.SortFunc(p.ranked, func(a, b rankedRule) int {
			if a.rank != b.rank {
				return cmp.Compare(b.rank, a.rank)
			}
			return slices.Compare(a.rule.Target, b.rule.Target)
		})
		for i := range g.Rules {
			g.Rules[i] = p.ranked[i].rule
		}
	}
}

// Make returns a rule that is in no table. It lasts until Reset.
func (p *Preparer) Make(target []uint32, origin Origin) Rule {
	p.state = p.state[:0]
	prepared, _ := p.prepare(target, origin, 0, &p.state)
	from := len(p.made)
	p.made = rules.AppendRecord(p.made, target, 0, prepared)
	return Rule{Record: slices.Clip(p.made[from:]), Origin: origin}
}

// Reset reuses the memory of the rules that Make has returned.
func (p *Preparer) Reset() { p.made = p.made[:0] }

// prepare adds to a rule's own score that of its target, and appends its state to states.
// The rank is that sum without the backoffs that it charges in advance.
func (p *Preparer) prepare(target []uint32, origin Origin, score float32, states *[]uint32) (rules.Prepared, float32) {
	prepared := rules.Prepared{Score: score + p.scoreLocal(target, origin)}
	var backoffs float32
	for part, weight := range p.lmWeights {
		alone := p.model.LMs[part].scoreAlone(target)
		prepared.Score += float32(weight * alone.prob)
		backoffs += float32(weight * alone.backoff)
		if part > 0 {
			continue
		}
		prepared.LM, prepared.Backoff = alone.prob, alone.backoff
		if p.model.Sequential {
			from := len(*states)
			*states = append(*states, alone.state.Nodes()...)
			prepared.State = (*states)[from:]
		}
	}
	return prepared, prepared.Score - backoffs
}

func (p *Preparer) scoreLocal(target []uint32, origin Origin) (score float32) {
	step := &p.step[0]
	step.Origin = origin
	step.Record = rules.AppendRecord(step.Record[:0], target, 0, rules.Prepared{})
	for _, f := range p.local {
		values := p.values[:len(f.Weights)]
		clear(values)
		f.add(values, p.step[:], p.model, f.Part)
		score += f.Weights.Dot(values)
	}
	return score
}
