package corpus

import (
	"fmt"
	"strings"
)

// limits are those of the tokens on a side, and of their ratio.
type limits struct{ length, ratio int }

// A tally says what became of the pairs of one file.
type tally struct {
	limits
	used                        int
	empty, overlong, mismatched skips
}

// skips are the pairs that were skipped for one reason.
type skips struct {
	count  int
	places []string // of the first few
}

const namedSkips = 5

func (s *skips) add(place string) {
	s.count++
	if s.count <= namedSkips {
		s.places = append(s.places, place)
	}
}

func (s skips) describe(reason string) string {
	places := strings.Join(s.places, ", ")
	switch {
	case s.count == 0:
		return "0 " + reason
	case s.count > len(s.places):
		places += ", ..."
	}
	return fmt.Sprintf("%d %s (%s)", s.count, reason, places)
}

func (t *tally) skipped() string {
	reasons := []string{t.empty.describe("empty"), t.overlong.describe(fmt.Sprintf("over %d tokens", t.length))}
	if t.ratio < t.length {
		reasons = append(reasons, t.mismatched.describe("mismatched in length"))
	}
	return "skipped " + strings.Join(reasons, ", ")
}

// admit counts a pair with these numbers of tokens, and says whether to use it.
func (t *tally) admit(source, target int, place string) bool {
	short, long := min(source, target), max(source, target)
	switch {
	case short == 0:
		t.empty.add(place)
	case long > t.length:
		t.overlong.add(place)
	case long > t.ratio*short:
		t.mismatched.add(place)
	default:
		t.used++
		return true
	}
	return false
}
