// Package training makes a translation model from a parallel corpus.
package training

import (
	"errors"
	"fmt"
	"io"

	"github.com/targum-mt/targum/decoder"
	"github.com/targum-mt/targum/decoder/feature"
	"github.com/targum-mt/targum/internal/bitext"
	"github.com/targum-mt/targum/internal/progress"
	"github.com/targum-mt/targum/store/vocab"
	"github.com/targum-mt/targum/training/align"
	"github.com/targum-mt/targum/training/corpus"
	"github.com/targum-mt/targum/training/extract"
	"github.com/targum-mt/targum/training/score"
	"github.com/targum-mt/targum/training/seq2seq"
	"github.com/targum-mt/targum/training/tune"
)

// Options say what to train. Languages and Corpora are required; the zero value of the rest is the default.
type Options struct {
	corpus.Languages
	Corpora   []string // each a stem of paired text, a bilingual file, a zip or a folder
	Dev       string   // the corpus to tune on; if empty, some training pairs are held out
	Mono      []string // more target-language text for the language model
	Encoding  string   // of the files in Corpora and Dev that declare none; UTF-8 if empty
	Tokenized bool

	Kind           decoder.Kind
	Base           decoder.Kind // what a hybrid rescores: phrases or Hiero
	Aligner        align.Method
	Symmetrization align.Symmetrization
	Pruning        score.Pruning
	Trees          TreeOptions
	Network        seq2seq.Options
	LM             LMOptions
	Features       Features
	Reordering     feature.Reordering
	Hinge          bool         // the Classifier is trained for its margin
	Tags           string       // a table of target words and their tags, for the FactorLM
	Tuning         tune.Options // its Seed also serves a network

	Log io.Writer // where to report progress; nil for nowhere

	tags map[string]string
}

// minDev is the fewest held-out pairs that say more about weights than the defaults do.
const minDev = 50

// Train runs the whole recipe. The same inputs give the same model at any thread count.
func Train(o Options) (decoder.Parts, error) {
	log := progress.Log{Out: o.Log}
	dev, err := o.check(log)
	if err != nil {
		return decoder.Parts{}, err
	}
	text, err := corpus.Read(o.reading(), o.Corpora, o.Mono, log)
	if err != nil {
		return decoder.Parts{}, err
	}
	aligned, err := o.align(text, log)
	if err != nil {
		return decoder.Parts{}, err
	}
	model := o.begin(aligned)
	if o.Kind == decoder.Neural || o.Kind == decoder.Hybrid {
		if model.Network, err = o.network(&model, aligned, dev, log); err != nil || o.Kind == decoder.Neural {
			return model, err
		}
	}
	if model, err = o.estimate(model, aligned, log); err != nil {
		return model, err
	}
	switch {
	case dev != nil:
		model.Settings, err = tuneSettings(model, dev, o.Tuning, o.Features, log)
	case len(text.Sample) >= minDev:
		model.Settings, err = o.tuneOnHeldOut(model, aligned, log)
	default:
		log.Printf("too few pairs to hold some out for tuning: keeping the default weights")
	}
	if err != nil {
		return model, err
	}
	return rank(model, log)
}

// check finds what it can before the long work starts, and reads the development set, if any.
func (o *Options) check(log progress.Log) ([]corpus.Pair, error) {
	switch {
	case o.Source == "" || o.Target == "" || len(o.Corpora) == 0:
		return nil, errors.New("training needs a source language, a target language and a corpus")
	case o.Source == o.Target:
		return nil, fmt.Errorf("source and target are both %q; give the two sides different names", o.Source)
	}
	if err := o.checkKind(); err != nil {
		return nil, err
	}
	for _, path := range o.Corpora {
		if _, err := bitext.Inputs(path, o.In(o.Encoding)); err != nil {
			return nil, err
		}
	}
	if o.Tags != "" {
		var err error
		if o.tags, err = readTags(o.Tags, o.In(o.Encoding)); err != nil {
			return nil, err
		}
	}
	if err := o.LM.estimation().Check(); err != nil || o.Dev == "" {
		return nil, err
	}
	return readDev(o.Dev, o.In(o.Encoding), o.Kind, log)
}

func (o *Options) align(text *corpus.Corpus, log progress.Log) (*extract.Bitext, error) {
	aligner, err := align.Train(text, o.Aligner, log)
	if err != nil {
		return nil, err
	}
	aligned := &extract.Bitext{Corpus: text, Links: aligner.Align(text, o.Symmetrization, log)}
	return aligned, o.pairNodes(aligned, aligner)
}

// begin makes a model that has its words and its default weights.
func (o *Options) begin(text *extract.Bitext) decoder.Parts {
	return decoder.Parts{
		Settings:    o.settings(),
		SourceWords: decoder.Lexicon{Vocab: vocab.New(text.Source.Words), Styles: text.Source.Styles},
		TargetWords: decoder.Lexicon{Vocab: vocab.New(text.Target.Words), Styles: text.Target.Styles},
		Labels:      vocab.New(text.Labels),
	}
}

// estimate gives a model its language models, and rules that are not yet ranked.
func (o *Options) estimate(model decoder.Parts, text *extract.Bitext, log progress.Log) (_ decoder.Parts, err error) {
	if model.Rules, err = o.rules(text, log); err != nil {
		return model, err
	}
	if model.Factored {
		if model.Factors, err = estimateFactors(text.Target, o.tags, log); err != nil {
			return model, err
		}
	}
	grams, err := o.LM.Estimate(text.Target, log)
	if err != nil {
		return model, err
	}
	model.LM, err = o.LM.Build(grams, log)
	return model, err
}

// tuneOnHeldOut tunes a second model, which has not seen the corpus's sample, on that sample.
func (o *Options) tuneOnHeldOut(model decoder.Parts, text *extract.Bitext, log progress.Log) (decoder.Settings, error) {
	log.Printf("no development set: holding out %d pairs from a second model, to tune on", len(text.Sample))
	model, err := o.estimate(model, text.WithoutSample(), log)
	if err != nil {
		return model.Settings, err
	}
	return tuneSettings(model, text.Sample, o.Tuning, o.Features, log)
}

func rank(model decoder.Parts, log progress.Log) (decoder.Parts, error) {
	stage := log.Start("rank", 0)
	defer stage.Close()
	model, err := score.Rank(model)
	if err == nil {
		stage.Done("%d rules under the final weights", model.Rules.Len())
	}
	return model, err
}
