package main

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/targum-mt/targum/decoder"
	"github.com/targum-mt/targum/training/moses"
)

func exportCommand() *cobra.Command {
	var out string
	cmd := &cobra.Command{
		Use:   "export --model MODEL --out DIR",
		Short: "Write a model as moses.ini, text tables and ARPA files",
		Args:  cobra.NoArgs,
	}
	required(cmd, &out, "out", "the `DIR` to write into")
	return withModel(cmd, func(model *decoder.Model, _ []string) error {
		return cmp.Or(moses.Export(model, out), model.Check())
	})
}
