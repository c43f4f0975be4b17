package main

import (
	"cmp"
	"os"

	"github.com/spf13/cobra"

	"github.com/targum-mt/targum/decoder"
	"github.com/targum-mt/targum/training"
	"github.com/targum-mt/targum/training/corpus"
)

func tuneCommand() *cobra.Command {
	var dev, encoding, out string
	var seed uint64
	cmd := &cobra.Command{
		Use:   "tune --model MODEL --dev PATH",
		Short: "Fit a model's weights to a development set, by MERT",
		Args:  cobra.NoArgs,
	}
	required(cmd, &dev, "dev", "the `PATH` of the corpus to tune on")
	cmd.Flags().StringVar(&out, "out", "", "the `MODEL` file to write (default: replace the model)")
	encodingFlag(cmd, &encoding)
	seedFlag(cmd, &seed)
	return withModel(cmd, func(model *decoder.Model, _ []string) error {
		out = cmp.Or(out, cmd.Flag("model").Value.String())
		if err := checkOutput(out, filesOf(corpus.Languages{Source: model.Source, Target: model.Target}, dev)...); err != nil {
			return err
		}
		tuned, err := training.Tune(model.Parts, dev, encoding, seed, os.Stderr)
		if err = cmp.Or(err, model.Check()); err != nil {
			return err
		}
		return save(&tuned, out)
	})
}
