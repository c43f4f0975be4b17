package training

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/targum-mt/targum/decoder"
	"github.com/targum-mt/targum/decoder/feature"
	"github.com/targum-mt/targum/internal/metric"
	"github.com/targum-mt/targum/internal/parallel"
	"github.com/targum-mt/targum/internal/progress"
	"github.com/targum-mt/targum/training/corpus"
	"github.com/targum-mt/targum/training/score"
	"github.com/targum-mt/targum/training/tune"
)

// Tune returns model with weights that are fitted to the pairs under the stem
// dev, and score no lower there than its own. It reports to out, if not nil.
func Tune(model decoder.Parts, dev string, seed uint64, out io.Writer) (decoder.Parts, error) {
	log := progress.Log{Out: out}
	pairs, err := readDev(corpus.Languages{Source: model.Source, Target: model.Target}, dev)
	if err != nil {
		return model, err
	}
	if model.Weights, err = tuneWeights(model, pairs, seed, log); err != nil {
		return model, err
	}
	return rank(model, log)
}

func readDev(languages corpus.Languages, stem string) (pairs []corpus.Pair, err error) {
	for pair, err := range languages.Pairs(stem) {
		if err != nil {
			return nil, err
		}
		if strings.TrimSpace(pair.Source) != "" && strings.TrimSpace(pair.Target) != "" {
			pairs = append(pairs, pair)
		}
	}
	if len(pairs) == 0 {
		return nil, fmt.Errorf("%s: no usable sentence pair to tune on", stem)
	}
	return pairs, nil
}

// tuneWeights optimises the BLEU that eval reports: that of the finished text.
func tuneWeights(model decoder.Parts, dev []corpus.Pair, seed uint64, log progress.Log) (feature.Vector, error) {
	tokenize := metric.TokenizerFor(model.Tokenized)
	sources, references := make([]string, len(dev)), make([]*metric.BLEUReference, len(dev))
	for i, pair := range dev {
		sources[i], references[i] = pair.Source, metric.NewBLEUReference(tokenize, pair.Target)
	}
	filtered, err := score.Filter(model, sources)
	if err != nil {
		return nil, err
	}
	return tune.Weights(func(weights feature.Vector) ([][]decoder.Translation, error) {
		filtered.Weights = weights
		ranked, err := score.Rank(filtered)
		if err != nil {
			return nil, err
		}
		return listAll(decoder.New(ranked), sources)
	}, references, model.Weights, seed, log)
}

func listAll(model *decoder.Model, sources []string) ([][]decoder.Translation, error) {
	lists, errs := make([][]decoder.Translation, len(sources)), make([]error, len(sources))
	parallel.For(len(sources), func(t **decoder.Translator, i int) {
		if *t == nil {
			*t = model.NewTranslator()
		}
		lists[i], errs[i] = (*t).Translate(sources[i], decoder.Options{NBest: tune.ListSize, Features: true})
		lists[i] = slices.Clone(lists[i])
	})
	return lists, errors.Join(errs...)
}
