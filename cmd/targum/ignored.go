package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// refuseFlags fails if one of the flags was given, even with its default value.
func refuseFlags(cmd *cobra.Command, what string, names ...string) error {
	if i := slices.IndexFunc(names, cmd.Flags().Changed); i >= 0 {
		return fmt.Errorf("--%s does not apply to %s", names[i], what)
	}
	return nil
}

// refuseThreads fails if a measurement of one thread was asked to use more.
func refuseThreads(cmd *cobra.Command) error {
	if threads, err := cmd.Flags().GetInt("threads"); err != nil || threads <= 1 {
		return err
	}
	return errors.New("this measures one thread, so --threads can only be 1")
}

// checkFileNames has every flag for one file, of cmd and its subcommands, refuse a value that would go unused.
// Commands that read the environment are left out: there an empty variable is a common way to set nothing.
func checkFileNames(cmd *cobra.Command) {
	cmd.LocalFlags().VisitAll(func(f *pflag.Flag) {
		if namesFile(f) && f.Value.Type() == "string" && cmd.Annotations[readsEnvironment] == "" {
			f.Value = fileName{f.Value, f}
		}
	})
	for _, sub := range cmd.Commands() {
		checkFileNames(sub)
	}
}

// A fileName is a flag's value that is not empty, and does not silently replace another.
type fileName struct {
	pflag.Value
	flag *pflag.Flag
}

func (n fileName) Set(name string) error {
	switch {
	case name == "":
		return errors.New("the name is empty")
	case n.flag.Changed && name != n.String():
		return fmt.Errorf("it takes one name, and already has %q", n.String())
	}
	return n.Value.Set(name)
}
