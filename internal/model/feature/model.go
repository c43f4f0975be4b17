package feature

import (
	"errors"
	"fmt"

	"github.com/targum-mt/targum/store/rules"
)

// A Model is a list of features with all that they read.
type Model struct {
	Features   List
	Tables     []*rules.Table // prepared under the features' weights
	LMs        []LM
	Reordering Reordering
	// Sequential says that targets are put together from left to right, so a rule brings its last state.
	Sequential bool
}

// Check returns an error unless the features and the parts fit each other.
func (m *Model) Check() error {
	var errs []error
	for i := range m.Features {
		errs = append(errs, m.Features[i].check(m))
	}
	for part := range m.Tables {
		if m.Features.Find(Table, part) == nil {
			errs = append(errs, fmt.Errorf("table %d has no weights", part))
		}
	}
	return errors.Join(errs...)
}

// Replay adds to v the values of one sentence's derivation.
func (m *Model) Replay(v Vector, steps []Step) {
	for f, values := range m.Features.Split(v) {
		definitions[f.Type].add(values, steps, m, f.Part)
	}
}
