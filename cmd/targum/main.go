// Targum trains statistical translators, and translates with them on the command line or over HTTP.
package main

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"runtime/pprof"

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
	root := &cobra.Command{
		Use:           "targum",
		Short:         "Train a statistical translator, keep it in one file, and serve it fast",
		SilenceUsage:  true,
		SilenceErrors: true,
		PersistentPreRunE: func(cmd *cobra.Command, _ []string) error {
			if err := applyEnvironment(cmd); err != nil {
				return err
			}
			if threads < 0 || threads > maxThreads {
				return fmt.Errorf("--threads must be from 0 to %d", maxThreads)
			}
			runtime.GOMAXPROCS(threads) // 0 changes nothing
			if profile == "" {
				return nil
			}
			file, err := os.Create(profile)
			if err != nil {
				return err
			}
			cobra.OnFinalize(func() {
				pprof.StopCPUProfile()
				_ = file.Close() // the profile was written unbuffered
			})
			return pprof.StartCPUProfile(file)
		},
	}
	root.PersistentFlags().IntVar(&threads, "threads", 0, "use `N` cores (default: all)")
	root.PersistentFlags().StringVar(&profile, "cpuprofile", "", "write a pprof CPU profile to `FILE`")
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return errors.Join(err, fmt.Errorf("see '%s --help'", cmd.CommandPath()))
	})
	cobra.EnableCommandSorting = false
	root.AddCommand(demoCommand(), trainCommand(), translateCommand(), serveCommand(), tuneCommand(), evalCommand(), alignCommand(), lmCommand(),
		importCommand(), exportCommand(), filterCommand(), inspectCommand(), benchCommand(), taskCommand())
	return root.Execute()
}

const maxThreads = 1024
