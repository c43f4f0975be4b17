// Package memory fits the process to the memory of its machine or container.
package memory

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

// Allowed is the memory of the machine, or of the process's container if that has less. It is 0 if neither is known.
func Allowed() int {
	allowed, _ := memlimit.FromSystem()
	if limit, err := memlimit.FromCgroup(); err == nil {
		allowed = min(allowed, limit)
	}
	return int(allowed)
}

// AimFor has the collector keep the heap within so much more than it holds now, unless GOMEMLIMIT is set.
// What it holds now counts twice, because a reload builds that again before it lets the old go.
func AimFor(more int) {
	if os.Getenv("GOMEMLIMIT") == "" {
		runtime.GC()
		debug.SetMemoryLimit(int64(2*liveHeap() + more))
	}
}

// liveHeap is what the last collection kept.
func liveHeap() int {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	return int(live[0].Value.Uint64())
}
