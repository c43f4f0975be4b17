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
	"github.com/targum-mt/targum/decoder/internal/engine"
	"github.com/targum-mt/targum/internal/model"
	"github.com/targum-mt/targum/internal/model/feature"
)

// An Engine searches with a model's phrase pairs.
type Engine struct {
	engine.Model
	Constants Constants // a search copies them when it is made

	distortionLimit int
	hierarchical    bool // orientations pass over the words that are already translated
	weights         weights
}

// weights belong to the features whose values depend on where a rule is applied. The later language models keep theirs.
type weights struct {
	lm                float32 // of a log10 probability
	distortion        float32
	backward, forward byOrientation
}

// New returns the engine for a model whose rules have no gaps.
func New(p *model.Parts) *Engine {
	e := &Engine{
		Model:           engine.NewModel(p),
		Constants:       fitted,
		distortionLimit: p.DistortionLimit,
		hierarchical:    p.Hierarchical,
	}
	e.weights = weights{lm: e.LMWeight(0), distortion: p.Features.Weight(feature.Distortion, 0)}
	if f := p.Features.Find(feature.LexicalReordering, 0); f != nil {
		both := p.Reordering.Expand(f.Weights)
		e.weights.backward = byOrientation(both[:feature.Orientations])
		e.weights.forward = byOrientation(both[feature.Orientations:])
	}
	return e
}

// Abilities are those of every search over rules.
func (*Engine) Abilities(engine.Options) engine.Abilities { return engine.OfRules }

// MaxWords is less with no distortion limit, because a coverage must then hold the whole sentence.
func (e *Engine) MaxWords() int {
	if e.distortionLimit == model.NoLimit {
		return model.MaxDistortion
	}
	return model.MaxWords
}

// NewSearch returns scratch that, once warm, allocates nothing.
func (e *Engine) NewSearch() engine.Search {
	return &search{
		engine:    e,
		lm:        e.LMs[0].Model,
		weights:   e.weights,
		constants: e.Constants,
		jumpCost:  max(e.weights.distortion, 0) * e.Constants.Detour,
		grammar:   e.NewGrammar(),
		later:     newLaterLMs(e.Model.Model),
	}
}
