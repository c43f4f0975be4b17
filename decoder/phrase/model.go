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

import (
	"cmp"
	"math"
	"slices"

	"github.com/targum-mt/targum/decoder/feature"
	"github.com/targum-mt/targum/lm"
	"github.com/targum-mt/targum/store/rules"
)

// A Model is all that search reads.
type Model struct {
	Rules   *rules.Table // prepared under these weights and this language model
	LM      *lm.Model
	Weights feature.Vector
	// DistortionLimit is the longest jump, up to MaxDistortion, or NoLimit.
	DistortionLimit int
	// TableLimit is how many rules of a source phrase take part; 0 is all.
	TableLimit int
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

// lmWeight is the weight of a log10 probability.
func (m *Model) lmWeight() float32 { return m.Weights[feature.LM] * math.Ln10 }

// Prepare derives what search needs of each rule, and ranks the rules as Moses
// does for its table limit. It uses only the weights and the language model.
func (m *Model) Prepare(groups []rules.Group) {
	var states []uint32
	for _, g := range groups {
		for i := range g.Rules {
			r := &g.Rules[i]
			r.Prepared, states = m.prepare(r.Target, m.Weights[feature.Table:].Dot(r.Scores), states)
		}
		rank := func(r *rules.Rule) float32 { return r.Score - float32(m.lmWeight()*r.Backoff) }
		slices.SortFunc(g.Rules, func(a, b rules.Rule) int {
			if order := cmp.Compare(rank(&b), rank(&a)); order != 0 {
				return order
			}
			return slices.Compare(a.Target, b.Target)
		})
	}
}

// prepare charges a target's last backoffs in advance, so that a hypothesis
// owes nothing that its successors would have to remember. It keeps the state in arena.
func (m *Model) prepare(target []uint32, score float32, arena []uint32) (rules.Prepared, []uint32) {
	prob, state := m.LM.Phrase(target)
	p := rules.Prepared{LM: prob + state.Backoff, Backoff: state.Backoff}
	p.Score = score + m.Weights[feature.PhrasePenalty] -
		float32(m.Weights[feature.WordPenalty]*float32(len(target))) + float32(m.lmWeight()*p.LM)
	from := len(arena)
	arena = append(arena, state.Nodes()...)
	p.State = arena[from:]
	return p, arena
}
