package decoder

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/targum-mt/targum/decoder/feature"
	"github.com/targum-mt/targum/internal/enum"
	"github.com/targum-mt/targum/internal/markup"
)

const (
	// UntunedPopLimit is the default effort of a model whose Settings have none.
	UntunedPopLimit = 400
	// MaxNBest is the longest list that can be asked for.
	MaxNBest = 10_000
)

// DefaultPopLimit is the effort that the zero Options stand for.
func (s *Settings) DefaultPopLimit() int { return cmp.Or(s.PopLimit, UntunedPopLimit) }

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
	// gets. 0 is the model's default; from search.Exhaustive up, nothing is pruned.
	PopLimit int
	// NBest asks for up to that many distinct translations. If the effort finds
	// fewer, a wider search follows, which may also find a better first one.
	NBest int
	// MaxPopLimit, if not 0, is the most effort that such a wider search may take.
	MaxPopLimit int
	// Beam is the width of a neural model's search: DefaultBeam if 0, and greedy if 1.
	Beam int
	// Sample, if not 0, has a neural model draw each piece from among so many of the likeliest, by Seed and the sentence.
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

	// Pause, if not nil, is called between sentences. It may wait, or end the
	// translation with an error. It also keeps a long document to one core.
	Pause func() error

	syntax syntax
}

// Check says whether the options are within their limits.
func (o Options) Check() error {
	if o.PopLimit < 0 {
		return fmt.Errorf("the pop limit is %d, but cannot be negative", o.PopLimit)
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

// An OptionError is something asked of a model that its kind cannot do.
type OptionError string

func (e OptionError) Error() string { return string(e) }

// Honours returns an OptionError, or that of Check, unless the model can do all that o asks.
func (s *Settings) Honours(o Options) error {
	neural := s.Kind == Neural
	switch {
	case o.Tree && s.Kind != TreeToTree:
		return OptionError("only a tree-to-tree model makes target trees")
	case o.NoRescoring && s.Rescoring == nil:
		return OptionError("only a hybrid model has a network to leave out")
	case !neural && (o.Beam != 0 || o.Sample != 0):
		return OptionError("only a neural model has a beam, or samples; others have a pop limit")
	case neural && (o.Glossary != nil || o.Format == Moses):
		return OptionError("a neural model cannot be held to a glossary or to marked terms; a hybrid one can")
	case neural && o.PopLimit != 0:
		return OptionError("a neural model has a beam, and no pop limit")
	case neural && o.NBest > MaxBeam:
		return OptionError(fmt.Sprintf("a neural model gives at most %d translations", MaxBeam))
	case (o.Hypergraph || o.SumDerivations) && s.usesNetwork(o) || neural && o.Explanation:
		return OptionError("a network has no derivations to show or to sum")
	}
	return o.Check()
}

func (s *Settings) usesNetwork(o Options) bool {
	return s.Kind == Neural || s.Rescoring != nil && !o.NoRescoring
}

// A Format says what markup a text has.
type Format int

// The formats.
const (
	Text  Format = iota
	HTML         // tags are carried over to the translation
	Moses        // <x translation="…">words</x> forces a translation; all else is text
	XML          // as HTML, but no element's name has a meaning
)

func (f Format) hasTags() bool { return f == HTML || f == XML }

var formatNames = []string{Text: "text", HTML: "html", Moses: "moses", XML: "xml"}

func (f Format) String() string { return formatNames[f] }

// Set parses the name of a format.
func (f *Format) Set(name string) error { return enum.Parse(f, formatNames, name) }

// Type names the values of Set in a command's help.
func (*Format) Type() string { return "NAME" }

// LineBreaks says whether a line break ends a sentence. By default it does, except within an HTML element.
type LineBreaks = markup.LineBreaks

// The other meanings of a line break.
const (
	HardBreaks = markup.Hard // it always does
	SoftBreaks = markup.Soft // it does not, where it only wraps a sentence
)

// A Translation shares no memory with the model.
type Translation struct {
	Text        string
	Score       float64
	Features    feature.Vector // their weighted sum is Score
	Alignment   *Alignment
	Tree        string      // in Penn brackets
	Hypergraph  *Hypergraph // the first translation has it
	Explanation string      // likewise: for people to read
}
