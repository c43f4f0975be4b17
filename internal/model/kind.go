package model

import "github.com/targum-mt/targum/internal/format/enum"

// A Kind says what a model translates with. Training chooses a recipe by it, and opening a model an engine.
// All other code asks for what it needs, such as Settings.SourceTrees.
type Kind int

// The kinds.
const (
	Phrase       Kind = iota
	Word              // a noisy channel: a word for a word, and the language model
	Hiero             // phrases with gaps
	TreeToString      // fragments of the source's tree
	TreeToTree        // pairs of fragments
	Neural            // an attention encoder-decoder
	// Hybrid is a kind to train. The model is of the kind whose lists it rescores, and has a network too.
	Hybrid
)

var kindNames = []string{
	Phrase: "phrase", Word: "word", Hiero: "hiero", TreeToString: "tree-to-string", TreeToTree: "tree-to-tree",
	Neural: "neural", Hybrid: "hybrid",
}

func (k Kind) String() string { return kindNames[k] }

// Set parses the name of a kind.
func (k *Kind) Set(name string) error { return enum.Parse(k, kindNames, name) }

// Type names the values of Set in a command's help.
func (*Kind) Type() string { return "KIND" }

// MarshalText gives the name.
func (k Kind) MarshalText() ([]byte, error) { return []byte(k.String()), nil }

// UnmarshalText is Set.
func (k *Kind) UnmarshalText(name []byte) error { return k.Set(string(name)) }

// KindName names the kind that the model was trained as, for people to read.
func (p *Parts) KindName() string {
	if p.Kind != Neural && p.Network != nil {
		return "hybrid, over " + p.Kind.String()
	}
	return p.Kind.String()
}

// hasGaps says whether the rules nest.
func (k Kind) hasGaps() bool { return k == Hiero || k == TreeToString || k == TreeToTree }
