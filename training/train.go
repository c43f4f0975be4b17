// Package training makes a translation model from a parallel corpus.
package training

import (
	"io"

	"github.com/targum-mt/targum/decoder"
	"github.com/targum-mt/targum/decoder/feature"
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

// minDev is the fewest held-out pairs that say more about weights than the defaults do.
const minDev = 50

// run is the recipe.
func (p *plan) run(j job.Job) (decoder.Parts, error) {
	text := p.aligned(j, p.read(j))
	model, sample, err := p.begin(text)
	if err != nil {
		return model, err
	}
	if p.Kind == decoder.Neural || p.Kind == decoder.Hybrid {
		if model.Network, err = p.network(j, text, model).Get(); err != nil || p.Kind == decoder.Neural {
			return model, err
		}
	}
	whole := p.estimate(j, text)
	switch {
	case p.DevPairs != nil:
		model.Settings, err = p.tuned(j, model, whole, p.DevPairs).Get()
	case len(sample) >= minDev:
		j.Printf("no development set: holding out %d pairs from a second model, to tune on", len(sample))
		model.Settings, err = p.tuned(j, model, p.estimate(j, text.withoutSample()), sample).Get()
	default:
		j.Printf("too few pairs to hold some out for tuning: keeping the default weights")
	}
	if err == nil {
		model, err = whole.addTo(model)
	}
	if err != nil {
		return model, err
	}
	return rank(model, j.Log)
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
