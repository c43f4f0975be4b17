package training

import (
	"github.com/targum-mt/targum/decoder"
	"github.com/targum-mt/targum/decoder/neural"
	"github.com/targum-mt/targum/decoder/search"
	"github.com/targum-mt/targum/internal/job"
	"github.com/targum-mt/targum/internal/progress"
	"github.com/targum-mt/targum/lm"
	"github.com/targum-mt/targum/store"
	"github.com/targum-mt/targum/store/rules"
	"github.com/targum-mt/targum/store/vocab"
	"github.com/targum-mt/targum/training/align"
	"github.com/targum-mt/targum/training/corpus"
	"github.com/targum-mt/targum/training/extract"
	"github.com/targum-mt/targum/training/seq2seq"
)

// This file declares the stages. A key must list every option that its stage reads.

var (
	corpusCodec = job.LongGob(func(c **corpus.Corpus) []job.List {
		source, target := (*c).Source, (*c).Target
		return []job.List{job.ListAt(&source.Text), job.ListAt(&source.Trees), job.ListAt(&target.Text), job.ListAt(&target.Trees)}
	})
	linksCodec = job.LongGob(func(b *extract.Bitext) []job.List { return []job.List{job.ListAt(&b.Links), job.ListAt(&b.Partners)} })
	rulesCodec = job.Sections((*rules.Table).Store, rules.Load)
	lmCodec    = job.Sections(func(m *lm.Model, f *store.File) { m.Store(f, lm.Name) }, func(f *store.File) (*lm.Model, error) { return lm.Load(f, lm.Name) })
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
	return material{text: text, links: job.NewStage(j, "links", key, linksCodec, func(j job.Job) (b extract.Bitext, err error) {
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
	})}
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
func (p *plan) begin(m material, log progress.Log) (decoder.Parts, development, error) {
	c, err := m.text.Get()
	if err != nil {
		return decoder.Parts{}, development{}, err
	}
	model := decoder.Parts{
		Settings:    p.settings(),
		SourceWords: decoder.Lexicon{Vocab: vocab.New(c.Source.Words), Styles: c.Source.Styles},
		TargetWords: decoder.Lexicon{Vocab: vocab.New(c.Target.Words), Styles: c.Target.Styles},
		Labels:      vocab.New(c.Labels),
	}
	dev, err := p.develop(c, &model, log)
	return model, dev, err
}

// network keeps the epoch that does best on dev. The prefix tells its files from another network's.
func (p *plan) network(
	j job.Job, prefix string, m material, words decoder.Parts, dev []corpus.Pair,
) *job.Stage[*neural.Model] {
	key := job.KeyOf(m.links.Key, m.heldOut, p.Network, p.Tuning.Seed, dev)
	codec := job.Codec[*neural.Model]{Store: (*neural.Model).Store, Load: neural.Load}
	return job.NewStage(j, prefix+"network", key, codec, func(j job.Job) (*neural.Model, error) {
		text, err := m.bitext()
		if err != nil {
			return nil, err
		}
		o := p.Network
		if o.Checkpoint == "" || prefix != "" {
			o.Checkpoint = j.Path(prefix + "weights") // it outlasts the stage, to serve another precision
		}
		return seq2seq.Train(text, spell(dev, &words), o, p.Tuning.Seed, j.Log)
	})
}

// estimates are the parts of a model that come from counting.
type estimates struct {
	lm      *job.Stage[*lm.Model]
	factors *job.Stage[*search.Factors]
	rules   *job.Stage[*rules.Table] // not yet ranked
}

func (p *plan) estimate(j job.Job, m material) (e estimates) {
	key := job.KeyOf(m.text.Key, m.heldOut, p.LM)
	e.lm = job.NewStage(j, m.name("lm"), key, lmCodec, func(j job.Job) (*lm.Model, error) {
		text, err := m.target()
		if err != nil {
			return nil, err
		}
		grams, err := p.LM.Estimate(text, j)
		if err != nil {
			return nil, err
		}
		return p.LM.Build(grams, j.Log)
	})
	key = job.KeyOf(m.text.Key, m.heldOut, p.TagTable)
	e.factors = job.NewStage(j, m.name("factors"), key, job.Sections((*search.Factors).Store, search.LoadFactors), func(j job.Job) (*search.Factors, error) {
		text, err := m.target()
		if err != nil {
			return nil, err
		}
		return estimateFactors(text, p.TagTable, j)
	})
	key = job.KeyOf(m.links.Key, m.heldOut, p.searched(), p.scoring(), p.Trees.TreeOptions)
	e.rules = job.NewStage(j, m.name("rules"), key, rulesCodec, func(j job.Job) (*rules.Table, error) {
		text, err := m.bitext()
		if err != nil {
			return nil, err
		}
		return p.rules(text, j)
	})
	return e
}

// addTo makes all parts before it holds any. The language model needs the most memory, so a budget that is too small fails early.
func (e estimates) addTo(model decoder.Parts) (_ decoder.Parts, err error) {
	if err = e.lm.Finish(); err == nil && model.Factored {
		model.Factors, err = e.factors.Get() // they are small
	}
	if err == nil {
		model.Rules, err = e.rules.Get()
	}
	if err == nil {
		model.LM, err = e.lm.Get()
	}
	return model, err
}

// tuned works on the rules that dev can use. They are a stage, so that a cluster's tasks need not load all the others.
func (p *plan) tuned(j job.Job, model decoder.Parts, whole estimates, dev []corpus.Pair) *job.Stage[decoder.Settings] {
	e, key := whole, job.KeyOf(whole.lm.Key, whole.factors.Key, whole.rules.Key, p.Kind, p.Features, dev)
	e.rules = job.NewStage(j, "dev-rules", key, rulesCodec, func(job.Job) (*rules.Table, error) {
		model, err := whole.addTo(model)
		if err != nil {
			return nil, err
		}
		return rulesFor(model, dev, p.Features)
	})
	key = job.KeyOf(key, p.Network, p.Tuning, p.DevPairs == nil)
	return job.NewStage(j, "tuning", key, job.Gob[decoder.Settings](), func(j job.Job) (decoder.Settings, error) {
		model, err := e.addTo(model)
		if err != nil {
			return model.Settings, err
		}
		return tuneSettings(model, dev, p.Tuning, p.Features, j)
	})
}
