//go:build !race

package markup

import "testing"

// The race detector makes regular expressions drop their pooled scratch, so this does not run under it.
func TestWhatOnlyLooksLikeMarksCostsNothing(t *testing.T) {
	for _, text := range unmarkedTexts {
		if n := testing.AllocsPerRun(20, func() { WithoutMarks(text) }); n != 0 {
			t.Errorf("%q takes %v allocations", text, n)
		}
	}
}
