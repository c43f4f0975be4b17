package main

import (
	"errors"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/targum-mt/targum/internal/format/lines"
	"github.com/targum-mt/targum/internal/run/job"
	"github.com/targum-mt/targum/internal/run/progress"
	"github.com/targum-mt/targum/lm"
	"github.com/targum-mt/targum/store"
	"github.com/targum-mt/targum/store/vocab"
	"github.com/targum-mt/targum/training"
	"github.com/targum-mt/targum/training/align"
)

func lmBuildCommand() *cobra.Command {
	var o training.LMOptions
	var out, arpa string
	cmd := &cobra.Command{
		Use:   "build --out MODEL FILE",
		Short: "Estimate a Kneser-Ney model of tokenised text, or convert an ARPA file",
		Long:  "Estimate an interpolated modified Kneser-Ney model of FILE, which has one tokenised\nsentence a line. If FILE is an ARPA file, convert it instead. - is standard input.",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := checkLMOutputs(out, arpa); err != nil {
				return err
			}
			input, err := openInput(args)
			if err != nil {
				return err
			}
			defer input.Close()
			log := progress.Log{Out: os.Stderr}
			grams, words, err := readGrams(input, o, cmd.Flag("order").Changed || o.Prune != nil, log)
			if err == nil && arpa != "" {
				err = writeARPA(arpa, grams, words)
			}
			if err != nil {
				return err
			}
			model, err := o.Build(grams, log)
			if err != nil {
				return err
			}
			return save(&lm.File{Model: model, Words: vocab.New(words)}, out)
		},
	}
	required(cmd, &out, "out", "the `MODEL` file to write")
	cmd.Flags().StringVar(&arpa, "arpa", "", "also write the model, unquantised, as an ARPA `FILE`")
	lmFlags(cmd, &o, "")
	return cmd
}

func checkLMOutputs(out, arpa string) error {
	if arpa == "" {
		return checkOutput(out)
	}
	writeNothing := func(io.Writer) error { return nil }
	return errors.Join(checkOutput(out), checkOutput(arpa), lines.Compress(arpa, io.Discard, writeNothing))
}

func readGrams(input *lines.Reader, o training.LMOptions, estimationFlags bool, log progress.Log) (lm.Grams, []string, error) {
	if input.Starts(lm.ARPAHeader) || lines.Extension(input.Name) == ".arpa" {
		if estimationFlags {
			return nil, nil, errors.New("--order and --prune apply to text, but " + input.Name + " is an ARPA file")
		}
		grams, words, err := lm.ReadARPA(input, func(word string) string { return word })
		return grams, words.Words, err
	}
	if err := o.Check(); err != nil {
		return nil, nil, err
	}
	text, err := align.ReadText(input)
	if err != nil {
		return nil, nil, err
	}
	grams, err := o.Estimate(text, job.Job{Log: log})
	return grams, text.Words, err
}

func writeARPA(path string, grams lm.Grams, words []string) error {
	spell := func(word uint32) string { return words[word] }
	return store.WriteAtomically(path, func(w io.Writer) error {
		return lines.Compress(path, w, func(w io.Writer) error { return lm.WriteARPA(w, grams, spell) })
	})
}
