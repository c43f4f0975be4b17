package training

import (
	"errors"
	"fmt"
	"slices"

	"github.com/targum-mt/targum/decoder"
	"github.com/targum-mt/targum/decoder/feature"
	"github.com/targum-mt/targum/internal/job"
	"github.com/targum-mt/targum/internal/tree"
	"github.com/targum-mt/targum/store/rules"
	"github.com/targum-mt/targum/training/align"
	"github.com/targum-mt/targum/training/corpus"
	"github.com/targum-mt/targum/training/extract"
	"github.com/targum-mt/targum/training/score"
	"github.com/targum-mt/targum/training/seq2seq"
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

// The search space of a trained model: Moses's defaults.
const (
	distortionLimit = 6
	maxSpan         = 20
	tableLimit      = 20
)

// checkKind refuses the options that the kind would ignore.
func (o *Options) checkKind() error {
	neural := o.Kind == decoder.Neural
	switch {
	case o.Kind != decoder.Hybrid && o.Base != decoder.Phrase || o.Base != decoder.Phrase && o.Base != decoder.Hiero:
		return errors.New("only a hybrid has a base, which is phrase or hiero")
	case !neural && o.Kind != decoder.Hybrid && o.Network != seq2seq.Options{}:
		return fmt.Errorf("the options for a network do not apply to a %s model", o.Kind)
	case neural && (o.Mono != nil || o.LM.Prune != nil || o.LM.Unquantized || o.LM.estimation().Order != DefaultOrder):
		return errors.New("a neural model has no n-gram language model, and so no use for its options or for monolingual text")
	case (neural || o.Kind == decoder.Word) && o.Pruning != score.PruneIfLarge:
		return fmt.Errorf("a %s model has no phrase pairs to prune", o.Kind)
	case o.searched() != decoder.Phrase && (o.Features&^Moses != 0 || o.Reordering != feature.Reordering{}):
		return errors.New("only phrase pairs have lexicalised reordering and extra features")
	case o.Hinge && !o.Features.Has(Classifier) || o.Tags != "" && !o.Features.Has(FactorLM):
		return errors.New("the hinge loss needs the feature classifier, and tags need factor-lm")
	case neural && (o.Tuning.Method != 0 || o.Tuning.Objective != 0):
		return errNoWeights
	case !o.Kind.ReadsTrees() && o.Trees != TreeOptions{}:
		return fmt.Errorf("the options for trees do not apply to a %s model", o.Kind)
	case o.Kind == decoder.TreeToString && o.Trees.NodeLinks != "":
		return errors.New("only a tree-to-tree model has node links")
	case o.Trees.Composed < 0 || o.Trees.Composed > extract.MaxComposed:
		return fmt.Errorf("a rule can be composed of 1 to %d minimal ones, not %d", extract.MaxComposed, o.Trees.Composed)
	}
	return o.Network.Check()
}

// searched is the kind that a model searches with.
func (o *Options) searched() decoder.Kind {
	if o.Kind == decoder.Hybrid {
		return o.Base
	}
	return o.Kind
}

func (o *Options) reading() corpus.Options {
	trees := map[decoder.Kind]int{decoder.TreeToString: 1, decoder.TreeToTree: 2}[o.Kind]
	return corpus.Options{Options: o.In(o.Encoding), Tokenized: o.Tokenized, Trees: trees, Binarization: o.Trees.Binarization}
}

func (o *Options) pairNodes(text *extract.Bitext, aligner *align.Aligner) error {
	switch how := o.Trees.NodeLinks; {
	case !o.Kind.ReadsTrees():
	case how == "" || how == FromLinks:
		text.PartnersFromLinks()
	case how == FromMatrix:
		text.PartnersFromMatrix(aligner)
	default:
		return text.PartnersFromFile(how)
	}
	return nil
}

func (o *Options) rules(text *extract.Bitext, j job.Job) (*rules.Table, error) {
	switch o.searched() {
	case decoder.Word:
		return score.Words(text, j.Log)
	case decoder.Hiero:
		return score.Hiero(text, o.Pruning, j)
	case decoder.TreeToString, decoder.TreeToTree:
		return score.Trees(text, o.Trees.TreeOptions, o.Pruning, j)
	}
	return score.Phrases(text, o.scoring(), j)
}

func (o *Options) scoring() score.Options {
	return score.Options{
		Pruning: o.Pruning, Reordering: o.Reordering, Counts: o.Features.Has(Counts), Classifier: o.Features.Has(Classifier), Hinge: o.Hinge, Hierarchical: o.Features.Has(Hierarchical),
	}
}

// settings are those before tuning.
func (o *Options) settings() decoder.Settings {
	s := decoder.Settings{Kind: o.searched(), Source: o.Source, Target: o.Target, Tokenized: o.Tokenized, TableLimit: tableLimit, Binarization: o.Trees.Binarization}
	switch o.searched() {
	case decoder.Neural:
		s.Weights, s.TableLimit = make(feature.Vector, feature.Table), 0
		s.Weights[feature.Neural] = 1
	case decoder.Word:
		s.DistortionLimit, s.Weights = distortionLimit, feature.NoisyChannel()
	case decoder.Hiero:
		s.MaxSpan, s.Weights = maxSpan, feature.Gapped(score.Scores, 0, 0)
	case decoder.TreeToString:
		s.Weights = feature.Gapped(score.Scores, -1.5, 0)
	case decoder.TreeToTree:
		s.Weights = feature.Gapped(score.Scores, -1, -0.3)
	default:
		s.DistortionLimit, s.Weights, s.Reordering = distortionLimit, feature.Default(score.Scores), o.Reordering
		s.Hierarchical = o.Features.Has(Hierarchical)
		if s.Reordering.Tie(s.Weights[feature.Backward:]); o.Features.Has(Counts) {
			s.Weights = append(s.Weights, make(feature.Vector, score.Indicators)...)
		}
		if s.Factored = o.Features.Has(FactorLM); s.Factored {
			s.Weights[feature.FactorLM] = 0.15
		}
	}
	if o.Kind == decoder.Hybrid {
		s.Rescoring = firstRescoring(s.Weights)
	}
	return s
}

// firstRescoring adds the network to a search's weights, as much as the language model.
func firstRescoring(weights feature.Vector) feature.Vector {
	weights = slices.Clone(weights)
	weights[feature.Neural] = weights[feature.LM]
	return weights
}
