package main

import (
	"errors"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/targum-mt/targum/internal/format/lines"
	"github.com/targum-mt/targum/internal/run/progress"
	"github.com/targum-mt/targum/lm"
	"github.com/targum-mt/targum/lm/kneserney"
	"github.com/targum-mt/targum/store"
	"github.com/targum-mt/targum/training"
)

func lmBuildCommand() *cobra.Command {
	var o training.LMOptions
	var out, arpa string
	cmd := &cobra.Command{
		Use:   "build --out MODEL FILE",
		Short: "Estimate a Kneser-Ney model of tokenised text, or convert an ARPA file",
		Long: `Estimate an interpolated modified Kneser-Ney model of FILE, which has one tokenised
sentence a line. If FILE is an ARPA file, convert it instead. - is standard input.`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := checkLMOutputs(out, arpa); err != nil {
				return err
			}
			input, err := openInput(args)
			if err != nil {
				return err
			}
			defer input.Close()
			listing, err := readListing(input, o, cmd.Flag("order").Changed || o.Prune != nil)
			if err == nil && arpa != "" {
				err = writeARPA(arpa, listing)
			}
			if err != nil {
				return err
			}
			model, err := buildLM(listing, lm.Precision(o.Unquantized))
			if err != nil {
				return err
			}
			return save(model, out)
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

// readListing reads an ARPA file, or else estimates a model of text.
func readListing(input *lines.Reader, o training.LMOptions, estimationFlags bool) (*lm.Listing, error) {
	if input.Starts(lm.ARPAHeader) || lines.Extension(input.Name) == ".arpa" {
		if estimationFlags {
			return nil, errors.New("--order and --prune apply to text, but " + input.Name + " is an ARPA file")
		}
		return lm.ReadARPA(input)
	}
	if err := lm.CheckOrder(o.Order); err != nil { // Estimate would take 0 for the default
		return nil, err
	}
	return kneserney.Estimate(input, kneserney.Options{Order: o.Order, Prune: o.Prune, Log: os.Stderr})
}

func buildLM(listing *lm.Listing, precision lm.Precision) (*lm.File, error) {
	stage := progress.Log{Out: os.Stderr}.Start("lm build", 0)
	defer stage.Close()
	model, err := listing.Build(precision)
	if err == nil {
		stage.Done("n-grams by order: %v", model.Counts())
	}
	return model, err
}

func writeARPA(path string, listing *lm.Listing) error {
	return store.WriteAtomically(path, func(w io.Writer) error { return lines.Compress(path, w, listing.WriteARPA) })
}
