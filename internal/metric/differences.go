package metric

import (
	"strings"

	"github.com/sergi/go-diff/diffmatchpatch"
)

// A Part is a run of a text that another text either shares or lacks.
type Part struct {
	Text    string
	Space   string // after it
	Differs bool
}

// Differences cuts text where it departs from another: word by word, or character by character in scripts without
// spaces.
func Differences(text, other string, splitting Splitting) (parts []Part) {
	differ := diffmatchpatch.New()
	var diffs []diffmatchpatch.Diff
	if splitting == SplitChinese || splitting == SplitCharacters {
		diffs = differ.DiffMain(text, other, false)
	} else {
		byLines := func(s string) string { return strings.Join(strings.Fields(s), "\n") + "\n" }
		a, b, words := differ.DiffLinesToRunes(byLines(text), byLines(other))
		diffs = differ.DiffCharsToLines(differ.DiffMainRunes(a, b, false), words)
	}
	for _, d := range diffs {
		if d.Type != diffmatchpatch.DiffInsert {
			spaced := strings.ReplaceAll(d.Text, "\n", " ")
			word := strings.TrimRight(spaced, " ")
			parts = append(parts, Part{word, spaced[len(word):], d.Type == diffmatchpatch.DiffDelete})
		}
	}
	return parts
}
