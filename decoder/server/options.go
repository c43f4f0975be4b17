package server

import (
	"cmp"
	"fmt"
	"log/slog"
	"math"
	"time"

	"github.com/targum-mt/targum/decoder"
	"github.com/targum-mt/targum/internal/run/parallel"
)

// Options configure a Server. Start from Defaults.
type Options struct {
	Workers int // how many texts are translated at a time; 0 for GOMAXPROCS
	Queue   int // how many more requests may wait; further ones get 429

	Deadline      time.Duration // for translating a request, waiting included
	ClientTimeout time.Duration // for a request to arrive, and for its reply to be taken
	DrainDelay    time.Duration // between turning unready and closing the listener

	MaxBody, MaxBatch, MaxAlternatives, MaxEffort, MaxConnections int

	// Memory is the bytes that the requests under way and their searches may hold; further ones get 429.
	// 0 is enough for the workers and for a request of MaxBody, but at most a third of MachineMemory.
	Memory int
	// MachineMemory, if not 0, is the process's limit. The cache and the connections each get an eighth at most.
	MachineMemory int
	CacheSize     int // in bytes; 0 for no cache

	PopLimit int // 0 for each model's default effort
	APIKey   string
	// CORS lists the origins, such as https://example.org, whose pages may use the server. * is any.
	CORS []string
	// Terms, if not nil, prepares a glossary and a memory for each model that is loaded.
	Terms func(*decoder.Model) (*decoder.Glossary, *decoder.Memory, error)

	Log         *slog.Logger // gets no user text
	LogRequests bool
}

// Defaults returns the options that the command line starts from.
func Defaults() Options {
	return Options{
		Queue: 256, Deadline: 30 * time.Second, ClientTimeout: 10 * time.Second,
		MaxBody: 1 << 20, MaxBatch: 10_000, MaxAlternatives: 100, MaxEffort: 5000, MaxConnections: 4096,
		CacheSize: 64 << 20, Log: slog.Default(),
	}
}

const (
	// memoryPerBodyByte is what ordinary text takes when its details are asked for.
	memoryPerBodyByte = 160
	leastMemory       = 4 << 20
)

// complete checks the options, and fills in those that follow from others.
func (o *Options) complete() error {
	if min(o.Workers, o.Queue, o.PopLimit, o.MaxAlternatives, o.CacheSize, o.MachineMemory) < 0 ||
		min(o.MaxBody, o.MaxBatch, o.MaxEffort, o.MaxConnections) <= 0 || min(o.Deadline, o.ClientTimeout) <= 0 ||
		o.MaxAlternatives >= decoder.MaxNBest {
		return fmt.Errorf("the server's limits and timeouts must be positive, and alternatives fewer than %d",
			decoder.MaxNBest)
	}
	machine := cmp.Or(o.MachineMemory, math.MaxInt)
	o.Workers = cmp.Or(o.Workers, parallel.Workers())
	o.CacheSize = min(o.CacheSize, machine/8)
	o.MaxConnections = min(o.MaxConnections, machine/8/connectionCost)
	enough := o.Workers*searchMemory + max(o.MaxBody, Defaults().MaxBody)*memoryPerBodyByte
	o.Memory = cmp.Or(o.Memory, min(enough, machine/3))
	if o.Memory < leastMemory {
		return fmt.Errorf("the server needs at least %d MiB of memory for its requests", leastMemory>>20)
	}
	return nil
}

// memoryPerSearch is each worker's part of Memory.
func (o *Options) memoryPerSearch() int { return min(searchMemory, o.Memory/3/o.Workers) }

// Heap is the size that the garbage collector should aim for, beyond what the models' terms take.
func (s *Server) Heap() int {
	const others = 32 << 20 // the connections of a usual day, and the runtime's own
	return s.Memory + s.CacheSize + others
}
