// Targum trains statistical translators, and translates with them on the command line or over HTTP.
package main

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"
)

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "targum:", err)
		os.Exit(1)
	}
}

func run() error {
	var threads int
	var profile string
	build, _ := debug.ReadBuildInfo() // nil if there is none
	root := &cobra.Command{
		Use:           "targum",
		Short:         "Train a statistical translator, keep it in one file, and serve it fast",
		Version:       version(build),
		SilenceUsage:  true,
		SilenceErrors: true,
		PersistentPreRunE: func(cmd *cobra.Command, args []string) error {
			if err := applyEnvironment(cmd); err != nil {
				return err
			}
			if threads < 0 || threads > maxThreads {
				return fmt.Errorf("--threads must be from 0 to %d", maxThreads)
			}
			runtime.GOMAXPROCS(threads) // 0 changes nothing
			if err := checkFiles(cmd, args); err != nil || profile == "" {
				return err
			}
			return startProfile(profile)
		},
	}
	root.PersistentFlags().IntVar(&threads, "threads", 0, "use `N` cores (default: all)")
	root.PersistentFlags().StringVar(&profile, "cpuprofile", "", "write a pprof CPU profile to `FILE`")
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return errors.Join(err, fmt.Errorf("see '%s --help'", cmd.CommandPath()))
	})
	cobra.EnableCommandSorting = false
	root.AddCommand(demoCommand(), trainCommand(), translateCommand(), serveCommand(), tuneCommand(),
		evalCommand(), alignCommand(), lmCommand(),
		importCommand(), exportCommand(), filterCommand(), inspectCommand(), benchCommand(), taskCommand())
	checkFileNames(root)
	return root.Execute()
}

const maxThreads = 1024
