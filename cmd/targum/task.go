package main

import (
	"os"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/targum-mt/targum/internal/run/memory"
	"github.com/targum-mt/targum/training"
)

func taskCommand() *cobra.Command {
	var budget int
	cmd := &cobra.Command{
		Use:    "task FOLDER STEP INDEX",
		Short:  "Do one task of train --cluster",
		Hidden: true,
		Args:   cobra.ExactArgs(3),
		RunE: func(_ *cobra.Command, args []string) error {
			index, err := strconv.Atoi(args[2])
			if err != nil {
				return err
			}
			return memory.Within(budget, func() error { return training.RunTask(args[0], args[1], index, os.Stderr) })
		},
	}
	budgetFlag(cmd, &budget)
	return cmd
}
