package main

import (
	"errors"
	"fmt"
	"os"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/targum-mt/targum/internal/run/memory"
	"github.com/targum-mt/targum/store"
	"github.com/targum-mt/targum/training"
	"github.com/targum-mt/targum/training/align"
)

// An alignJob is the flags of align.
type alignJob struct {
	align.Format
	aligner                        *align.Aligner
	method                         align.Method
	how                            align.Symmetrization
	corpus                         string
	save, model, links, gold, view string
	pair                           int
}

func alignCommand() *cobra.Command {
	var j alignJob
	cmd := &cobra.Command{
		Use:   "align --source CODE --target CODE --corpus PATH",
		Short: "Link the words of sentence pairs",
		Long: `Print a line of i-j links for each pair: a source position and a target position, from 0.
PATH is as for train. A file of "source ||| target" lines needs no languages, and - reads such
lines from standard input. Positions count Targum's tokens unless the text is --tokenized.`,
		Example: "  targum align --source fr --target en --corpus data/train --tokenized > train.links",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := j.check(cmd); err != nil {
				return err
			}
			debug.SetGCPercent(memory.TrainingGC)
			if j.model == "" {
				return j.run()
			}
			return withFile(j.model, j.runSaved)
		},
	}
	flags := cmd.Flags()
	required(cmd, &j.corpus, "corpus", "the `PATH` of the pairs")
	flags.StringVar(&j.Source, "source", "", "the source language's `CODE`, such as fr")
	flags.StringVar(&j.Target, "target", "", "the target language's `CODE`, such as en")
	flags.BoolVar(&j.Tokenized, "tokenized", false, "split on spaces and change nothing")
	encodingFlag(cmd, &j.Encoding)
	alignerFlags(cmd, &j.method, &j.how, "method")
	flags.StringVar(&j.save, "save", "", "also write the trained aligner to a `FILE`")
	flags.StringVar(&j.model, "model", "", "align with the aligner in a `FILE`, and train nothing")
	flags.StringVar(&j.links, "links", "", "take the links from a `FILE`, to score or show them")
	flags.StringVar(&j.gold, "gold", "", "print the error rate, precision and recall against the links in a `FILE`")
	flags.StringVar(&j.view, "print", "links", "the `VIEW`: links, tokens (with their links), dictionary, grid or svg")
	flags.IntVar(&j.pair, "pair", 0, "draw only the `N`th pair, from 1")
	for _, pair := range [][]string{
		{"links", "model"}, {"links", "method"}, {"links", "save"}, {"links", "symmetrize"},
		{"model", "method"}, {"model", "save"}, {"gold", "print"},
	} {
		cmd.MarkFlagsMutuallyExclusive(pair...)
	}
	return cmd
}

func (j *alignJob) check(cmd *cobra.Command) error {
	switch drawn := j.view == "grid" || j.view == "svg"; {
	case alignViews[j.view] == nil:
		return errors.New("--print must be links, tokens, dictionary, grid or svg")
	case cmd.Flag("pair").Changed && (!drawn || j.pair < 1):
		return errors.New("--pair counts from 1, and goes with --print grid or svg")
	case j.Source == j.Target && j.Source != "":
		return fmt.Errorf("source and target are both %q; give the two sides different names", j.Source)
	case cmd.Flag("save").Changed:
		languages := training.Languages{Source: j.Source, Target: j.Target}
		return checkOutput(j.save, append(filesOf(languages, j.corpus), j.gold)...)
	}
	return nil
}

// runSaved reads the text as the saved aligner's was read.
func (j *alignJob) runSaved(file *store.File) error {
	aligner, err := align.Load(file)
	if err != nil {
		return err
	}
	saved := aligner.Format()
	if saved.Source == "" && saved.Target == "" {
		saved.Source, saved.Target = j.Source, j.Target
	}
	switch {
	case j.Source != "" && j.Source != saved.Source || j.Target != "" && j.Target != saved.Target:
		return fmt.Errorf("%s has %s for its source and %s for its target", j.model, saved.Source, saved.Target)
	case j.Tokenized && !saved.Tokenized:
		return fmt.Errorf("%s was trained on raw text, not with --tokenized", j.model)
	}
	saved.Encoding = j.Encoding
	j.Format, j.aligner = saved, aligner
	return j.run()
}

func (j *alignJob) run() error {
	text, err := align.ReadCorpus(j.corpus, j.Format, os.Stderr)
	if err != nil {
		return err
	}
	if j.pair > text.Len() || j.view == "svg" && j.pair == 0 && text.Len() > 1 {
		return fmt.Errorf("choose one of the corpus's %d pairs with --pair", text.Len())
	}
	var gold []align.Reference
	if j.gold != "" {
		if gold, err = text.ReadGold(j.gold); err != nil {
			return err
		}
	}
	links, err := j.findLinks(text)
	if err != nil {
		return err
	}
	if gold != nil {
		return printAccuracy(align.Score(links, gold))
	}
	return printAligned(alignViews[j.view], aligned{text, links, j.pair})
}

func (j *alignJob) findLinks(text *align.Corpus) (_ [][]align.Link, err error) {
	if j.links != "" {
		return text.ReadLinks(j.links)
	}
	if j.aligner == nil {
		j.aligner, err = align.Train(text, j.method, os.Stderr)
	}
	if err == nil && j.save != "" {
		err = save(j.aligner, j.save)
	}
	if err != nil {
		return nil, err
	}
	return j.aligner.Align(text, j.how, os.Stderr)
}
