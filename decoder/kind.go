package decoder

import (
	"slices"

	"github.com/targum-mt/targum/decoder/feature"
	"github.com/targum-mt/targum/internal/enum"
)

// A Kind says what a model translates with.
type Kind int

// The kinds.
const (
	Phrase       Kind = iota
	Word              // a noisy channel: a word for a word, and the language model
	Hiero             // phrases with gaps
	TreeToString      // fragments of the source's tree
	TreeToTree        // pairs of fragments
	Neural            // an attention encoder-decoder
	// Hybrid is a kind to train. The model is of the kind whose lists it rescores, and has Settings.Rescoring.
	Hybrid
)

var kindNames = []string{Phrase: "phrase", Word: "word", Hiero: "hiero", TreeToString: "tree-to-string", TreeToTree: "tree-to-tree", Neural: "neural", Hybrid: "hybrid"}

func (k Kind) String() string { return kindNames[k] }

// Set parses the name of a kind.
func (k *Kind) Set(name string) error { return enum.Parse(k, kindNames, name) }

// Type names the values of Set in a command's help.
func (*Kind) Type() string { return "KIND" }

// MarshalText gives the name.
func (k Kind) MarshalText() ([]byte, error) { return []byte(k.String()), nil }

// UnmarshalText is Set.
func (k *Kind) UnmarshalText(name []byte) error { return k.Set(string(name)) }

// HasGaps says whether the rules nest.
func (k Kind) HasGaps() bool { return k == Hiero || k.ReadsTrees() }

// ReadsTrees says whether what is translated is trees, as Penn brackets or CoNLL-U.
func (k Kind) ReadsTrees() bool { return k == TreeToString || k == TreeToTree }

// Features names the parts of a feature.Vector that the model has.
func (s *Settings) Features() []feature.Group {
	return slices.DeleteFunc(s.Weights.Groups(s.Reordering), func(g feature.Group) bool {
		if s.Kind == Neural {
			return !slices.Contains(g.Indexes, feature.Neural)
		}
		switch g.Indexes[0] {
		case feature.Neural:
			return s.Rescoring == nil
		case feature.FactorLM:
			return !s.Factored
		case feature.Distortion, feature.Backward:
			return s.Kind.HasGaps()
		case feature.Glue:
			return !s.Kind.HasGaps()
		case feature.Mismatch:
			return s.Kind != TreeToTree
		}
		return false
	})
}
