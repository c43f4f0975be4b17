package markdown

import (
	"regexp"
	"slices"
	"strings"

	"github.com/targum-mt/targum/internal/format/inline"
)

// unwrapped turns the soft line breaks in text into spaces. For each stretch between breaks that stay, it says
// where they were, as shares of its length.
func unwrapped(tokens []token) (joined []token, wraps [][]float64) {
	var offsets []float64
	length := 0
	endStretch := func() {
		for i := range offsets {
			offsets[i] /= float64(length)
		}
		wraps = append(wraps, offsets)
		offsets, length = nil, 0
	}
	joined = slices.Clone(tokens)
	for i, t := range tokens {
		if t.Type != inline.Text {
			length += len(t.Code.raw)
			if t.Type == inline.Break {
				endStretch()
			}
			continue
		}
		for line := range strings.Lines(t.Text) {
			length += len(line)
			if strings.HasSuffix(line, "\n") {
				offsets = append(offsets, float64(length))
			}
		}
		joined[i].Text = strings.ReplaceAll(strings.ReplaceAll(t.Text, " \n", " "), "\n", " ")
	}
	endStretch()
	return joined, wraps
}

// A stretch is written text that no lasting line break cuts.
type stretch struct {
	start  int
	spaces []int // the offsets of those in its text
}

// safeStart matches what can start a line without starting a block.
var safeStart = regexp.MustCompile(`^(?:[\pL"'(!&„“«¿¡.,/@]|\[[^^!]|\x60\x60?[^\x60]|[*_~]{1,2}[^\s*_~]|` +
	`\d+(?:[^\d.)]|[.)]\S)|--?\pL|<(?:https?:|a |kbd>|code>))`)

// wrap breaks the stretch that ends out at the spaces nearest to the given shares, so that it has its old lines.
func (s stretch) wrap(out []byte, shares []float64) {
	if len(shares) == 0 {
		return
	}
	spaces := slices.DeleteFunc(s.spaces, func(at int) bool {
		return at == s.start || at >= len(out) || out[at] != ' ' || strings.ContainsRune(` \`, rune(out[at-1])) ||
			!safeStart.Match(out[at+1:min(len(out), at+32)])
	})
	for i, share := range shares {
		if len(spaces) == 0 {
			return
		}
		wanted := s.start + int(share*float64(len(out)-s.start))
		spare := len(spaces) - (len(shares) - i)
		n := 0
		for n < spare && spaces[n+1]-wanted < wanted-spaces[n] {
			n++
		}
		out[spaces[n]] = '\n'
		spaces = spaces[n+1:]
	}
}
