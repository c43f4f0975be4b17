package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/targum-mt/targum/decoder"
	"github.com/targum-mt/targum/training"
)

func filterCommand() *cobra.Command {
	var input, out string
	cmd := &cobra.Command{
		Use:   "filter --model MODEL --input FILE --out MODEL",
		Short: "Keep only the rules that can apply to a given text",
		Args:  cobra.NoArgs,
	}
	required(cmd, &input, "input", "the `FILE` of source text that the new model is for")
	required(cmd, &out, "out", "the `MODEL` file to write")
	return withModel(cmd, func(model *decoder.Model, _ []string) error {
		if err := checkOutput(out); err != nil {
			return err
		}
		text, err := readSources(model, []string{input})
		if err != nil {
			return err
		}
		filtered, err := training.Filter(model, text)
		if err != nil {
			return err
		}
		fmt.Fprintf(os.Stderr, "kept %d of %d rules\n", partsOf(filtered).Rules(), partsOf(model).Rules())
		return save(filtered, out)
	})
}
