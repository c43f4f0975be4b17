package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/targum-mt/targum/decoder"
	"github.com/targum-mt/targum/training"
)

func tuneCommand() *cobra.Command {
	var dev, encoding, out string
	var settings []string
	var show bool
	var o training.TuningOptions
	cmd := &cobra.Command{
		Use:   "tune --model MODEL --dev PATH",
		Short: "Fit a model's weights to a development set, or show or set them",
		Args:  cobra.NoArgs,
	}
	flags := cmd.Flags()
	flags.StringVar(&dev, "dev", "", "the `PATH` of the corpus to tune on")
	flags.StringVar(&out, "out", "", "the `MODEL` file to write (default: replace the model)")
	flags.StringArrayVar(&settings, "set", nil,
		"first set `WEIGHTS`, such as LM0=0.5, or "+training.NoisyChannel+"; may be repeated")
	flags.BoolVar(&show, "show", false, "print the weights")
	tunerFlags(cmd, &o, "method")
	encodingFlag(cmd, &encoding)
	cmd.MarkFlagsOneRequired("dev", "set", "show")
	return withModel(cmd, func(model *decoder.Model, _ []string) (err error) {
		changes := cmd.Flag("dev").Changed || settings != nil
		tuningFlags := slices.ContainsFunc([]string{"method", "objective", "seed", "encoding"}, flags.Changed)
		if tuningFlags && !flags.Changed("dev") || !changes && out != "" {
			return errors.New("the options for tuning need --dev, and --out needs that or --set")
		}
		out = cmp.Or(out, cmd.Flag("model").Value.String())
		if changes {
			err = checkOutput(out, filesOf(training.Languages{Source: model.Source, Target: model.Target}, dev)...)
		}
		if err == nil && settings != nil {
			model, err = training.SetWeights(model, settings...)
		}
		if err == nil && cmd.Flag("dev").Changed {
			model, err = training.Tune(model, dev, encoding, o, os.Stderr)
		}
		if err == nil && show {
			features := partsOf(model).Features
			_, err = fmt.Println(features.Spell(features.Weights(), -1, "\n"))
		}
		if err != nil || !changes {
			return err
		}
		return save(model, out)
	})
}
