package training

import (
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/targum-mt/targum/decoder"
	"github.com/targum-mt/targum/internal/format/bitext"
	"github.com/targum-mt/targum/internal/metric"
	"github.com/targum-mt/targum/internal/model"
	"github.com/targum-mt/targum/internal/model/feature"
	"github.com/targum-mt/targum/internal/run/job"
	"github.com/targum-mt/targum/internal/run/progress"
	"github.com/targum-mt/targum/internal/text"
	"github.com/targum-mt/targum/store/rules"
	"github.com/targum-mt/targum/training/internal/corpus"
	"github.com/targum-mt/targum/training/internal/tune"
)

var errNoWeights = errors.New("a neural model has no weights to tune")

// Tune returns a model with weights that are fitted to the corpus dev, and score no lower there than m's own,
// which it keeps if dev says too little. It leaves out pairs that m was trained on, and fails if too few remain.
// The encoding is as in Options. It reports to out, if not nil.
// The result shares memory with m: save it before closing m.
func Tune(m *decoder.Model, dev, encoding string, o TuningOptions, out io.Writer) (*decoder.Model, error) {
	return derive(m, func(parts model.Parts) (model.Parts, error) {
		files := bitext.Options{Source: parts.Source, Target: parts.Target, Encoding: encoding}
		return retune(parts, dev, files, o.tune(), progress.Log{Out: out})
	})
}

func retune(
	parts model.Parts, dev string, files bitext.Options, o tune.Options, log progress.Log,
) (model.Parts, error) {
	if parts.Tables == nil {
		return parts, errNoWeights
	}
	pairs, err := readDev(dev, files, parts.SourceTrees, log)
	if err != nil {
		return parts, err
	}
	if pairs, err = pairsToTuneOn(&parts, pairs, log); err != nil {
		return parts, fmt.Errorf("%s: %w", dev, err)
	}
	if pairs == nil {
		return parts, nil
	}
	filtered := parts
	if filtered.Tables, err = rulesFor(parts, pairs, Moses); err != nil {
		return parts, err
	}
	if parts.Settings, err = tuneSettings(filtered, pairs, o, Moses, job.Job{Log: log}); err != nil {
		return parts, err
	}
	return rank(parts, log)
}

// pairsToTuneOn checks pairs against a finished model, and drops those that it was trained on.
// It returns none if they are too few to tune on.
func pairsToTuneOn(parts *model.Parts, pairs []corpus.Pair, log progress.Log) ([]corpus.Pair, error) {
	dev, err := splitPairs(pairs, &parts.Settings)
	if err != nil {
		return nil, err
	}
	common := uint32(commonWords)
	if parts.Tokenized && !parts.LMs[0].Quantized() { // it may have been imported, with its words in any order
		common = math.MaxUint32
	}
	if err := checkLanguages(dev, parts, common); err != nil {
		return nil, err
	}
	if !dev.enough() {
		log.Printf("the development set says too little (%s): keeping the weights", dev.whyTooFew())
		return nil, nil
	}
	markSeen(dev, parts)
	if !dev.takenFromTraining() {
		return dev.written(), nil
	}
	unseen := dev.unseen()
	seen := fmt.Sprintf("the model seems to have been trained on %d of the development set's %d pairs",
		len(dev)-len(unseen), len(dev))
	// A few pairs of a set that was all seen go unnoticed, so a small remainder is not to be trusted.
	if !unseen.enough() || len(unseen) < len(dev)/5 {
		return nil, fmt.Errorf("%s, and tuning on them would make it worse; "+
			"give other pairs, or train again with this --dev", seen)
	}
	log.Printf("%s: tuning on the other %d", seen, len(unseen))
	return unseen.written(), nil
}

// rulesFor returns the rules that some pairs' sources can use, in any search space that features allow.
func rulesFor(parts model.Parts, pairs []corpus.Pair, features Features) ([]*rules.Table, error) {
	parts.ReadStems = parts.ReadStems || features.Has(Stems)
	parts, err := filter(parts, sourcesOf(pairs))
	return parts.Tables, err
}

func sourcesOf(pairs []corpus.Pair) (sources []string) {
	for _, pair := range pairs {
		sources = append(sources, pair.Source)
	}
	return sources
}

// A devSet decodes and scores the pairs that a model is tuned on.
type devSet struct {
	tune.Options
	parts   model.Parts // with only the rules that the sources can use
	sources []string
	scorer  *metric.Scorer
	bleu    *metric.Scorer // whatever the objective
	job     job.Job
	plain   bool // a hybrid's network is left out
	passes  int  // over the sources, so far
}

const (
	// The default effort is the least whose score falls short of that at fullEffort by no more than tolerance.
	fullEffort, tolerance = 1000, 0.15
	// The search space is chosen in this round, when the weights are fair and can still adapt.
	choosingRound = 3
	// A longer jump costs time, so it must gain more than chance would.
	leastJumpGain = 0.3
)

var lesserEfforts, longerLimits = []int{150, 200, 300, 400, 500, 700}, []int{9, 12, 16}

// tuneSettings fits the weights, those parts of the search space that features has, and then the default effort.
// It optimises the score that eval reports: that of the finished text, but by characters where that has no spaces.
func tuneSettings(
	parts model.Parts, pairs []corpus.Pair, o tune.Options, features Features, j job.Job,
) (s model.Settings, err error) {
	tokenize := metric.SplitSpaces
	if !parts.Tokenized {
		tokenize = func(line string) []string { return metric.Tokenize13a(text.SpaceIdeographs(line)) }
	}
	d := devSet{Options: o, parts: parts, sources: sourcesOf(pairs), job: j}
	var references [][]string
	for _, pair := range pairs {
		references = append(references, []string{pair.Target})
	}
	d.scorer = metric.NewScorer(o.Objective, tokenize, references)
	d.bleu = metric.NewScorer(metric.BLEU, tokenize, references)
	// Search is tuned by itself, so that a hybrid is at its best without its network too.
	d.plain = parts.Network != nil
	err = d.tuneWeights(features)
	if errors.Is(err, errFewMatches) {
		j.Printf("the development set says too little (%v): keeping the weights that tuning started from", err)
		return parts.Settings, nil
	}
	if err == nil {
		err = d.chooseEffort()
	}
	if err == nil && parts.Network != nil {
		err = d.tuneRescoring()
	}
	return d.parts.Settings, err
}

func (d *devSet) tuneWeights(features Features) error {
	round, stage := 0, d.job.Start("tune round 0", 0)
	defer func() { stage.Close() }()
	weights, reached, err := d.Weights(func(weights feature.Vector) ([][]decoder.Translation, error) {
		err := d.setWeights(weights)
		if err == nil && round == choosingRound {
			err = d.chooseSpace(features)
		}
		if err != nil {
			return nil, err
		}
		lists, err := d.translate(decoder.Options{PopLimit: d.effort(), NBest: tune.ListSize, Features: true})
		if err == nil && round == 0 {
			err = d.checkMatches(lists)
		}
		return lists, err
	}, d.scorer, d.parts.Features, func(reached float64, weights feature.Vector) {
		stage.Done("%s %.2f with %s", d.Objective, reached, d.parts.Features.Spell(weights, 3, " "))
		round++
		stage = d.job.Start(fmt.Sprint("tune round ", round), 0)
	})
	stage.Close()
	if err != nil {
		return err
	}
	space := ""
	if features.Has(Distortion) || features.Has(Stems) {
		space = fmt.Sprintf("; distortion limit %d, back-off %t", d.parts.DistortionLimit, d.parts.ReadStems)
	}
	d.job.Printf("tuned by %s: dev %s %.2f on %d sentences%s", d.Method, d.Objective, reached, len(d.sources), space)
	return d.setWeights(weights)
}

var errFewMatches = errors.New("its translations share hardly a run of four words with its targets")

// checkMatches fails if scores would move only by chance. Terms and labels have no 4-grams, but can serve other
// objectives than BLEU.
func (d *devSet) checkMatches(lists [][]decoder.Translation) error {
	const fourGrams, fewestMatches = 3, 5
	stats := tune.Firsts(lists, d.bleu)
	short := stats[metric.Totals+fourGrams] < int64(len(lists)/2)
	if stats[metric.Matches+fourGrams] >= fewestMatches || short && d.Objective != metric.BLEU {
		return nil
	}
	return errFewMatches
}

// effort is high enough that the weights fit the model, and not the errors of a search.
// Longer jumps and gaps need more.
func (d *devSet) effort() int {
	if limit := d.parts.DistortionLimit; limit > 0 && limit <= distortionLimit {
		return 300
	}
	return 500
}

// chooseSpace widens the search space step by step, as long as that pays.
func (d *devSet) chooseSpace(features Features) error {
	if !features.Has(Stems) && !features.Has(Distortion) {
		return nil
	}
	reached, err := d.gain(d.effort())
	try := func(margin float64, change func(*model.Settings)) bool {
		before, gain := d.parts.Settings, reached
		change(&d.parts.Settings)
		if err == nil {
			gain, err = d.gain(d.effort())
		}
		if gain <= reached+margin {
			d.parts.Settings = before
			return false
		}
		reached = gain
		return true
	}
	if features.Has(Stems) {
		try(0, func(s *model.Settings) { s.ReadStems = true })
	}
	for _, limit := range longerLimits {
		if !features.Has(Distortion) || !try(leastJumpGain, func(s *model.Settings) { s.DistortionLimit = limit }) {
			break
		}
	}
	return err
}

func (d *devSet) tuneRescoring() error {
	stage := d.job.Start("rescore", 0)
	defer stage.Close()
	d.parts.Features, d.plain = firstRescoring(d.parts.Features), false
	lists, err := d.translate(decoder.Options{NBest: decoder.Rescored, Features: true})
	if err != nil {
		return err
	}
	weights, reached := d.Rerank(lists, d.scorer, d.parts.Features)
	d.parts.Features = d.parts.Features.WithRescoring(weights)
	stage.Done("dev %s %.2f with the network", d.Objective, reached)
	return nil
}

func (d *devSet) setWeights(weights feature.Vector) (err error) {
	d.parts.Features = d.parts.Features.WithWeights(weights)
	d.parts, err = d.parts.Ranked(nil)
	return err
}

func (d *devSet) chooseEffort() error {
	stage := d.job.Start("effort", 0)
	defer stage.Close()
	full, err := d.gain(fullEffort)
	if err != nil {
		return err
	}
	chosen, reached := fullEffort, full
	for _, effort := range lesserEfforts {
		gain, err := d.gain(effort)
		if err != nil {
			return err
		}
		if gain >= full-tolerance {
			chosen, reached = effort, gain
			break
		}
	}
	d.parts.PopLimit = chosen
	stage.Done("pop limit %d by default: %+.2f on dev, against %d", chosen, reached-full, fullEffort)
	return nil
}

func (d *devSet) gain(effort int) (float64, error) {
	lists, err := d.translate(decoder.Options{PopLimit: effort})
	if err != nil {
		return 0, err
	}
	return d.scorer.Gain(tune.Firsts(lists, d.scorer)), nil
}

func (d *devSet) translate(options decoder.Options) ([][]decoder.Translation, error) {
	m, err := open(d.parts)
	if err != nil {
		return nil, err
	}
	options.NoRescoring = d.plain
	d.passes++
	step := fmt.Sprint("decode", d.passes)
	return job.Map(d.job, step, len(d.sources), func(_ *struct{}, i int) ([]decoder.Translation, error) {
		return m.TranslateWith(d.sources[i], options)
	})
}
