package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/targum-mt/targum/internal/format/lines"
	"github.com/targum-mt/targum/internal/metric"
)

// An evalJob is the flags of eval, and the evaluation that they describe.
type evalJob struct {
	metric.Evaluation
	referenceFiles               []string
	against, html                string
	tokenized, asJSON, sentences bool
}

func evalCommand() *cobra.Command {
	var j evalJob
	cmd := &cobra.Command{
		Use:   "eval --ref FILE [--ref FILE]... [FILE]",
		Short: "Score translations with BLEU, chrF, NIST, WER and PER, or compare two systems",
		Long: "Score the translations in FILE or on standard input. " +
			"A file has a sentence a line, or is mteval's SGML or XML.",
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if cmd.Flag("seed").Changed && !j.Confidence && j.against == "" {
				return errors.New("--seed goes with --confidence or --against")
			}
			if cmd.Flag("html").Changed {
				inputs := slices.Concat(args, []string{j.against}, j.referenceFiles)
				if err := checkOutput(j.html, inputs...); err != nil {
					return err
				}
			}
			if err := j.read(args); err != nil {
				return err
			}
			if j.tokenized {
				j.Splitting = metric.SplitNone
			}
			j.Score()
			return j.print()
		},
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&j.referenceFiles, "ref", nil,
		"a `FILE` of reference translations; repeat the flag for more (required)")
	cobra.CheckErr(cmd.MarkFlagRequired("ref"))
	flags.BoolVar(&j.tokenized, "tokenized", false, "split on spaces: the same as --split none")
	flags.Var(&j.Splitting, "split", "how to split words: 13a, zh, char, none, or auto by the references' script")
	cmd.MarkFlagsMutuallyExclusive("tokenized", "split")
	flags.BoolVar(&j.Lowercase, "lowercase", false, "ignore letter case, as mteval does by default")
	flags.BoolVar(&j.asJSON, "json", false, "print one JSON object")
	flags.BoolVar(&j.sentences, "sentences", false, "give the scores of each sentence")
	flags.BoolVar(&j.Confidence, "confidence", false, "add 95% confidence intervals, by the bootstrap")
	flags.StringVar(&j.against, "against", "",
		"compare with the other system's translations in a `FILE`, by the paired bootstrap")
	flags.StringVar(&j.html, "html", "", "also write a report to a `FILE`, with the translations side by side")
	seedFlag(cmd, &j.Seed)
	return cmd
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

// readInOrder returns the texts of each system or reference in a file, in the order of own's sentences.
func readInOrder(path string, own metric.Set) (all [][]string, err error) {
	_, sets, err := readSets(func() (*lines.Reader, error) { return lines.Open(path) })
	if err != nil {
		return nil, err
	}
	for _, set := range sets {
		texts, err := set.InOrderOf(own)
		if err != nil {
			return nil, fmt.Errorf("%s %w", path, err)
		}
		all = append(all, texts)
	}
	return all, nil
}

func (j *evalJob) read(args []string) error {
	name, own, err := readSets(func() (*lines.Reader, error) { return openInput(args) })
	switch {
	case err != nil:
		return err
	case len(own) > 1:
		return fmt.Errorf("%s holds %d systems; give each a file, and compare two with --against", name, len(own))
	case len(own[0].Texts) == 0:
		return errors.New("there are no translations to score")
	}
	j.Systems = []*metric.System{{Name: name, Texts: own[0].Texts}}
	j.References = make([][]string, len(own[0].Texts))
	for _, path := range j.referenceFiles {
		references, err := readInOrder(path, own[0])
		if err != nil {
			return err
		}
		for _, texts := range references {
			for i, text := range texts {
				j.References[i] = append(j.References[i], text)
			}
		}
	}
	if j.against == "" {
		return nil
	}
	rivals, err := readInOrder(j.against, own[0])
	if err != nil {
		return err
	}
	if len(rivals) > 1 {
		return fmt.Errorf("%s holds %d systems, not one", j.against, len(rivals))
	}
	j.Systems = append(j.Systems, &metric.System{Name: j.against, Texts: rivals[0]})
	return nil
}
