package training

import (
	"errors"
	"io"

	"github.com/targum-mt/targum/decoder"
	"github.com/targum-mt/targum/decoder/feature"
	"github.com/targum-mt/targum/internal/bitext"
	"github.com/targum-mt/targum/internal/metric"
	"github.com/targum-mt/targum/internal/progress"
	"github.com/targum-mt/targum/internal/text"
	"github.com/targum-mt/targum/training/corpus"
	"github.com/targum-mt/targum/training/score"
	"github.com/targum-mt/targum/training/tune"
)

// Tune returns model with weights that are fitted to the corpus dev, and score no lower
// there than its own. The encoding is as in Options. It reports to out, if not nil.
func Tune(model decoder.Parts, dev, encoding string, seed uint64, out io.Writer) (decoder.Parts, error) {
	if model.Kind == decoder.Neural {
		return model, errors.New("a neural model has no weights to tune")
	}
	log := progress.Log{Out: out}
	pairs, err := readDev(dev, bitext.Options{Source: model.Source, Target: model.Target, Encoding: encoding}, model.Kind, log)
	if err != nil {
		return model, err
	}
	if model.Settings, err = tuneSettings(model, pairs, seed, log); err != nil {
		return model, err
	}
	return rank(model, log)
}

func readDev(path string, o bitext.Options, kind decoder.Kind, log progress.Log) ([]corpus.Pair, error) {
	read := bitext.Collect
	if kind.ReadsTrees() {
		read = corpus.ReadParsed
	}
	return read(path, o, func(line string) { log.Printf("development set: %s", line) })
}

// A devSet decodes and scores the pairs that a model is tuned on.
type devSet struct {
	model      decoder.Parts // with only the rules that the sources can use
	sources    []string
	references []*metric.BLEUReference
}

const (
	// tuningEffort is high enough that the weights fit the model, and not the errors of a search.
	tuningEffort = 500
	// The default effort is the least whose BLEU falls short of that at fullEffort by no more than tolerance.
	fullEffort, tolerance = 1000, 0.09
)

var lesserEfforts = []int{150, 200, 300, 500, 700}

// tuneSettings fits the weights and then the default effort. It optimises the
// BLEU that eval reports: that of the finished text, but by characters where that has no spaces.
func tuneSettings(model decoder.Parts, pairs []corpus.Pair, seed uint64, log progress.Log) (s decoder.Settings, err error) {
	tokenize := metric.SplitSpaces
	if !model.Tokenized {
		tokenize = func(line string) []string { return metric.Tokenize13a(text.SpaceIdeographs(line)) }
	}
	var dev devSet
	for _, pair := range pairs {
		dev.sources = append(dev.sources, pair.Source)
		dev.references = append(dev.references, metric.NewBLEUReference(tokenize, pair.Target))
	}
	if dev.model, err = score.Filter(model, dev.sources); err != nil {
		return s, err
	}
	dev.model.Rescoring = nil // search is tuned by itself, so that a hybrid is at its best without its network too
	weights, err := tune.Weights(func(weights feature.Vector) ([][]decoder.Translation, error) {
		if err := dev.setWeights(weights); err != nil {
			return nil, err
		}
		return dev.translate(decoder.Options{PopLimit: tuningEffort, NBest: tune.ListSize, Features: true})
	}, dev.references, model.Weights, seed, log)
	if err == nil {
		err = dev.setWeights(weights)
	}
	if err == nil {
		dev.model.PopLimit, err = dev.chooseEffort(log)
	}
	if err == nil && model.Rescoring != nil {
		err = dev.tuneRescoring(seed, log)
	}
	return dev.model.Settings, err
}

func (d *devSet) tuneRescoring(seed uint64, log progress.Log) error {
	stage := log.Start("rescore", 0)
	defer stage.Close()
	d.model.Rescoring = firstRescoring(d.model.Weights)
	lists, err := d.translate(decoder.Options{NBest: decoder.Rescored, Features: true})
	if err != nil {
		return err
	}
	var bleu float64
	d.model.Rescoring, bleu = tune.Rerank(lists, d.references, d.model.Rescoring, seed)
	stage.Done("dev BLEU %.2f with the network", bleu)
	return nil
}

func (d *devSet) setWeights(weights feature.Vector) (err error) {
	d.model.Weights = weights
	d.model, err = score.Rank(d.model)
	return err
}

func (d *devSet) chooseEffort(log progress.Log) (int, error) {
	stage := log.Start("effort", 0)
	defer stage.Close()
	full, err := d.bleu(fullEffort)
	if err != nil {
		return 0, err
	}
	chosen, reached := fullEffort, full
	for _, effort := range lesserEfforts {
		bleu, err := d.bleu(effort)
		if err != nil {
			return 0, err
		}
		if bleu >= full-tolerance {
			chosen, reached = effort, bleu
			break
		}
	}
	stage.Done("pop limit %d by default: dev BLEU %.2f, against %.2f at %d", chosen, reached, full, fullEffort)
	return chosen, nil
}

func (d *devSet) bleu(effort int) (float64, error) {
	lists, err := d.translate(decoder.Options{PopLimit: effort})
	if err != nil {
		return 0, err
	}
	return tune.BLEU(lists, d.references), nil
}

func (d *devSet) translate(options decoder.Options) ([][]decoder.Translation, error) {
	return decoder.New(d.model).TranslateAll(d.sources, options)
}
