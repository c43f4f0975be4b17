package training

import (
	"slices"

	"github.com/targum-mt/targum/internal/model"
	"github.com/targum-mt/targum/internal/model/feature"
	"github.com/targum-mt/targum/internal/run/job"
	"github.com/targum-mt/targum/store/rules"
	"github.com/targum-mt/targum/training/internal/extract"
	"github.com/targum-mt/targum/training/internal/score"
)

// A recipe is all that sets one kind's training apart.
type recipe struct {
	kind    Kind // that the model searches as
	trees   int  // how many sides of the corpus are parsed
	network bool
	// rules extracts and scores them. With none, the model has no language model and no weights to tune either.
	rules   func(*Options, *extract.Bitext, job.Job) (*rules.Table, error)
	prunes  bool // its rules can be pruned
	phrases bool // it can have lexicalised reordering and Features
	// features lists them, with the weights that tuning starts from.
	features func(*Options) feature.List

	distortionLimit, maxSpan int
}

// The search space of a trained model: Moses's defaults.
const (
	distortionLimit = 6
	maxSpan         = 20
	tableLimit      = 20
)

var recipes = map[Kind]recipe{
	Phrase: {
		rules: phraseRules, prunes: true, phrases: true, features: phraseFeatures, distortionLimit: distortionLimit,
	},
	Word:  {rules: wordRules, features: wordFeatures, distortionLimit: distortionLimit},
	Hiero: {rules: hieroRules, prunes: true, features: gappedFeatures(feature.Glue.New(1, 0)), maxSpan: maxSpan},
	// Glue ignores the tree, so it starts out costing more than a rule that matches.
	TreeToString: {trees: 1, rules: treeRules, prunes: true, features: gappedFeatures(feature.Glue.New(1, -1.5))},
	TreeToTree: {
		trees: 2, rules: treeRules, prunes: true,
		features: gappedFeatures(feature.Glue.New(1, -1), feature.Mismatch.New(0, -0.3)),
	},
	Neural: {network: true, features: func(*Options) feature.List { return feature.List{feature.Network.New(0, 1)} }},
}

// recipe returns the kind's recipe. A hybrid has the recipe of its base, with a network.
func (o *Options) recipe() recipe {
	kind := o.Kind
	if kind == Hybrid {
		kind = o.Base
	}
	r := recipes[kind]
	r.kind, r.network = kind, r.network || o.Kind == Hybrid
	return r
}

// settings are those before tuning.
func (o *Options) settings() model.Settings {
	r := o.recipe()
	s := model.Settings{
		Kind: r.kind, Source: o.Source, Target: o.Target, Tokenized: o.Tokenized, SourceTrees: r.trees > 0,
		DistortionLimit: r.distortionLimit, Reordering: o.Reordering, Hierarchical: o.Features.Has(Hierarchical),
		MaxSpan: r.maxSpan, Binarization: o.Trees.Binarization, Features: r.features(o),
	}
	if r.rules == nil {
		return s
	}
	s.TableLimits = []int{tableLimit}
	if r.network {
		beforeReordering := slices.IndexFunc(s.Features, func(f feature.Feature) bool {
			return f.Type == feature.LexicalReordering || f.Type == feature.LanguageModel
		})
		s.Features = firstRescoring(slices.Insert(s.Features, beforeReordering, feature.Network.New(0, 0)))
	}
	return s
}

// firstRescoring starts rescoring from the weights of search, and gives the network as much as the language model.
func firstRescoring(features feature.List) feature.List {
	features = features.WithRescoring(features.Weights())
	features.Find(feature.Network, 0).Rescoring[0] = features.Weight(feature.LanguageModel, 0)
	return features
}

func phraseRules(o *Options, text *extract.Bitext, j job.Job) (*rules.Table, error) {
	return score.Phrases(text, o.scoring(), j)
}

func (o *Options) scoring() score.Options {
	return score.Options{
		Pruning: o.Pruning, Reordering: o.Reordering, Hinge: o.Hinge, Counts: o.Features.Has(Counts),
		Classifier: o.Features.Has(Classifier), Hierarchical: o.Features.Has(Hierarchical),
	}
}

func wordRules(_ *Options, text *extract.Bitext, j job.Job) (*rules.Table, error) {
	return score.Words(text, j.Log)
}

func hieroRules(o *Options, text *extract.Bitext, j job.Job) (*rules.Table, error) {
	return score.Hiero(text, o.Pruning, j)
}

func treeRules(o *Options, text *extract.Bitext, j job.Job) (*rules.Table, error) {
	return score.Trees(text, o.Trees.extraction(), o.Pruning, j)
}

// The weights that tuning starts from are Moses's. The factors say much of what the words do, and so get less.
const tableWeight, orderWeight, lmWeight, factorWeight = 0.2, 0.3, 0.5, 0.15

// penalties come last in every list.
func penalties() feature.List {
	return feature.List{feature.WordPenalty.New(0, -1), feature.PhrasePenalty.New(0, 0.2), feature.Unknown.New(0, 1)}
}

func repeated(weight float32, n int) []float32 { return slices.Repeat([]float32{weight}, n) }

func phraseFeatures(o *Options) feature.List {
	table := repeated(tableWeight, score.Scores)
	if o.Features.Has(Counts) {
		table = append(table, repeated(0, score.Indicators)...)
	}
	list := feature.List{
		feature.Table.New(0, table...),
		feature.LexicalReordering.New(0, repeated(orderWeight, len(o.Reordering.Columns()))...),
		feature.LanguageModel.New(0, lmWeight),
	}
	if o.Features.Has(FactorLM) {
		list = append(list, feature.LanguageModel.New(1, factorWeight))
	}
	return slices.Concat(list, feature.List{feature.Distortion.New(0, orderWeight)}, penalties())
}

// wordFeatures are those of phrases with one score, so that the model can be exported as one of those.
func wordFeatures(o *Options) feature.List {
	list := phraseFeatures(o)
	list[0] = feature.Table.New(0, 0)
	return noisyChannel(list)
}

func gappedFeatures(own ...feature.Feature) func(*Options) feature.List {
	return func(*Options) feature.List {
		table := feature.Table.New(0, repeated(tableWeight, score.Scores)...)
		lm := feature.LanguageModel.New(0, lmWeight)
		return slices.Concat(feature.List{table}, own, feature.List{lm}, penalties())
	}
}
