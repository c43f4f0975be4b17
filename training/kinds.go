package training

import (
	"errors"
	"fmt"

	"github.com/targum-mt/targum/internal/model"
	"github.com/targum-mt/targum/internal/model/feature"
	"github.com/targum-mt/targum/internal/text/tree"
	"github.com/targum-mt/targum/training/internal/align"
	"github.com/targum-mt/targum/training/internal/corpus"
	"github.com/targum-mt/targum/training/internal/extract"
	"github.com/targum-mt/targum/training/internal/score"
	"github.com/targum-mt/targum/training/internal/seq2seq"
)

// A Kind says what a model translates with. Its methods String and Set give and take its name.
type Kind = model.Kind

// The kinds.
const (
	Phrase       = model.Phrase
	Word         = model.Word         // a noisy channel: a word for a word, and the language model
	Hiero        = model.Hiero        // phrases with gaps
	TreeToString = model.TreeToString // fragments of the source's tree
	TreeToTree   = model.TreeToTree   // pairs of fragments
	Neural       = model.Neural       // an attention encoder-decoder
	Hybrid       = model.Hybrid       // phrases or Hiero, rescored by such a network
)

// TreeOptions apply to the kinds that read trees. The zero value is the default.
type TreeOptions struct {
	extract.TreeOptions
	Binarization tree.Binarization
	// NodeLinks says how a tree-to-tree model pairs nodes: by the word links if it is
	// empty or FromLinks, by FromMatrix, or else as the file of that name says.
	NodeLinks string
}

// The values of TreeOptions.NodeLinks that name no file.
const (
	FromLinks  = "links"
	FromMatrix = "matrix"
)

// An OptionGroup is some of the Options, which only some kinds have a use for.
type OptionGroup int

// The groups.
const (
	BaseOptions      OptionGroup = iota // Base
	NetworkGroup                        // Network
	RuleOptions                         // Mono, LM and Tuning, but for its seed
	PruningOptions                      // Pruning
	PhraseOptions                       // Features, Reordering, Hinge and Tags
	TreeOptionsGroup                    // Trees
)

// Uses says whether the kind that o asks for has a use for a group of options.
func (o *Options) Uses(group OptionGroup) bool {
	r := o.recipe()
	return [...]bool{
		BaseOptions: r.network && r.rules != nil, NetworkGroup: r.network, RuleOptions: r.rules != nil,
		PruningOptions: r.prunes, PhraseOptions: r.phrases, TreeOptionsGroup: r.trees > 0,
	}[group]
}

// checkKind refuses the options that the kind would ignore.
func (o *Options) checkKind() error {
	ownLM := o.Mono != nil || o.LM.Prune != nil || o.LM.Unquantized || o.LM.estimation().Order != DefaultOrder
	switch {
	case o.Kind < Phrase || o.Kind > Hybrid:
		return fmt.Errorf("there is no kind number %d", int(o.Kind))
	case o.Base != Phrase && (o.Base != Hiero || !o.Uses(BaseOptions)):
		return errors.New("only a hybrid has a base, which is phrase or hiero")
	case !o.Uses(NetworkGroup) && o.Network != seq2seq.Options{}:
		return fmt.Errorf("the options for a network do not apply to a %s model", o.Kind)
	case !o.Uses(RuleOptions) && ownLM:
		return errors.New(
			"a neural model has no n-gram language model, and so no use for its options or for monolingual text")
	case !o.Uses(PruningOptions) && o.Pruning != score.PruneIfLarge:
		return fmt.Errorf("a %s model has no phrase pairs to prune", o.Kind)
	case !o.Uses(PhraseOptions) && (o.Features&^Moses != 0 || o.Reordering != feature.Reordering{}):
		return errors.New("only phrase pairs have lexicalised reordering and extra features")
	case o.Hinge && !o.Features.Has(Classifier) || o.Tags != "" && !o.Features.Has(FactorLM):
		return errors.New("the hinge loss needs the feature classifier, and tags need factor-lm")
	case !o.Uses(RuleOptions) && (o.Tuning.Method != 0 || o.Tuning.Objective != 0):
		return errNoWeights
	case !o.Uses(TreeOptionsGroup) && o.Trees != TreeOptions{}:
		return fmt.Errorf("the options for trees do not apply to a %s model", o.Kind)
	case o.recipe().trees < 2 && o.Trees.NodeLinks != "":
		return errors.New("only a tree-to-tree model has node links")
	case o.Trees.Composed < 0 || o.Trees.Composed > extract.MaxComposed:
		return fmt.Errorf("a rule can be composed of 1 to %d minimal ones, not %d", extract.MaxComposed, o.Trees.Composed)
	}
	return o.Network.Check()
}

func (o *Options) reading() corpus.Options {
	return corpus.Options{
		Options: o.In(o.Encoding), Tokenized: o.Tokenized, Trees: o.recipe().trees, Binarization: o.Trees.Binarization,
	}
}

func (o *Options) pairNodes(text *extract.Bitext, aligner *align.Aligner) error {
	switch how := o.Trees.NodeLinks; {
	case o.recipe().trees == 0:
	case how == "" || how == FromLinks:
		text.PartnersFromLinks()
	case how == FromMatrix:
		text.PartnersFromMatrix(aligner)
	default:
		return text.PartnersFromFile(how)
	}
	return nil
}
