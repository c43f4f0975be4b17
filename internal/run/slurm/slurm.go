// Package slurm runs a job's steps as job arrays, through sbatch, squeue and scancel.
package slurm

import (
	"cmp"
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
	// destinations are the values of --clusters under which jobs may be found, the user's first. "" is Slurm's default.
	destinations []string
}

// New returns a cluster whose tasks run command, followed by the folder, the step and an index.
// The options are for sbatch.
func New(command, options []string) (*Cluster, error) {
	for _, program := range []string{"sbatch", "squeue", "scancel"} {
		if _, err := exec.LookPath(program); err != nil {
			return nil, fmt.Errorf("this machine cannot submit to Slurm: %w", err)
		}
	}
	return &Cluster{command: command, options: options, destinations: []string{askedClusters(options)}}, nil
}

const scriptName = "task.sh"

// script gets the command as its arguments, so no shell parses a path.
const script = "#!/bin/sh\nexec \"$@\" \"$SLURM_ARRAY_TASK_ID\"\n"

// An array is a submitted job array. Its id is empty if sbatch was told to be quiet.
type array struct{ name, id, clusters string }

// Run submits an array and waits for it. A signal to stop cancels it.
func (c *Cluster) Run(folder, step string, indexes []int, finished func() bool) error {
	interrupt, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	// Jobs go by the folder's name, which also finds one whose number never came back, or whose head was killed.
	name := fmt.Sprintf("targum-%x", xxhash.Sum64String(folder))
	if !c.submitted {
		err := errors.Join(c.cancel(name), os.WriteFile(filepath.Join(folder, scriptName), []byte(script), 0o600))
		if err != nil {
			return err
		}
		c.submitted = true
	}
	job, err := c.submit(name, folder, step, indexes)
	if err == nil {
		err = job.wait(interrupt, finished)
	}
	if interrupt.Err() != nil {
		err = errors.New("interrupted: cancelling the Slurm jobs")
	}
	if err != nil {
		return errors.Join(err, c.cancel(name))
	}
	return nil
}

func (c *Cluster) submit(name, folder, step string, indexes []int) (array, error) {
	var tasks []string
	for _, index := range indexes {
		tasks = append(tasks, strconv.Itoa(index))
	}
	reply, err := call("sbatch", slices.Concat(c.options, []string{
		"--parsable", "--job-name", name, "--array", strings.Join(tasks, ","),
		"--chdir", folder, "--output", step + ".%a.log", filepath.Join(folder, scriptName),
	}, c.command, []string{folder, step})...)
	if err != nil {
		return array{}, err
	}
	// The reply is "ID", or "ID;CLUSTER" if sbatch was given clusters to choose from.
	id, chosen, _ := strings.Cut(strings.TrimSpace(reply), ";")
	job := array{name, id, cmp.Or(chosen, c.destinations[0])}
	if !slices.Contains(c.destinations, job.clusters) {
		c.destinations = append(c.destinations, job.clusters)
	}
	return job, nil
}

func (c *Cluster) cancel(name string) error {
	var failures []error
	for _, clusters := range c.destinations {
		_, err := call("scancel", onClusters(clusters, "--name", name)...)
		failures = append(failures, err)
	}
	return errors.Join(failures...)
}

// wait looks at the results often, and asks the controller, which the whole cluster shares, ever more rarely.
func (a array) wait(interrupt context.Context, finished func() bool) error {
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
		queued, err := a.queued()
		switch {
		case err != nil && failures == patience:
			return err
		case err != nil:
			failures++
		case !queued:
			return nil
		default:
			failures = 0
		}
	}
	return nil
}

// queued reports whether a task of the array is still waiting or running.
func (a array) queued() (bool, error) {
	listing, err := call("squeue", onClusters(a.clusters, "--noheader", "--all", "--name", a.name, "--format", "%F")...)
	ids := strings.Fields(listing)
	if a.id == "" {
		return len(ids) > 0, err
	}
	return slices.Contains(ids, a.id), err
}

func call(program string, args ...string) (string, error) {
	command := exec.Command(program, args...)
	if program != "sbatch" {
		command.Env = slices.DeleteFunc(os.Environ(), filtersJobs)
	}
	out, err := command.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		err = fmt.Errorf("%s: %w: %s", program, err, strings.TrimSpace(string(exit.Stderr)))
	}
	return string(out), err
}

// filtersJobs reports whether a variable is a user's default, such as SQUEUE_PARTITION, that could hide our jobs.
func filtersJobs(variable string) bool {
	return strings.HasPrefix(variable, "SQUEUE_") || strings.HasPrefix(variable, "SCANCEL_")
}
