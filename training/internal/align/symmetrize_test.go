package align

import (
	"fmt"
	"testing"
)

func TestSymmetrizations(t *testing.T) {
	// Both directions have 0-0 and 5-6. One adds 1-0 (adjacent), 2-1 (diagonal to that),
	// 4-4 (apart) and 3-6 (apart, one word linked).
	y := symmetrizer{best: [2][]int{{0, 0, 1, 6, unlinked, 6}, {0, unlinked, unlinked, unlinked, 4, unlinked, 5}}}
	for name, want := range map[string]string{
		"intersection":           "[{0 0} {5 6}]",
		"intersection-final-and": "[{0 0} {2 1} {4 4} {5 6}]",
		"forward":                "[{0 0} {4 4} {5 6}]",
		"reverse":                "[{0 0} {1 0} {2 1} {3 6} {5 6}]",
		"union":                  "[{0 0} {1 0} {2 1} {3 6} {4 4} {5 6}]",
		"grow":                   "[{0 0} {1 0} {5 6}]",
		"grow-diag":              "[{0 0} {1 0} {2 1} {5 6}]",
		"grow-diag-final-and":    "[{0 0} {1 0} {2 1} {4 4} {5 6}]",
		"grow-diag-final":        "[{0 0} {1 0} {2 1} {3 6} {4 4} {5 6}]",
	} {
		var how Symmetrization
		if err := how.Set(name); err != nil || how.String() != name {
			t.Fatalf("%s parses as %v: %v", name, how, err)
		}
		if got := fmt.Sprint(y.appendLinks(nil, how)); got != want {
			t.Errorf("%s gives %s, not %s", name, got, want)
		}
	}
	if new(Symmetrization).Set("grow-final-or") == nil {
		t.Error("an unknown name was accepted")
	}
}
