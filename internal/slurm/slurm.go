// Package slurm runs a job's steps as job arrays, through sbatch, squeue and scancel.
package slurm

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/cespare/xxhash/v2"
)

// A Cluster is a job.Cluster.
type Cluster struct {
	command, options []string
	submitted        bool
}

// New returns a cluster whose tasks run command, followed by the folder, the step and an index. The options are for sbatch.
func New(command, options []string) (*Cluster, error) {
	for _, program := range []string{"sbatch", "squeue", "scancel"} {
		if _, err := exec.LookPath(program); err != nil {
			return nil, fmt.Errorf("this machine cannot submit to Slurm: %w", err)
		}
	}
	return &Cluster{command: command, options: options}, nil
}

// script gets the command as its arguments, so no shell parses a path.
const script = "#!/bin/sh\nexec \"$@\" \"$SLURM_ARRAY_TASK_ID\"\n"

// Run submits an array and waits for it. A signal to stop cancels it.
func (c *Cluster) Run(folder, step string, indexes []int, finished func() bool) error {
	interrupt, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	// Jobs go by the folder's name, which also finds one whose number never came back, or whose head was killed.
	name := fmt.Sprintf("targum-%x", xxhash.Sum64String(folder))
	cancel := func() error {
		_, err := call("scancel", "--name", name)
		return err
	}
	path := filepath.Join(folder, "task.sh")
	if !c.submitted {
		if err := errors.Join(cancel(), os.WriteFile(path, []byte(script), 0o600)); err != nil {
			return err
		}
		c.submitted = true
	}
	var array []string
	for _, index := range indexes {
		array = append(array, strconv.Itoa(index))
	}
	reply, err := call("sbatch", slices.Concat(c.options, []string{
		"--parsable", "--job-name", name, "--array", strings.Join(array, ","), "--chdir", folder, "--output", step + ".%a.log", path,
	}, c.command, []string{folder, step})...)
	if err == nil {
		id, _, _ := strings.Cut(strings.TrimSpace(reply), ";")
		err = wait(interrupt, name, id, finished)
	}
	if interrupt.Err() != nil {
		err = errors.New("interrupted: cancelling the Slurm jobs")
	}
	if err != nil {
		return errors.Join(err, cancel())
	}
	return nil
}

// wait looks at the results often, and asks the controller, which the whole cluster shares, ever more rarely.
func wait(interrupt context.Context, name, id string, finished func() bool) error {
	const longest, patience = 30 * time.Second, 10 // failures of squeue in a row
	start, failures := time.Now(), 0
	for due := start.Add(time.Second); !finished(); {
		select {
		case <-interrupt.Done():
			return interrupt.Err()
		case <-time.After(min(100*time.Millisecond+time.Since(start)/50, longest)):
		}
		if time.Now().Before(due) {
			continue
		}
		due = time.Now().Add(min(time.Second+time.Since(start)/4, longest))
		queued, err := call("squeue", "--noheader", "--all", "--name", name, "--format", "%F")
		switch {
		case err != nil && failures == patience:
			return err
		case err != nil:
			failures++
		case !slices.Contains(strings.Fields(queued), id):
			return nil
		default:
			failures = 0
		}
	}
	return nil
}

func call(program string, args ...string) (string, error) {
	out, err := exec.Command(program, args...).Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		err = fmt.Errorf("%s: %w: %s", program, err, strings.TrimSpace(string(exit.Stderr)))
	}
	return string(out), err
}
