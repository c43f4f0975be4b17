package feature

import (
	"errors"
	"regexp"
)

// A Reordering is a kind of lexicalised reordering model. The zero value is msd-bidirectional-fe.
// Search always has six scores: the others repeat some, or leave some zero.
type Reordering struct {
	Monotonicity bool // it does not tell Swap from Discontinuous
	BackwardOnly bool
	SourceOnly   bool // it is conditioned on the source phrase alone
}

// Moses's names. Its decoder treats word-based and phrase-based counts alike.
var reorderingName = regexp.MustCompile(`^(?:wbe-|phrase-)?(msd|monotonicity)(?:-(bidirectional|backward))?-(fe|f)(?:-allff)?$`)

func (r Reordering) String() string {
	either := func(second bool, names ...string) string {
		if second {
			return names[1]
		}
		return names[0]
	}
	return either(r.Monotonicity, "msd", "monotonicity") + either(r.BackwardOnly, "-bidirectional", "-backward") + either(r.SourceOnly, "-fe", "-f")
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

// Columns lists which of the six scores are the model's own.
func (r Reordering) Columns() (columns []int) {
	for column := range 2 * Orientations {
		if lacked := r.Monotonicity && Orientation(column%Orientations) == Swap || r.BackwardOnly && column >= Orientations; !lacked {
			columns = append(columns, column)
		}
	}
	return columns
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

// Fold gathers the six values of a derivation into those in Columns.
func (r Reordering) Fold(six []float32) {
	for from := 0; r.Monotonicity && from <= Orientations; from += Orientations {
		three := six[from:]
		three[Discontinuous], three[Swap] = three[Discontinuous]+three[Swap], 0
	}
}
