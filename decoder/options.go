package decoder

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/targum-mt/targum/decoder/internal/engine"
	"github.com/targum-mt/targum/decoder/internal/engine/neural"
	"github.com/targum-mt/targum/decoder/internal/render"
	"github.com/targum-mt/targum/decoder/internal/source"
	"github.com/targum-mt/targum/internal/text/markup"
)

const (
	// Exhaustive is the pop limit from which nothing is pruned.
	Exhaustive = engine.Exhaustive
	// MaxNBest is the longest list that can be asked for.
	MaxNBest = 10_000
	// DefaultBeam is the width of a neural model's search unless Options give another.
	DefaultBeam = engine.DefaultBeam
	// MaxBeam is the widest.
	MaxBeam = engine.MaxBeam
	// Rescored is how many translations of a sentence a hybrid model rescores, unless more are asked for.
	Rescored = neural.Rescored
)

// Options say how to translate. The zero Options give the best translation of plain text at the default effort.
type Options struct {
	Format Format
	// These name the elements of HTML or XML to leave alone, those that always end a sentence, and those that never do.
	IgnoreTags, SplittingTags, NonSplittingTags []string
	// NoOutline has only SplittingTags end the sentences of XML. Otherwise
	// every element that holds text does, unless it lies within text.
	NoOutline bool
	// LineBreaks says whether a line break in HTML or XML ends a sentence.
	LineBreaks LineBreaks
	// Unsplit takes the whole text as one sentence.
	Unsplit bool
	// Glossary and Memory, if not nil, must come from the same model.
	Glossary *Glossary
	Memory   *Memory

	// PopLimit is the search effort: about how many candidates each source word
	// gets. 0 is the model's default; from Exhaustive up, nothing is pruned.
	PopLimit int
	// NBest asks for up to that many distinct translations. If the effort finds
	// fewer, a wider search follows, which may also find a better first one.
	NBest int
	// Beam is the width of a neural model's search: DefaultBeam if 0, and greedy if 1.
	Beam int
	// Sample, if not 0, has a neural model draw each piece from among so many of the likeliest,
	// by Seed and the sentence.
	Sample int
	Seed   uint64
	// SumDerivations ranks strings by the sum of their derivations among the best, not by their best one alone.
	SumDerivations bool
	// NoRescoring has a hybrid model leave its network out, for speed.
	NoRescoring bool
	// FreeOrder searches all that Moses does, for races. It lets placeholders change
	// places, and words leave their brackets and quotation marks.
	FreeOrder bool
	// These ask for those fields of a Translation.
	// Only a tree-to-tree model has a Tree, and HTML and XML have only the first two.
	Features, Alignment, Tree, Hypergraph, Explanation bool

	Limits Limits
}

// Limits keep one text from using up a machine that others share. The zero Limits are generous.
type Limits struct {
	// PopLimit is the most effort that the wider search for Options.NBest may take. 0 is 20,000.
	PopLimit int
	// Memory is about the most bytes that the search of one sentence may hold. It narrows its beams
	// where it has to, unless it is Exhaustive. 0 is 1 GiB.
	Memory int
	// Pause, if not nil, is called before each sentence, with the bytes that a glossary or a memory will put in its
	// translation. It may wait, or end the translation with an error. It also keeps a long document to one core.
	Pause func(termBytes int) error
}

const widestPopLimit, searchMemory = 20_000, 1 << 30

func (l Limits) pause(ctx context.Context, s source.Sentence) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if l.Pause == nil {
		return nil
	}
	return l.Pause(s.TermBytes())
}

// LineBreaks says whether a line break ends a sentence. By default it does, except within an HTML element.
type LineBreaks = markup.LineBreaks

// The other meanings of a line break.
const (
	HardBreaks = markup.Hard // it always does
	SoftBreaks = markup.Soft // it does not, where it only wraps a sentence
)

// Check says whether the options are within their limits.
func (o Options) Check() error {
	if o.PopLimit < 0 {
		return fmt.Errorf("the pop limit is %d, but cannot be negative", o.PopLimit)
	}
	if o.Limits.PopLimit < 0 || o.Limits.Memory < 0 {
		return errors.New("a limit cannot be negative")
	}
	if o.NBest < 0 || o.NBest > MaxNBest {
		return fmt.Errorf("the n-best size is %d, but must be from 0 to %d", o.NBest, MaxNBest)
	}
	if min(o.Beam, o.Sample) < 0 || max(o.Beam, o.Sample) > MaxBeam {
		return fmt.Errorf("a beam or a sample takes from 1 to %d pieces", MaxBeam)
	}
	if o.Sample > 0 && o.Beam > 0 || o.Sample == 0 && o.Seed != 0 {
		return errors.New("sampling takes a seed and no beam, and searching takes no seed")
	}
	if o.Format.hasTags() && (o.Tree || o.Hypergraph || o.Explanation) {
		return errors.New("HTML or XML has no single tree, hypergraph or explanation")
	}
	return nil
}

// Each stage takes its own part of the options.

func (o Options) sourceOptions() source.Options {
	return source.Options{
		Glossary: (*source.Glossary)(o.Glossary), Memory: (*source.Memory)(o.Memory),
		Unsplit: o.Unsplit, FreeOrder: o.FreeOrder,
	}
}

func (m *Model) searchOptions(o Options) engine.Options {
	return engine.Options{
		PopLimit: cmp.Or(o.PopLimit, m.DefaultPopLimit()), NBest: o.NBest, Beam: o.Beam, Sample: o.Sample, Seed: o.Seed,
		Alternatives:   o.NBest > 1 || o.Hypergraph || o.SumDerivations,
		SumDerivations: o.SumDerivations, NoRescoring: o.NoRescoring, Estimates: o.Explanation,
		Memory: cmp.Or(o.Limits.Memory, searchMemory),
	}
}

func (m *Model) renderOptions(o Options) render.Options {
	r := render.Options{
		NBest: o.NBest, Features: o.Features, Alignment: o.Alignment,
		Tree: o.Tree, Hypergraph: o.Hypergraph, Explanation: o.Explanation,
	}
	if o.Explanation {
		r.Weights = m.weights(o)
	}
	return r
}
