package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/targum-mt/targum/internal/format/lines"
	"github.com/targum-mt/targum/internal/metric"
)

// An evalJob is the flags of eval.
type evalJob struct {
	references                    []string
	against, html                 string
	tokenized, lowercase          bool
	asJSON, sentences, confidence bool
	splitting                     metric.Splitting
	seed                          uint64
}

func evalCommand() *cobra.Command {
	var j evalJob
	cmd := &cobra.Command{
		Use:   "eval --ref FILE [--ref FILE]... [FILE]",
		Short: "Score translations with BLEU, chrF, NIST, WER and PER, or compare two systems",
		Long:  "Score the translations in FILE or on standard input. A file has a sentence a line, or is mteval's SGML or XML.",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if cmd.Flag("seed").Changed && !j.confidence && j.against == "" {
				return errors.New("--seed goes with --confidence or --against")
			}
			if cmd.Flag("html").Changed {
				if err := checkOutput(j.html, append(append(args, j.against), j.references...)...); err != nil {
					return err
				}
			}
			e, err := j.read(args)
			if err != nil {
				return err
			}
			j.score(e)
			return j.print(e)
		},
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&j.references, "ref", nil, "a `FILE` of reference translations; repeat the flag for more (required)")
	cobra.CheckErr(cmd.MarkFlagRequired("ref"))
	flags.BoolVar(&j.tokenized, "tokenized", false, "split on spaces: the same as --split none")
	flags.Var(&j.splitting, "split", "how to split words: 13a, zh, char, none, or auto by the references' script")
	cmd.MarkFlagsMutuallyExclusive("tokenized", "split")
	flags.BoolVar(&j.lowercase, "lowercase", false, "ignore letter case, as mteval does by default")
	flags.BoolVar(&j.asJSON, "json", false, "print one JSON object")
	flags.BoolVar(&j.sentences, "sentences", false, "give the scores of each sentence")
	flags.BoolVar(&j.confidence, "confidence", false, "add 95% confidence intervals, by the bootstrap")
	flags.StringVar(&j.against, "against", "", "compare with the other system's translations in a `FILE`, by the paired bootstrap")
	flags.StringVar(&j.html, "html", "", "also write a report to a `FILE`, with the translations side by side")
	seedFlag(cmd, &j.seed)
	return cmd
}

// An evaluation is one or two systems, with the references of each sentence.
type evaluation struct {
	references [][]string
	systems    []*system
	pValues    [metric.Metrics]float64
}

type system struct {
	name      string
	texts     []string
	stats     [metric.Metrics][]metric.Stats
	scores    [metric.Metrics]float64
	intervals [metric.Metrics][2]float64 // if they were asked for
}

func readSets(open func() (*lines.Reader, error)) (name string, _ []metric.Set, _ error) {
	r, err := open()
	if err != nil {
		return "", nil, err
	}
	defer r.Close()
	text, err := r.Rest()
	if err != nil {
		return "", nil, err
	}
	sets, err := metric.ReadSets(r.Name, text)
	return r.Name, sets, err
}

func (j *evalJob) read(args []string) (*evaluation, error) {
	name, own, err := readSets(func() (*lines.Reader, error) { return openInput(args) })
	switch {
	case err != nil:
		return nil, err
	case len(own) > 1:
		return nil, fmt.Errorf("%s holds %d systems; give each a file, and compare two with --against", name, len(own))
	case len(own[0].Texts) == 0:
		return nil, errors.New("there are no translations to score")
	}
	e := &evaluation{references: make([][]string, len(own[0].Texts)), systems: []*system{{name: name, texts: own[0].Texts}}}
	each := func(path string, use func(texts []string)) error {
		_, sets, err := readSets(func() (*lines.Reader, error) { return lines.Open(path) })
		for _, set := range sets {
			texts, err := set.InOrderOf(own[0])
			if err != nil {
				return fmt.Errorf("%s %w", path, err)
			}
			use(texts)
		}
		return err
	}
	for _, path := range j.references {
		if err := each(path, func(texts []string) {
			for i, text := range texts {
				e.references[i] = append(e.references[i], text)
			}
		}); err != nil {
			return nil, err
		}
	}
	if j.against != "" {
		err = each(j.against, func(texts []string) { e.systems = append(e.systems, &system{name: j.against, texts: texts}) })
	}
	if len(e.systems) > 2 {
		return nil, fmt.Errorf("%s holds %d systems, not one", j.against, len(e.systems)-1)
	}
	return e, err
}

func (j *evalJob) fold(texts []string) (folded []string) {
	if !j.lowercase {
		return texts
	}
	for _, text := range texts {
		folded = append(folded, strings.ToLower(text))
	}
	return folded
}

func (j *evalJob) score(e *evaluation) {
	var references [][]string
	for _, texts := range e.references {
		references = append(references, j.fold(texts))
	}
	if j.tokenized {
		j.splitting = metric.SplitNone
	}
	j.splitting = j.splitting.For(references)
	j.confidence = j.confidence || len(e.systems) > 1
	for m := range metric.Metrics {
		scorer := metric.NewScorer(m, j.splitting.Tokenizer(), references)
		var resampled [][]float64
		for i, s := range e.systems {
			s.stats[m] = scorer.Each(j.fold(s.texts))
			if s.scores[m] = m.Score(m.Sum(s.stats[m])); j.confidence {
				resampled = append(resampled, m.Resample(s.stats[m], j.seed))
				s.intervals[m] = metric.Interval(resampled[i])
			}
		}
		if len(e.systems) > 1 {
			e.pValues[m] = metric.PValue(e.systems[0].scores[m]-e.systems[1].scores[m], resampled[0], resampled[1])
		}
	}
}
