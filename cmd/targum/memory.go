package main

import (
	"github.com/spf13/cobra"

	"github.com/targum-mt/targum/internal/run/memory"
)

// budgetFlag adds --max-memory. Its default is three quarters of what the machine or its container allows.
func budgetFlag(cmd *cobra.Command, budget *int) {
	cmd.Flags().Var(byteSize{budget}, "max-memory",
		"keep to this much memory, and spill the rest to the work folder (default: 3/4 of what there is)")
	cmd.Flag("max-memory").DefValue = ""
	cmd.PreRun = func(*cobra.Command, []string) {
		if !cmd.Flag("max-memory").Changed {
			*budget = memory.Allowed() / 4 * 3
		}
	}
}
