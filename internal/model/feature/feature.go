// Package feature is the log-linear model: a list of named features, and the values that they give a derivation.
//
// Search keeps only the weighted sum. Model.Replay recovers the values, and tests hold the two equal.
// Each type of feature is one call of define, in a file of its own or with its kin.
package feature

import (
	"fmt"
	"strconv"
)

// A Type says what a feature measures. Model files hold it, so its spelling never changes.
type Type string

// A Feature is one member of a model's list. All values are natural logarithms or counts.
type Feature struct {
	Name string `json:"name"` // as Moses would have it, such as LM0
	Type Type   `json:"type"`
	// Part says which of the model's tables or language models it reads.
	Part    int    `json:"part,omitzero"`
	Weights Vector `json:"weights"`
	// Rescoring is its weights when a hybrid model ranks the lists that search has found.
	Rescoring Vector `json:"rescoring,omitzero"`
}

// A definition is all that is known of a Type.
type definition struct {
	name string // of its features, before their number
	// add adds to a feature's values those of some steps, which are a whole sentence's unless it is local.
	// It must not keep the steps.
	add func(values Vector, steps []Step, m *Model, part int)
	// local says that a rule has the same values wherever it is applied. They are then folded into
	// the rule's stored score, and search needs no code for the feature.
	local bool
	// fixed says that tuning leaves its weights alone.
	fixed bool
	// fits says whether a model has the part, with so many values. If it is nil, there is one value and no part.
	fits func(m *Model, part, values int) bool
}

var definitions = map[Type]*definition{}

func define(t Type, d definition) Type {
	definitions[t] = &d
	return t
}

// New returns the feature of type t that reads a part, or has 0 for that if it reads none.
func (t Type) New(part int, weights ...float32) Feature {
	return Feature{Name: definitions[t].name + strconv.Itoa(part), Type: t, Part: part, Weights: weights}
}

// Tunable says whether tuning may change the feature's weights.
func (f *Feature) Tunable() bool { return !definitions[f.Type].fixed }

// check returns an error unless m can score the feature.
func (f *Feature) check(m *Model) error {
	d := definitions[f.Type]
	if d == nil {
		return fmt.Errorf("the feature %s is of the type %q, which needs a later version of Targum", f.Name, f.Type)
	}
	fits := len(f.Weights) == 1
	if d.fits != nil {
		fits = f.Part >= 0 && d.fits(m, f.Part, len(f.Weights))
	}
	if !fits || f.Rescoring != nil && len(f.Rescoring) != len(f.Weights) {
		return fmt.Errorf("the weights of the feature %s do not fit the model", f.Name)
	}
	return nil
}
