package decoder

import (
	"fmt"

	"github.com/targum-mt/targum/decoder/internal/engine"
	"github.com/targum-mt/targum/decoder/internal/engine/chart"
	"github.com/targum-mt/targum/decoder/internal/engine/neural"
	"github.com/targum-mt/targum/decoder/internal/engine/phrase"
	"github.com/targum-mt/targum/internal/model"
)

// engineFor is the one place where the decoder asks for a model's kind.
func engineFor(p *model.Parts) engine.Engine {
	var e engine.Engine
	switch p.Kind {
	case model.Neural:
		return neural.New(p)
	case model.Hiero, model.TreeToString, model.TreeToTree:
		e = chart.New(p)
	default:
		e = phrase.New(p)
	}
	e = engine.Summing(e, p.Features)
	if p.Network != nil {
		e = neural.Rescoring(e, p)
	}
	return e
}

// An OptionError is something asked of a model that its kind cannot do.
type OptionError string

func (e OptionError) Error() string { return string(e) }

// requirements lists the options that only some engines honour.
var requirements = []struct {
	ability engine.Abilities
	asked   func(Options) bool
	refusal error
}{
	{engine.TargetTrees, func(o Options) bool { return o.Tree },
		OptionError("only a tree-to-tree model makes target trees")},
	{engine.OptionalNetwork, func(o Options) bool { return o.NoRescoring },
		OptionError("only a hybrid model has a network to leave out")},
	{engine.Generating, func(o Options) bool { return o.Beam != 0 || o.Sample != 0 },
		OptionError("only a neural model has a beam, or samples; others have a pop limit")},
	{engine.Terms, func(o Options) bool { return o.Glossary != nil || o.Format == Moses },
		OptionError("a neural model cannot be held to a glossary or to marked terms; a hybrid one can")},
	{engine.Pruning, func(o Options) bool { return o.PopLimit != 0 },
		OptionError("a neural model has a beam, and no pop limit")},
	{engine.LongLists, func(o Options) bool { return o.NBest > MaxBeam },
		OptionError(fmt.Sprintf("a neural model gives at most %d translations", MaxBeam))},
	{engine.Derivations, func(o Options) bool { return o.Hypergraph || o.SumDerivations }, errNoDerivations},
	{engine.Explaining, func(o Options) bool { return o.Explanation }, errNoDerivations},
}

const errNoDerivations = OptionError("a network has no derivations to show or to sum")

// Honours returns an OptionError, or that of Options.Check, unless the model can do all that o asks.
func (m *Model) Honours(o Options) error {
	abilities := m.abilities(o)
	for _, r := range requirements {
		if abilities&r.ability == 0 && r.asked(o) {
			return r.refusal
		}
	}
	return o.Check()
}

func (m *Model) abilities(o Options) engine.Abilities { return m.engine.Abilities(m.searchOptions(o)) }
