package main

import "github.com/spf13/cobra"

func lmCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "lm",
		Short: "Build and query n-gram language models",
		Args:  cobra.NoArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(lmBuildCommand(), lmScoreCommand())
	return cmd
}
