package training

import (
	"github.com/targum-mt/targum/internal/model"
	"github.com/targum-mt/targum/internal/model/feature"
	"github.com/targum-mt/targum/internal/model/network"
	"github.com/targum-mt/targum/internal/run/job"
	"github.com/targum-mt/targum/internal/run/progress"
	"github.com/targum-mt/targum/store/rules"
	"github.com/targum-mt/targum/store/vocab"
	"github.com/targum-mt/targum/training/internal/align"
	"github.com/targum-mt/targum/training/internal/corpus"
	"github.com/targum-mt/targum/training/internal/extract"
	"github.com/targum-mt/targum/training/internal/seq2seq"
)

// This file declares the stages. A key must list every option that its stage reads.

var (
	corpusCodec = job.LongGob(func(c **corpus.Corpus) []job.List {
		source, target := (*c).Source, (*c).Target
		return []job.List{
			job.ListAt(&source.Text), job.ListAt(&source.Trees), job.ListAt(&target.Text), job.ListAt(&target.Trees),
		}
	})
	linksCodec = job.LongGob(func(b *extract.Bitext) []job.List {
		return []job.List{job.ListAt(&b.Links), job.ListAt(&b.Partners)}
	})
	rulesCodec = job.Sections((*rules.Table).Store, rules.Load)
	lmCodec    = job.Sections(model.StoreLM, model.LoadLM)
)

func (p *plan) read(j job.Job) *job.Stage[*corpus.Corpus] {
	key := job.KeyOf(p.TextHash, len(p.Mono), p.reading())
	return job.NewStage(j, "corpus", key, corpusCodec, func(j job.Job) (*corpus.Corpus, error) {
		return corpus.Read(p.reading(), p.Corpora, p.Mono, j.Log)
	})
}

// A material is the aligned corpus that a model is made of.
type material struct {
	text    *job.Stage[*corpus.Corpus]
	links   *job.Stage[extract.Bitext] // without their corpus
	heldOut []int                      // the sentences that it lacks
}

func (p *plan) aligned(j job.Job, text *job.Stage[*corpus.Corpus]) material {
	key := job.KeyOf(text.Key, p.Aligner, p.Symmetrization, p.Trees.NodeLinks, p.NodeLinkHash)
	links := job.NewStage(j, "links", key, linksCodec, func(j job.Job) (b extract.Bitext, err error) {
		if b.Corpus, err = text.Get(); err != nil {
			return b, err
		}
		aligner, err := align.Train(b.Corpus, p.Aligner, j)
		if err == nil {
			b.Links, err = aligner.Align(b.Corpus, p.Symmetrization, j)
		}
		if err == nil {
			err = p.pairNodes(&b, aligner)
		}
		b.Corpus = nil
		return b, err
	})
	return material{text: text, links: links}
}

func (m material) without(sentences []int) material { return material{m.text, m.links, sentences} }

const heldOutPrefix = "held-out-"

func (m material) name(stage string) string {
	if m.heldOut != nil {
		return heldOutPrefix + stage
	}
	return stage
}

func (m material) target() (*corpus.Side, error) {
	c, err := m.text.Get()
	if err != nil {
		return nil, err
	}
	if m.heldOut != nil {
		c = c.Without(m.heldOut)
	}
	return c.Target, nil
}

func (m material) bitext() (*extract.Bitext, error) {
	b, err := m.links.Get()
	if err == nil {
		b.Corpus, err = m.text.Get()
	}
	if err == nil && m.heldOut != nil {
		return b.Without(m.heldOut), nil
	}
	return &b, err
}

// begin makes a model that has its words and its default weights, and decides how to tune it.
func (p *plan) begin(m material, log progress.Log) (model.Parts, development, error) {
	c, err := m.text.Get()
	if err != nil {
		return model.Parts{}, development{}, err
	}
	parts := model.Parts{
		Settings:    p.settings(),
		SourceWords: model.Lexicon{Vocab: vocab.New(c.Source.Words), Styles: c.Source.Styles},
		TargetWords: model.Lexicon{Vocab: vocab.New(c.Target.Words), Styles: c.Target.Styles},
		Labels:      vocab.New(c.Labels),
	}
	parts.Habits = c.Target.Habits
	parts.KeepsNames = !p.Tokenized && parts.SourceWords.CapitalsMarkNames(p.Source)
	dev, err := p.develop(c, &parts, log)
	return parts, dev, err
}

// network keeps the epoch that does best on dev. The prefix tells its files from another network's.
func (p *plan) network(
	j job.Job, prefix string, m material, words model.Parts, dev []corpus.Pair,
) *job.Stage[*network.Model] {
	key := job.KeyOf(m.links.Key, m.heldOut, p.Network, p.Tuning.Seed, dev)
	codec := job.Codec[*network.Model]{Store: (*network.Model).Store, Load: network.Load}
	return job.NewStage(j, prefix+"network", key, codec, func(j job.Job) (*network.Model, error) {
		text, err := m.bitext()
		if err != nil {
			return nil, err
		}
		o := p.Network.seq2seq()
		if o.Checkpoint == "" || prefix != "" {
			o.Checkpoint = j.Path(prefix + "weights") // it outlasts the stage, to serve another precision
		}
		return seq2seq.Train(text, spell(dev, &words), o, p.Tuning.Seed, j.Log)
	})
}

// estimates are the parts of a model that come from counting.
type estimates struct {
	lm, factors *job.Stage[feature.LM]
	rules       *job.Stage[*rules.Table] // not yet ranked
}

func (p *plan) estimate(j job.Job, m material) (e estimates) {
	key := job.KeyOf(m.text.Key, m.heldOut, p.LM)
	e.lm = job.NewStage(j, m.name("lm"), key, lmCodec, func(j job.Job) (words feature.LM, _ error) {
		text, err := m.target()
		if err != nil {
			return words, err
		}
		words.Model, err = p.LM.estimate(text, j)
		return words, err
	})
	key = job.KeyOf(m.text.Key, m.heldOut, p.TagTable)
	e.factors = job.NewStage(j, m.name("factors"), key, lmCodec, func(j job.Job) (feature.LM, error) {
		text, err := m.target()
		if err != nil {
			return feature.LM{}, err
		}
		return estimateFactors(text, p.TagTable, j)
	})
	key = job.KeyOf(m.links.Key, m.heldOut, p.recipe().kind, p.scoring(), p.Trees.extraction())
	e.rules = job.NewStage(j, m.name("rules"), key, rulesCodec, func(j job.Job) (*rules.Table, error) {
		text, err := m.bitext()
		if err != nil {
			return nil, err
		}
		return p.recipe().rules(&p.Options, text, j)
	})
	return e
}

// addTo finishes the language model, but loads it only after the rules are made, so that they have its memory.
// The language model needs the most memory, so a budget that is too small fails early.
func (e estimates) addTo(parts model.Parts) (_ model.Parts, err error) {
	parts.Tables, parts.LMs = make([]*rules.Table, 1), make([]feature.LM, 1)
	err = e.lm.Finish()
	if err == nil && parts.Features.Find(feature.LanguageModel, 1) != nil {
		parts.LMs = make([]feature.LM, 2)
		parts.LMs[1], err = e.factors.Get() // they are small
	}
	if err == nil {
		parts.Tables[0], err = e.rules.Get()
	}
	if err == nil {
		parts.LMs[0], err = e.lm.Get()
	}
	return parts, err
}

// tuned works on the rules that dev can use. They are a stage, so that a cluster's tasks need not load all the others.
func (p *plan) tuned(j job.Job, parts model.Parts, whole estimates, dev []corpus.Pair) *job.Stage[model.Settings] {
	e, key := whole, job.KeyOf(whole.lm.Key, whole.factors.Key, whole.rules.Key, p.Kind, p.Features, dev)
	e.rules = job.NewStage(j, "dev-rules", key, rulesCodec, func(job.Job) (*rules.Table, error) {
		parts, err := whole.addTo(parts)
		if err != nil {
			return nil, err
		}
		tables, err := rulesFor(parts, dev, p.Features)
		if err != nil {
			return nil, err
		}
		return tables[0], nil
	})
	key = job.KeyOf(key, p.Network, p.Tuning, p.DevPairs == nil)
	return job.NewStage(j, "tuning", key, job.Gob[model.Settings](), func(j job.Job) (model.Settings, error) {
		parts, err := e.addTo(parts)
		if err != nil {
			return parts.Settings, err
		}
		return tuneSettings(parts, dev, p.Tuning.tune(), p.Features, j)
	})
}
