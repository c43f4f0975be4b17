package main

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/targum-mt/targum/training"
	"github.com/targum-mt/targum/training/moses"
)

func importCommand() *cobra.Command {
	var languages training.Languages
	var out string
	cmd := &cobra.Command{
		Use:   "import --source CODE --target CODE --out MODEL moses.ini",
		Short: "Convert a Moses model with text tables and ARPA files",
		Args:  cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			config, err := moses.ReadConfig(args[0])
			if err != nil {
				return err
			}
			if err := checkOutput(out, config.Files()...); err != nil {
				return err
			}
			model, err := config.Import(languages.Source, languages.Target, os.Stderr)
			if err != nil {
				return err
			}
			return save(model, out)
		},
	}
	languageFlags(cmd, &languages)
	required(cmd, &out, "out", "the `MODEL` file to write")
	return cmd
}
