// Package job runs long work so that it survives being killed, spills what it has no room for, and spreads over a
// cluster.
//
// Work is a graph of stages. Each result is a file in the work folder, named after all that it depends on, so a run
// that finds one need not make it again. Within a stage, a step is work in independent shares. A cluster's task runs
// the same program as the head does: it finds the earlier results, arrives at its step, writes its share, and stops.
//
//	NAME.KEY             a finished stage
//	NAME.KEY.checkpoint  the state of an unfinished one
//	NAME.KEY.scratch/    its sorted runs, and the results and logs of its tasks
package job

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"

	"github.com/gofrs/flock"

	"github.com/targum-mt/targum/internal/run/extsort"
	"github.com/targum-mt/targum/internal/run/progress"
)

// Options say where and how a job runs. None changes its results.
// The zero value keeps everything in this process's memory.
type Options struct {
	Folder  string  // for the work: new, empty, or from an earlier job
	Memory  int     // the process's budget in bytes, of which sorts take a share; 0 for none
	Cluster Cluster // if not nil, it runs each step as so many Tasks
	Tasks   int
}

// A Job is what work runs in. The zero value has the zero Options, and reports nothing.
type Job struct {
	progress.Log
	options Options
	stage   string // the file name of the stage in hand
	task    *Task  // what this process is to do, if it is not the head
}

const lockName = "targum-work.lock"

// Run calls do with a job that has the folder to itself.
func Run(o Options, log progress.Log, do func(Job) error) (err error) {
	switch {
	case o.Cluster != nil && (o.Tasks < 1 || o.Tasks > MaxTasks):
		return fmt.Errorf("a step can have 1 to %d tasks, not %d", MaxTasks, o.Tasks)
	case o.Folder == "" && (o.Cluster != nil || o.Memory > 0):
		return errors.New("a cluster or a memory budget needs a work folder")
	case o.Folder == "":
		return do(Job{Log: log})
	}
	if o.Folder, err = filepath.Abs(o.Folder); err != nil {
		return err
	}
	isNew := os.Mkdir(o.Folder, 0o700) == nil // it will hold the corpus
	entries, err := os.ReadDir(o.Folder)
	if err != nil {
		return fmt.Errorf("cannot make the work folder: %w", err)
	}
	if len(entries) > 0 && !slices.ContainsFunc(entries, func(e os.DirEntry) bool { return e.Name() == lockName }) {
		return fmt.Errorf("%s holds other files, so it cannot be the work folder", o.Folder)
	}
	lock := flock.New(filepath.Join(o.Folder, lockName))
	if locked, err := lock.TryLock(); !locked && err == nil { // some clusters' file systems have no locks
		return fmt.Errorf("another run is using the work folder %s", o.Folder)
	}
	err = errors.Join(do(Job{Log: log, options: o}), lock.Close())
	entries, _ = os.ReadDir(o.Folder)
	if isNew && len(entries) == 1 {
		err = errors.Join(err, os.RemoveAll(o.Folder))
	}
	return err
}

// Path is where to keep a file that outlasts the stages, or "" if there is no folder.
func (j Job) Path(name string) string {
	if j.options.Folder == "" {
		return ""
	}
	return filepath.Join(j.options.Folder, name)
}

// Local returns j without its cluster, for steps that are too small to be worth it.
func (j Job) Local() Job {
	j.options.Cluster = nil
	return j
}

func (j Job) scratch() string { return j.stage + ".scratch" }

// SortSpace is the room for one sort's runs. Those of a cluster's tasks must all go to files.
func (j Job) SortSpace() *extsort.Space {
	// Two sorts can be alive at once, so each gets only a share. Past the cap, spilling costs little:
	// the system caches the files, and can take that memory back.
	const share, most = 5, 1200 << 20
	room := min(j.options.Memory/share, most)
	switch {
	case j.task != nil:
		room = 0
	case j.options.Memory == 0:
		room = math.MaxInt
	}
	return extsort.NewSpace(room, j.Path(j.scratch()))
}
