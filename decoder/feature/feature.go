// Package feature defines the log-linear model: which features there are, what
// Moses calls them, and what values a derivation has. Search keeps only the
// weighted sum; Replay recovers the values.
package feature

import (
	"math"
	"strconv"

	"github.com/targum-mt/targum/store/rules"
)

// A Vector holds feature values or their weights, at the indexes below.
type Vector []float32

// The features. All are natural logarithms or counts.
const (
	LM            = iota
	Distortion    // minus the sum of the jumps
	WordPenalty   // minus the number of target words
	PhrasePenalty // the number of rules
	Unknown       // UnknownCost for each copied word
	Glue          // the number of times that two translations are joined by no rule of the table
	Mismatch      // the number of gaps whose filler has another label than they ask for
	Neural        // the network's log probability; for a neural model, its mean over the pieces
	FactorLM      // the language model of the target words' factors
	Backward      // lexicalised reordering, by Orientation
	Forward       = Backward + Orientations
	Table         = Forward + Orientations // the rules' own scores, however many they have
)

// UnknownCost is the value of Unknown for one copied word.
const UnknownCost = -100

// An Orientation says where a phrase lies in the source, seen from the one translated before it.
type Orientation uint8

// The orientations: directly after, directly before, or elsewhere.
const (
	Monotone Orientation = iota
	Swap
	Discontinuous
	Orientations = 3
)

// A Group is the features that Moses gives one name.
type Group struct {
	Name    string
	Indexes []int
}

// Groups names the parts of v, under a kind of reordering: all that some kind of model has.
func (v Vector) Groups(r Reordering) []Group {
	var table, reordering []int
	for i := Table; i < len(v); i++ {
		table = append(table, i)
	}
	for _, column := range r.Columns() {
		reordering = append(reordering, Backward+column)
	}
	return []Group{
		{"TranslationModel0", table}, {"TranslationModel1", []int{Glue}}, {"LabelMismatch0", []int{Mismatch}}, {"Neural0", []int{Neural}},
		{"LexicalReordering0", reordering}, {"LM0", []int{LM}}, {"LM1", []int{FactorLM}}, {"Distortion0", []int{Distortion}},
		{"WordPenalty0", []int{WordPenalty}}, {"PhrasePenalty0", []int{PhrasePenalty}}, {"UnknownWordPenalty0", []int{Unknown}},
	}
}

// Named returns the values of some groups of v by name.
func (v Vector) Named(groups []Group) map[string][]float32 {
	named := map[string][]float32{}
	for _, g := range groups {
		for _, i := range g.Indexes {
			named[g.Name] = append(named[g.Name], v[i])
		}
	}
	return named
}

// Spell writes some groups of v as Moses does, each as NAME= and its values, to so many digits or with -1 exactly.
func (v Vector) Spell(groups []Group, digits int, between string) string {
	var text []byte
	for at, g := range groups {
		if at > 0 {
			text = append(text, between...)
		}
		text = append(append(text, g.Name...), '=')
		for _, i := range g.Indexes {
			text = strconv.AppendFloat(append(text, ' '), float64(v[i]), 'g', digits, 32)
		}
	}
	return string(text)
}

// Default returns the weights that tuning starts from, for phrase pairs with so many scores.
func Default(scores int) Vector {
	v := make(Vector, Table+scores)
	for i := range v {
		v[i] = 0.3
		if i >= Table {
			v[i] = 0.2
		}
	}
	v[LM], v[WordPenalty], v[PhrasePenalty], v[Unknown] = 0.5, -1, 0.2, 1
	clear(v[Glue:Backward])
	return v
}

// Gapped is Default for rules with gaps.
func Gapped(scores int, glue, mismatch float32) Vector {
	v := Default(scores)
	clear(v[Backward:Table])
	v[Distortion], v[Glue], v[Mismatch] = 0, glue, mismatch
	return v
}

// NoisyChannel returns the weights of p(target) × p(source | target), for rules with that one score.
func NoisyChannel() Vector {
	v := make(Vector, Table+1)
	v[LM], v[Table], v[Distortion], v[Unknown] = 1, 1, 1, 1
	return v
}

// Dot is the weighted sum of values. It gives the same bits on every CPU.
func (v Vector) Dot(values []float32) (sum float32) {
	for i, value := range values {
		sum += float32(v[i] * value) // the conversion forbids fusing
	}
	return sum
}

// An Origin says where a step's rule comes from.
type Origin uint8

// The origins. Only a rule from the table has scores of its own.
const (
	FromTable  Origin = iota
	FromCopy          // it copies a word that has no rule
	FromTerm          // it gives the translation that the caller asked for
	FromGlue          // it joins two translations in order
	FromMarker        // it adds the start or the end of the sentence
)

// A Span is the source tokens from Start up to but not including End.
type Span struct{ Start, End int32 }

// A Step is one rule applied in a derivation.
type Step struct {
	Span
	Jump        int32 // how far it starts from the end of the step before
	Orientation Orientation
	First       bool // the step before has no bearing on it
	Origin      Origin
	Mismatches  uint8
	Label       uint32 // of the constituent that it translates, if any
	Gaps        []Span // in source order
	Rule        uint32 // its number, if it is FromTable
	Record      rules.Record
	LM          float32 // log10: what the language model adds to the rule's Prepared.LM here
}

// Replay adds to v the values of a derivation: steps[i] for each i in order.
func Replay(v Vector, table *rules.Table, steps []Step, order []int32) {
	var lm float64
	var before *rules.Reordering
	for _, i := range order {
		s := &steps[i]
		reordering := table.Reordering(s.Record)
		v[Backward+s.Orientation] += reordering[s.Orientation]
		if !s.First {
			v[Forward+s.Orientation] += before[Orientations+s.Orientation]
		}
		before = reordering
		v[Distortion] -= float32(s.Jump)
		v[Mismatch] += float32(s.Mismatches)
		for _, symbol := range s.Record.Target() {
			if rules.IsWord(symbol) {
				v[WordPenalty]--
			}
		}
		v[PhrasePenalty]++
		lm += float64(s.LM)
		switch s.Origin {
		case FromCopy:
			v[Unknown] += UnknownCost
		case FromGlue:
			v[Glue]++
		case FromTable:
			table.AddScores(v[Table:], s.Rule)
			lm += float64(table.LM(s.Rule))
		}
	}
	v[LM] += float32(lm * math.Ln10)
}
