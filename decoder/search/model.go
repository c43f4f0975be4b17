package search

import (
	"cmp"
	"math"
	"slices"

	"github.com/targum-mt/targum/decoder/feature"
	"github.com/targum-mt/targum/lm"
	"github.com/targum-mt/targum/store/rules"
	"github.com/targum-mt/targum/store/vocab"
)

// A Model is what every search reads.
type Model struct {
	Rules   *rules.Table // prepared under these weights and this language model
	LM      *lm.Model
	Factors *Factors // or nil
	Weights feature.Vector
	// TableLimit is how many rules of a source side take part; 0 is all.
	TableLimit int
	// Sequential says that targets are put together from left to right, so a rule brings its last state.
	Sequential bool
}

// LMWeight is the weight of a log10 probability.
func (m *Model) LMWeight() float32 { return m.Weights[feature.LM] * math.Ln10 }

// Block is rules.Table.Block within the table limit.
func (m *Model) Block(n rules.Node) (count int, first uint32, record rules.Record) {
	if count, first, record = m.Rules.Block(n); m.TableLimit > 0 {
		count = min(count, m.TableLimit)
	}
	return count, first, record
}

// Prepare derives what search needs of each rule, and ranks the rules as Moses
// does for its table limit. It uses only the weights and the language model.
func (m *Model) Prepare(groups []rules.Group) {
	var states []uint32
	for _, g := range groups {
		for i := range g.Rules {
			r := &g.Rules[i]
			r.Prepared, states = m.prepare(r.Target, m.Weights[feature.Table:].Dot(r.Scores), states)
		}
		rank := func(r *rules.Rule) float32 { return r.Score - float32(m.LMWeight()*r.Backoff) }
		slices.SortFunc(g.Rules, func(a, b rules.Rule) int {
			if order := cmp.Compare(rank(&b), rank(&a)); order != 0 {
				return order
			}
			return slices.Compare(a.Target, b.Target)
		})
	}
}

// prepare scores each run of words between gaps by itself. It charges a run's last backoffs in advance,
// so that a hypothesis owes nothing that its successors would have to remember. It keeps the state in arena.
func (m *Model) prepare(target []uint32, score float32, arena []uint32) (p rules.Prepared, _ []uint32) {
	var state lm.State
	words := 0
	for _, symbol := range target {
		switch {
		case symbol == vocab.Begin:
			state, words = m.LM.Begin(), words+1
		case rules.IsWord(symbol):
			if p.LM, words = p.LM+m.LM.Advance(&state, symbol), words+1; symbol == vocab.End {
				state.Backoff = 0
			}
		case rules.IsGap(symbol):
			p.LM, p.Backoff, state = p.LM+state.Backoff, p.Backoff+state.Backoff, lm.State{}
		}
	}
	p.LM, p.Backoff = p.LM+state.Backoff, p.Backoff+state.Backoff
	if m.Factors != nil {
		var history lm.State
		prob := m.Factors.Advance(&history, target...)
		score += float32(m.Weights[feature.FactorLM] * math.Ln10 * (prob + history.Backoff))
	}
	p.Score = score + m.Weights[feature.PhrasePenalty] -
		float32(m.Weights[feature.WordPenalty]*float32(words)) + float32(m.LMWeight()*p.LM)
	if from := len(arena); m.Sequential {
		arena = append(arena, state.Nodes()...)
		p.State = arena[from:]
	}
	return p, arena
}

// Replay adds to v the values of a derivation: steps[i] for each i in order.
func (m *Model) Replay(v feature.Vector, steps []feature.Step, order []int32) {
	feature.Replay(v, m.Rules, steps, order)
	var history lm.State
	for at := 0; m.Factors != nil && at < len(order); at++ {
		step := &steps[order[at]]
		if step.First {
			history = m.Factors.LM.Begin()
		}
		prob := m.Factors.Advance(&history, step.Record.Target()...)
		if at+1 == len(order) || steps[order[at+1]].First {
			prob += m.Factors.Advance(&history, vocab.End)
		}
		v[feature.FactorLM] += prob * math.Ln10
	}
}

// A Rule is one of the table's, or one that a Maker made.
type Rule struct {
	Record rules.Record
	Number uint32 // in the table; or else the bits of its Prepared.LM
	Origin feature.Origin
}

// Step starts the step that applies r, in a place where the language model adds gain to it.
func (r *Rule) Step(gain float32) feature.Step {
	if r.Origin != feature.FromTable {
		gain += math.Float32frombits(r.Number)
	}
	return feature.Step{Origin: r.Origin, Rule: r.Number, Record: r.Record, LM: gain}
}

// A Maker holds the rules that are in no table, until Reset.
type Maker struct {
	records rules.Record
	state   []uint32
	copied  [1]uint32
}

// Reset reuses the memory of all rules made so far.
func (k *Maker) Reset() { k.records = k.records[:0] }

// Word translates a word by its term, or else copies it.
func (k *Maker) Word(m *Model, word *Word) Rule {
	if word.Term != nil {
		return k.Make(m, word.Term, feature.FromTerm, 0)
	}
	k.copied[0] = word.Copy
	return k.Make(m, k.copied[:], feature.FromCopy, m.Weights[feature.Unknown]*feature.UnknownCost)
}

// Make makes a rule that has a score besides those of its words.
func (k *Maker) Make(m *Model, target []uint32, origin feature.Origin, score float32) Rule {
	var p rules.Prepared
	p, k.state = m.prepare(target, score, k.state[:0])
	from := len(k.records)
	k.records = rules.AppendRecord(k.records, target, 0, p)
	return Rule{k.records[from:], math.Float32bits(p.LM), origin}
}
