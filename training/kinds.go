package training

import (
	"errors"
	"fmt"

	"github.com/targum-mt/targum/internal/model"
	"github.com/targum-mt/targum/internal/model/feature"
	"github.com/targum-mt/targum/training/internal/align"
	"github.com/targum-mt/targum/training/internal/corpus"
	"github.com/targum-mt/targum/training/internal/extract"
	"github.com/targum-mt/targum/training/internal/score"
)

// A Kind says what a model translates with. Its methods String and Set give and take its name.
type Kind = model.Kind

// The kinds.
const (
	Phrase       Kind = model.Phrase
	Word         Kind = model.Word         // a noisy channel: a word for a word, and the language model
	Hiero        Kind = model.Hiero        // phrases with gaps
	TreeToString Kind = model.TreeToString // fragments of the source's tree
	TreeToTree   Kind = model.TreeToTree   // pairs of fragments
	Neural       Kind = model.Neural       // an attention encoder-decoder
	Hybrid       Kind = model.Hybrid       // phrases or Hiero, rescored by such a network
)

// A Usage says which of the Options a kind has a use for.
type Usage struct {
	Base    bool
	Network bool
	Rules   bool // Mono, LM, and Tuning but for its Seed
	Pruning bool
	Phrases bool // Features, Reordering, Hinge and Tags
	Trees   bool
}

// Uses returns the Usage of the kind that o asks for.
func (o *Options) Uses() Usage {
	r := o.recipe()
	return Usage{
		Base: r.network && r.rules != nil, Network: r.network, Rules: r.rules != nil,
		Pruning: r.prunes, Phrases: r.phrases, Trees: r.trees > 0,
	}
}

// checkKind refuses the options that the kind would ignore.
func (o *Options) checkKind() error {
	uses := o.Uses()
	ownLM := o.Mono != nil || o.LM.Prune != nil || o.LM.Unquantized || o.LM.estimation().Order != DefaultOrder
	switch {
	case o.Kind < Phrase || o.Kind > Hybrid:
		return fmt.Errorf("there is no kind number %d", int(o.Kind))
	case o.Base != Phrase && (o.Base != Hiero || !uses.Base):
		return errors.New("only a hybrid has a base, which is phrase or hiero")
	case !uses.Network && o.Network != NetworkOptions{}:
		return fmt.Errorf("the options for a network do not apply to a %s model", o.Kind)
	case !uses.Rules && ownLM:
		return errors.New(
			"a neural model has no n-gram language model, and so no use for its options or for monolingual text")
	case !uses.Pruning && o.Pruning != score.PruneIfLarge:
		return fmt.Errorf("a %s model has no phrase pairs to prune", o.Kind)
	case !uses.Phrases && (o.Features&^Moses != 0 || o.Reordering != feature.Reordering{}):
		return errors.New("only phrase pairs have lexicalised reordering and extra features")
	case o.Hinge && !o.Features.Has(Classifier) || o.Tags != "" && !o.Features.Has(FactorLM):
		return errors.New("the hinge loss needs the feature classifier, and tags need factor-lm")
	case !uses.Rules && (o.Tuning.Method != 0 || o.Tuning.Objective != 0):
		return errNoWeights
	case !uses.Trees && o.Trees != TreeOptions{}:
		return fmt.Errorf("the options for trees do not apply to a %s model", o.Kind)
	case o.recipe().trees < 2 && o.Trees.NodeLinks != "":
		return errors.New("only a tree-to-tree model has node links")
	case o.Trees.Composed < 0 || o.Trees.Composed > extract.MaxComposed:
		return fmt.Errorf("a rule can be composed of 1 to %d minimal ones, not %d",
			extract.MaxComposed, o.Trees.Composed)
	}
	return o.Network.seq2seq().Check()
}

func (o *Options) reading() corpus.Options {
	return corpus.Options{
		Options: o.in(o.Encoding), Tokenized: o.Tokenized, Trees: o.recipe().trees, Binarization: o.Trees.Binarization,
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
