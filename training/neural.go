package training

import (
	"cmp"
	"github.com/targum-mt/targum/decoder"
	"github.com/targum-mt/targum/decoder/neural"
	"github.com/targum-mt/targum/internal/job"
	"github.com/targum-mt/targum/internal/text"
	"github.com/targum-mt/targum/store/vocab"
	"github.com/targum-mt/targum/training/extract"
	"github.com/targum-mt/targum/training/seq2seq"
)

// trainNetwork trains the network of a model that has its words. With no development set, it is kept from the corpus's sample.
func (p *plan) trainNetwork(model *decoder.Parts, text *extract.Bitext, j job.Job) (*neural.Model, error) {
	dev, o := p.DevPairs, p.Network
	o.Checkpoint = cmp.Or(o.Checkpoint, j.Path("weights")) // it outlasts the stage, to serve another precision
	if dev == nil && len(text.Sample) >= minDev {
		text, dev = text.WithoutSample(), text.Sample
	}
	var spelled []seq2seq.Pair
	for _, pair := range dev {
		spelled = append(spelled, seq2seq.Pair{
			Source: wordsOf(pair.Source, model.SourceSplitter(), model.SourceWords), Target: wordsOf(pair.Target, model.TargetSplitter(), model.TargetWords),
		})
	}
	return seq2seq.Train(text, spelled, o, p.Tuning.Seed, j.Log)
}

// wordsOf spells a line as the corpus would have it.
func wordsOf(line string, splitter text.Splitter, lexicon decoder.Lexicon) (words []string) {
	for _, token := range splitter.Split(nil, line) {
		word := token.Form()
		if id := lexicon.Lookup(&token, splitter.Tokenized); id != vocab.Unknown {
			word = string(lexicon.Word(id))
		}
		words = append(words, word)
	}
	return words
}
