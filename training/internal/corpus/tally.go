package corpus

import (
	"fmt"
	"strings"

	"github.com/targum-mt/targum/internal/format/bitext"
)

// limits are those of the length of a side, and of their ratio.
type limits struct{ length, ratio int }

// A tally says what became of the pairs of one file.
type tally struct {
	limits
	used                        int
	empty, overlong, mismatched bitext.Skips
}

func (t *tally) skipped() string {
	reasons := []string{t.empty.Describe("empty"), t.overlong.Describe(fmt.Sprintf("over %d words", t.length))}
	if t.ratio < t.length {
		reasons = append(reasons, t.mismatched.Describe("mismatched in length"))
	}
	return "skipped " + strings.Join(reasons, ", ")
}

// admit counts a pair with these lengths, and says whether to use it.
func (t *tally) admit(source, target int, place string) bool {
	short, long := min(source, target), max(source, target)
	switch {
	case short == 0:
		t.empty.Add(place)
	case long > t.length:
		t.overlong.Add(place)
	case long > t.ratio*short:
		t.mismatched.Add(place)
	default:
		t.used++
		return true
	}
	return false
}
