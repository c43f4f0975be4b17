package main

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"time"

	"github.com/KimMachineGun/automemlimit/memlimit"
	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"
)

// trainingGC is the collector's target. Training's heap is a few large arrays without pointers, so collecting often costs little.
const trainingGC = 25

// threadMemory is the budget that it takes to be worth another thread, whose buffers grow with the corpus.
const threadMemory = 192 << 20

const leastBudget = 64 << 20

// budgetFlag adds --max-memory. Its default is three quarters of what the machine or its container allows.
func budgetFlag(cmd *cobra.Command, budget *int) {
	cmd.Flags().Var(byteSize{budget}, "max-memory", "keep to this much memory, and spill the rest to the work folder (default: 3/4 of what there is)")
	cmd.Flag("max-memory").DefValue = ""
	cmd.PreRun = func(*cobra.Command, []string) {
		if !cmd.Flag("max-memory").Changed {
			*budget = allowedMemory() / 4 * 3
		}
	}
}

func allowedMemory() int {
	allowed, _ := memlimit.FromSystem() // within refuses a budget of 0
	if limit, err := memlimit.FromCgroup(); err == nil {
		allowed = min(allowed, limit)
	}
	return int(allowed)
}

// within runs work, but returns an error as soon as what it holds exceeds a budget. The process should then end.
func within(budget int, work func() error) error {
	if budget < leastBudget {
		return fmt.Errorf("--max-memory is %s, but must be at least %s", humanize.IBytes(uint64(budget)), humanize.IBytes(leastBudget))
	}
	debug.SetGCPercent(trainingGC)
	debug.SetMemoryLimit(int64(budget / 16 * 15)) // the program's own pages take the rest
	runtime.GOMAXPROCS(min(runtime.GOMAXPROCS(0), max(1, budget/threadMemory)))
	done, live := make(chan error, 1), []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	exceeded := func() bool {
		metrics.Read(live)
		return live[0].Value.Uint64() > uint64(budget)
	}
	go func() { done <- work() }()
	for ticks := time.Tick(20 * time.Millisecond); ; {
		select {
		case err := <-done:
			return err
		case <-ticks:
		}
		if !exceeded() {
			continue
		}
		if runtime.GC(); exceeded() { // the last collection may have counted what died while it ran
			return fmt.Errorf("this job needs more memory than its budget of %s; with a larger --max-memory it goes on from here", humanize.IBytes(uint64(budget)))
		}
	}
}
