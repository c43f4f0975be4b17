// Package search holds what all searches share: the words that go in, the
// model that scores them, the beams that prune, and the forest that comes out.
package search

import (
	"slices"

	"github.com/targum-mt/targum/decoder/feature"
	"github.com/targum-mt/targum/decoder/forest"
)

// A Word is a source token.
type Word struct {
	Source uint32 // its id among source words
	// Copy is what it yields if no rule translates it alone: its id among
	// target words, or else a larger number that stands for its spelling.
	Copy uint32
	// Term, if not empty, is target words that its translation must hold.
	Term []uint32
	// Ordered words are translated from left to right among themselves.
	Ordered bool

	// A zone, such as a quotation, is translated as a unit: its first word
	// first and its last word last. Zones nest. MarkZone sets these distances.
	ToOpener, ToCloser int
}

// Closing is the ToCloser of a zone's last word.
const Closing = -1

// MarkZone makes one unit of words, which are at least two. Inner zones must be marked first.
func MarkZone(words []Word) {
	for i := 1; i < len(words); i++ {
		if words[i].ToOpener == 0 {
			words[i].ToOpener = i
		}
	}
	// Entering past an ordered word could leave no way to finish the zone.
	words[0].ToCloser, words[0].Ordered = len(words)-1, true
	words[len(words)-1].ToCloser = Closing
}

// FindTerm returns where target holds term, or -1 unless it does so exactly once.
func FindTerm(target, term []uint32) int {
	found := -1
	for i := 0; i+len(term) <= len(target); i++ {
		if slices.Equal(target[i:i+len(term)], term) {
			if found >= 0 {
				return -1
			}
			found = i
		}
	}
	return found
}

// A Result holds the derivations that a search has found.
type Result struct {
	Forest forest.Forest // its labels are indexes into Steps
	Steps  []feature.Step
	Counts Counts
}

// Counts measure the work done, in units that a noisy machine cannot move.
type Counts struct{ Words, Options, Candidates, Scored, Hypotheses, Probes int }

// Add adds o to c.
func (c *Counts) Add(o Counts) {
	*c = Counts{c.Words + o.Words, c.Options + o.Options, c.Candidates + o.Candidates, c.Scored + o.Scored, c.Hypotheses + o.Hypotheses, c.Probes + o.Probes}
}

// Hopeless is below every real score, and stays finite in sums.
const Hopeless = float32(-1e30)
