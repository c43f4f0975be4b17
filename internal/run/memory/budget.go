package memory

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"time"

	"github.com/dustin/go-humanize"
)

// TrainingGC is the collector's target while training. That heap is a few large arrays
// without pointers, so collecting often costs little.
const TrainingGC = 25

// threadMemory is the budget that each thread needs, because its buffers grow with the corpus.
const threadMemory = 192 << 20

const leastBudget = 64 << 20

// Within runs work, but returns an error as soon as what it holds exceeds a budget. The process should then end.
func Within(budget int, work func() error) error {
	spelled := humanize.IBytes(uint64(budget))
	if budget < leastBudget {
		return fmt.Errorf("--max-memory is %s, but must be at least %s", spelled, humanize.IBytes(leastBudget))
	}
	debug.SetGCPercent(TrainingGC)
	debug.SetMemoryLimit(int64(budget / 16 * 15)) // the program's own pages take the rest
	runtime.GOMAXPROCS(min(runtime.GOMAXPROCS(0), max(1, budget/threadMemory)))
	done := make(chan error, 1)
	go func() { done <- work() }()
	for ticks := time.Tick(20 * time.Millisecond); ; {
		select {
		case err := <-done:
			return err
		case <-ticks:
		}
		if liveHeap() <= budget {
			continue
		}
		runtime.GC() // the last collection may have counted what died while it ran
		if liveHeap() > budget {
			return fmt.Errorf("this job needs more memory than its budget of %s; "+
				"with a larger --max-memory it goes on from here", spelled)
		}
	}
}
