// Package training makes a translation model from a parallel corpus.
//
// [Train] makes one, and its method Save writes it. [Tune], [SetWeights] and [Filter] each make a model of another.
// The options' named constants have the methods String and Set, which use the names of the command's flags.
package training

import (
	"github.com/targum-mt/targum/decoder"
	"github.com/targum-mt/targum/internal/model"
	"github.com/targum-mt/targum/internal/model/network"
	"github.com/targum-mt/targum/internal/run/job"
	"github.com/targum-mt/targum/internal/run/progress"
	"github.com/targum-mt/targum/training/internal/corpus"
)

// Train runs the whole recipe. The same inputs give the same model whatever the threads and the Work options.
// The model lies in memory, ready to translate or to be saved.
func Train(o Options) (*decoder.Model, error) {
	log := progress.Log{Out: o.Log}
	p, err := newPlan(o, log)
	if err != nil {
		return nil, err
	}
	var parts model.Parts
	err = job.Run(o.Work.job(), log, func(j job.Job) error {
		if err := p.publish(j); err != nil {
			return err
		}
		parts, err = p.run(j)
		return err
	})
	if err != nil {
		return nil, err
	}
	return open(parts)
}

// run follows the recipe.
func (p *plan) run(j job.Job) (model.Parts, error) {
	text := p.aligned(j, p.read(j))
	parts, dev, err := p.begin(text, j.Log)
	if err == nil && p.recipe().network {
		parts.Network, err = p.finalNetwork(j, text, parts, dev).Get()
	}
	if err != nil || p.recipe().rules == nil {
		return parts, err
	}
	whole := p.estimate(j, text)
	if dev.pairs != nil {
		if parts.Settings, err = p.tune(j, parts, text, whole, dev); err != nil {
			return parts, err
		}
	}
	if parts, err = whole.addTo(parts); err != nil {
		return parts, err
	}
	return rank(parts, j.Log)
}

// finalNetwork is the one that is written. With no development set it lacks the corpus's sample, which chooses its
// epoch.
func (p *plan) finalNetwork(j job.Job, text material, parts model.Parts, dev development) *job.Stage[*network.Model] {
	if p.DevPairs == nil {
		return p.network(j, "", text.without(dev.heldOut), parts, dev.pairs)
	}
	return p.network(j, "", text, parts, dev.unseen)
}

// tune fits the settings with a model that has not seen the pairs. It shares what it can with the whole one.
func (p *plan) tune(
	j job.Job, parts model.Parts, text material, whole estimates, dev development,
) (model.Settings, error) {
	if dev.heldOut == nil {
		return p.tuned(j, parts, whole, dev.pairs).Get()
	}
	rest := text.without(dev.heldOut)
	second := p.estimate(j, rest)
	if dev.sourceWords == nil {
		second.rules = whole.rules
		return p.tuned(j, parts, second, dev.pairs).Get()
	}
	parts.SourceWords.Vocab = dev.sourceWords
	if p.recipe().network && p.DevPairs != nil {
		var err error
		if parts.Network, err = p.network(j, heldOutPrefix, rest, parts, dev.pairs).Get(); err != nil {
			return parts.Settings, err
		}
	}
	return p.tuned(j, parts, second, dev.pairs).Get()
}

func rank(parts model.Parts, log progress.Log) (model.Parts, error) {
	stage := log.Start("rank", 0)
	defer stage.Close()
	parts, err := parts.Ranked(nil)
	if err == nil {
		stage.Done("%d rules under the final weights", parts.Rules())
	}
	return parts, err
}

// CorpusFiles lists the files that training reads for some corpora, with any trees beside them.
func CorpusFiles(languages Languages, corpora ...string) ([]string, error) {
	return corpus.Files(languages.in(""), corpora...)
}
