// Package phrase is the phrase-based search: multistack beam search (Koehn et
// al. 2003) with cube pruning (Huang and Chiang 2007), over Moses's search space.
//
// Stack k holds hypotheses that cover k source words. A hypothesis with a span
// that it may translate next is a row of a cube, and that span's options, best
// first, are its cells. Everything but the language model is additive, so the
// cells that a heap would pop first are exactly those above a threshold. A stack
// therefore takes them in one sweep, and refines them together in steps that
// each cost more and keep fewer, with their cache misses overlapped:
//
//	cells       an estimate that needs no language-model lookup
//	bigrams     the one lookup that says most: the two words at the boundary
//	joins       the exact score
//	hypotheses  recombination, then new rows for later stacks
package phrase

import "github.com/targum-mt/targum/decoder/search"

// A Model is all that search reads.
type Model struct {
	search.Model
	// DistortionLimit is the longest jump, up to MaxDistortion, or NoLimit.
	DistortionLimit int
	// Hierarchical has orientations pass over the words that are already translated.
	Hierarchical bool
}

const (
	// MaxDistortion is the width of a coverage window. With NoLimit it is also the longest input.
	MaxDistortion = 64
	// NoLimit lets phrases be translated in any order.
	NoLimit = -1
	// MaxPhrase is the longest source phrase that search looks up.
	MaxPhrase = 20
	// MaxWords is the longest input under a distortion limit.
	MaxWords = 256
)

// MaxInput is the most words that one Run can take.
func (m *Model) MaxInput() int {
	if m.DistortionLimit == NoLimit {
		return MaxDistortion
	}
	return MaxWords
}
