package job

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/targum-mt/targum/internal/run/parallel"
	"github.com/targum-mt/targum/internal/run/progress"
)

// A Cluster runs tasks on machines that see the work folder under the same path.
type Cluster interface {
	// Run has RunTask called for some indexes of a step, each with its output in the file STEP.INDEX.log of the
	// folder. It returns once finished says so, or all have ended, well or not.
	Run(folder, step string, indexes []int, finished func() bool) error
}

// MaxTasks is the most tasks in a step: Slurm's default limit on an array.
const MaxTasks = 1000

// attempts is how often a task may be started.
const attempts = 3

// A Task is one share of a step.
type Task struct {
	Step  string
	Index int
}

func (t Task) file() string { return fmt.Sprint(t.Step, ".", t.Index) }

var (
	errTaskDone   = errors.New("the task is done")
	errNoSuchStep = errors.New("the work folder has moved on from this task, or is from another version of the program")
)

// RunTask calls do, which must be what the head runs, until it has done one task.
func RunTask(o Options, task Task, log progress.Log, do func(Job) error) error {
	err := do(Job{Log: log, options: o, task: &task})
	if errors.Is(err, errTaskDone) {
		return nil
	}
	return cmp.Or(err, errNoSuchStep)
}

// A Share is one of so many that a step's parts are dealt to.
type Share struct{ index, count int }

// Len is how many of n parts the share gets.
func (s Share) Len(n int) int { return (n + s.count - 1 - s.index) / s.count }

// Part is the i-th of those.
func (s Share) Part(i int) int { return s.index + i*s.count }

// Spread runs a step, whose name is its own within the stage: do for each share, and merge for each
// result in order. With no cluster there is one share. A task's result keeps only its exported fields.
func Spread[R any](j Job, name string, do func(Share) ([]R, error), merge func(Share, []R)) error {
	codec, count := LongGob(func(result *[]R) []List { return []List{ListAt(result)} }), j.options.Tasks
	step := filepath.Join(j.scratch(), fmt.Sprint(name, "-of-", count))
	switch {
	case j.task == nil && j.options.Cluster == nil:
		result, err := do(Share{0, 1})
		if err == nil {
			merge(Share{0, 1}, result)
		}
		return err
	case j.task == nil:
		if err := j.submit(step); err != nil {
			return err
		}
	case j.task.Step == step:
		result, err := do(Share{j.task.Index, count})
		if err == nil {
			err = codec.Write(j.Path(j.task.file()), result)
		}
		return cmp.Or(err, errTaskDone)
	}
	for index := range count {
		result, err := codec.Read(j.Path(Task{step, index}.file()))
		if err != nil {
			return err
		}
		merge(Share{index, count}, result)
	}
	return nil
}

// Map is parallel.For as a step: it returns what do makes of each of n parts.
func Map[S, R any](j Job, name string, n int, do func(scratch *S, part int) (R, error)) ([]R, error) {
	all := make([]R, n)
	return all, Spread(j, name, func(share Share) ([]R, error) {
		return parallel.Collect(share.Len(n), func(scratch *S, i int) (R, error) { return do(scratch, share.Part(i)) })
	}, func(share Share, some []R) {
		for i, result := range some {
			all[share.Part(i)] = result
		}
	})
}

// submit has the cluster make the results that a step lacks.
func (j Job) submit(step string) error {
	missing := slices.Collect(parallel.Count(j.options.Tasks))
	finished := func() bool {
		missing = slices.DeleteFunc(missing, func(index int) bool {
			_, err := os.Stat(j.Path(Task{step, index}.file()))
			return err == nil
		})
		return len(missing) == 0
	}
	for attempt := 0; !finished(); attempt++ {
		if attempt > 0 {
			log, _ := os.ReadFile(j.Path(Task{step, missing[0]}.file() + ".log"))
			lines := strings.Split(strings.TrimSpace(string(log)), "\n")
			failure := fmt.Sprintf("tasks %v of %s gave no result; the first one's log ends in %q",
				missing, filepath.Base(step), lines[max(0, len(lines)-3):])
			if attempt == attempts {
				return fmt.Errorf("after %d attempts, %s", attempts, failure)
			}
			j.Printf("%s; trying again", failure)
		}
		if err := j.options.Cluster.Run(j.options.Folder, step, slices.Clone(missing), finished); err != nil {
			return err
		}
	}
	return nil
}
