package main

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/targum-mt/targum/training/corpus"
	"github.com/targum-mt/targum/training/moses"
)

func importCommand() *cobra.Command {
	var languages corpus.Languages
	var out string
	cmd := &cobra.Command{
		Use:   "import --source CODE --target CODE --out MODEL moses.ini",
		Short: "Convert a Moses model with text tables and an ARPA file",
		Args:  cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			if err := checkOutput(out, args[0]); err != nil {
				return err
			}
			model, err := moses.Import(args[0], languages, os.Stderr)
			if err != nil {
				return err
			}
			return save(&model, out)
		},
	}
	languageFlags(cmd, &languages)
	required(cmd, &out, "out", "the `MODEL` file to write")
	return cmd
}
