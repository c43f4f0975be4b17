// Package training makes a translation model from a parallel corpus.
package training

import (
	"io"

	"github.com/targum-mt/targum/decoder"
	"github.com/targum-mt/targum/decoder/feature"
	"github.com/targum-mt/targum/decoder/neural"
	"github.com/targum-mt/targum/internal/job"
	"github.com/targum-mt/targum/internal/progress"
	"github.com/targum-mt/targum/training/align"
	"github.com/targum-mt/targum/training/corpus"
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

	Work job.Options // with a Folder, a run takes up what an earlier one finished
	Log  io.Writer   // where to report progress; nil for nowhere
}

// Train runs the whole recipe. The same inputs give the same model whatever the threads and the Work options.
func Train(o Options) (model decoder.Parts, err error) {
	log := progress.Log{Out: o.Log}
	p, err := newPlan(o, log)
	if err != nil {
		return model, err
	}
	err = job.Run(o.Work, log, func(j job.Job) error {
		if err = p.publish(j); err == nil {
			model, err = p.run(j)
		}
		return err
	})
	return model, err
}

// run is the recipe.
func (p *plan) run(j job.Job) (decoder.Parts, error) {
	text := p.aligned(j, p.read(j))
	model, dev, err := p.begin(text, j.Log)
	if err != nil {
		return model, err
	}
	if p.Kind == decoder.Neural || p.Kind == decoder.Hybrid {
		model.Network, err = p.finalNetwork(j, text, model, dev).Get()
		if err != nil || p.Kind == decoder.Neural {
			return model, err
		}
	}
	whole := p.estimate(j, text)
	if dev.pairs != nil {
		if model.Settings, err = p.tune(j, model, text, whole, dev); err != nil {
			return model, err
		}
	}
	if model, err = whole.addTo(model); err != nil {
		return model, err
	}
	return rank(model, j.Log)
}

// finalNetwork is the one that is written. With no development set it lacks the corpus's sample, which chooses its
// epoch.
func (p *plan) finalNetwork(j job.Job, text material, model decoder.Parts, dev development) *job.Stage[*neural.Model] {
	if p.DevPairs == nil {
		return p.network(j, "", text.without(dev.heldOut), model, dev.pairs)
	}
	return p.network(j, "", text, model, dev.unseen)
}

// tune fits the settings with a model that has not seen the pairs. It shares what it can with the whole one.
func (p *plan) tune(
	j job.Job, model decoder.Parts, text material, whole estimates, dev development,
) (decoder.Settings, error) {
	if dev.heldOut == nil {
		return p.tuned(j, model, whole, dev.pairs).Get()
	}
	rest := text.without(dev.heldOut)
	second := p.estimate(j, rest)
	if dev.sourceWords == nil {
		second.rules = whole.rules
		return p.tuned(j, model, second, dev.pairs).Get()
	}
	model.SourceWords.Vocab = dev.sourceWords
	if p.Kind == decoder.Hybrid && p.DevPairs != nil {
		network, err := p.network(j, heldOutPrefix, rest, model, dev.pairs).Get()
		if err != nil {
			return model.Settings, err
		}
		model.Network = network
	}
	return p.tuned(j, model, second, dev.pairs).Get()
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
