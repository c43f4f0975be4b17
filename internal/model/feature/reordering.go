package feature

import (
	"errors"
	"regexp"

	"github.com/targum-mt/targum/store/rules"
)

// An Orientation says where a phrase lies in the source, seen from the one translated before it.
type Orientation uint8

// The orientations: directly after, directly before, or elsewhere.
const (
	Monotone Orientation = iota
	Swap
	Discontinuous
	Orientations = 3
)

// LexicalReordering is the rules' scores for the orientations that they were applied in:
// those of Reordering.Columns, out of three towards the rule before and three towards the rule after.
var LexicalReordering = define("lexical-reordering", definition{
	name: "LexicalReordering",
	add: func(values Vector, steps []Step, m *Model, _ int) {
		var six rules.Reordering
		before := &noReordering
		for i := range steps {
			orientation, scores := steps[i].Orientation, steps[i].Reordering()
			six[orientation] += scores[orientation]
			six[Orientations+orientation] += before[Orientations+orientation]
			before = scores
		}
		m.Reordering.Fold(six[:])
		for column, value := range six {
			if m.Reordering.has(column) {
				values[0] += value
				values = values[1:]
			}
		}
	},
	fits: func(m *Model, _, values int) bool { return values == len(m.Reordering.Columns()) },
})

// A Reordering is a kind of lexicalised reordering model. The zero value is msd-bidirectional-fe.
// Search always has six scores: the others repeat some, or leave some zero.
type Reordering struct {
	Monotonicity bool // it does not tell Swap from Discontinuous
	BackwardOnly bool
	SourceOnly   bool // it is conditioned on the source phrase alone
}

// Moses's names. Its decoder treats word-based and phrase-based counts alike.
var reorderingName = regexp.MustCompile(
	`^(?:wbe-|phrase-)?(msd|monotonicity)(?:-(bidirectional|backward))?-(fe|f)(?:-allff)?$`)

func (r Reordering) String() string {
	either := func(second bool, names ...string) string {
		if second {
			return names[1]
		}
		return names[0]
	}
	return either(r.Monotonicity, "msd", "monotonicity") +
		either(r.BackwardOnly, "-bidirectional", "-backward") +
		either(r.SourceOnly, "-fe", "-f")
}

// Set parses a name as Moses has it.
func (r *Reordering) Set(name string) error {
	parts := reorderingName.FindStringSubmatch(name)
	if parts == nil {
		return errors.New("expected msd or monotonicity, then -bidirectional or -backward, then -fe or -f")
	}
	*r = Reordering{parts[1] != "msd", parts[2] != "bidirectional", parts[3] == "f"}
	return nil
}

// Type names the values of Set in a command's help.
func (*Reordering) Type() string { return "NAME" }

// MarshalText gives the name.
func (r Reordering) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// UnmarshalText is Set.
func (r *Reordering) UnmarshalText(name []byte) error { return r.Set(string(name)) }

// has says whether one of the six scores is the model's own.
func (r Reordering) has(column int) bool {
	if r.BackwardOnly && column >= Orientations {
		return false
	}
	return !r.Monotonicity || Orientation(column%Orientations) != Swap
}

// Columns lists which of the six scores are the model's own.
func (r Reordering) Columns() (columns []int) {
	for column := range 2 * Orientations {
		if r.has(column) {
			columns = append(columns, column)
		}
	}
	return columns
}

// Expand makes six scores, or their weights, of those in Columns.
func (r Reordering) Expand(own []float32) (six rules.Reordering) {
	for i, column := range r.Columns() {
		six[column] = own[i]
	}
	r.Tie(six[:])
	return six
}

// Tie completes six scores, or their weights, from those in Columns.
func (r Reordering) Tie(six []float32) {
	if r.Monotonicity {
		six[Swap], six[Orientations+Swap] = six[Discontinuous], six[Orientations+Discontinuous]
	}
	if r.BackwardOnly {
		clear(six[Orientations : 2*Orientations])
	}
}

// Fold gathers six values into those in Columns.
func (r Reordering) Fold(six []float32) {
	for from := 0; r.Monotonicity && from <= Orientations; from += Orientations {
		three := six[from:]
		three[Discontinuous], three[Swap] = three[Discontinuous]+three[Swap], 0
	}
}
