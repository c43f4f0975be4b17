//go:build slurm

// These tests need a Slurm of their own, which make test-slurm starts.

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// queued lists the tasks in some states, as JOB_INDEX.
func queued(states string) []string {
	return strings.Fields(
		string(must(exec.Command("squeue", "--noheader", "--array", "--states", states, "--format", "%i").Output())),
	)
}

func await(t *testing.T, what string, happened func() bool) {
	for start := time.Now(); !happened(); time.Sleep(20 * time.Millisecond) {
		if time.Since(start) > time.Minute {
			t.Fatal("waited in vain for " + what)
		}
	}
}

// held starts training with tasks that cannot end until release is called, and waits for one to run.
func held(t *testing.T, out string, log *strings.Builder) (train *exec.Cmd, release func()) {
	hold := os.Getenv("SLURM_TEST_HOLD")
	must(0, os.WriteFile(hold, nil, 0o600))
	train = trainSample(t, out, "--cluster", "slurm", "--tasks", "2", "--sbatch", "--time=5")
	train.Stderr = log
	must(0, train.Start())
	await(t, "a task", func() bool { return len(queued("running")) > 0 })
	return train, func() { must(0, os.Remove(hold)) }
}

func TestSlurmInterruptCancelsTheJobs(t *testing.T) {
	var log strings.Builder
	out := filepath.Join(t.TempDir(), "model")
	train, release := held(t, out, &log)
	defer release()
	must(0, train.Process.Signal(os.Interrupt))
	if err := train.Wait(); err == nil || !strings.Contains(log.String(), "interrupted") {
		t.Errorf("%v, after\n%s", err, &log)
	}
	await(t, "an empty queue", func() bool { return len(queued("pending,running,completing")) == 0 })
	if _, err := os.Stat(out); err == nil {
		t.Error("it wrote a model")
	}
}

func TestSlurmRetriesAKilledTask(t *testing.T) {
	var log strings.Builder
	out := filepath.Join(t.TempDir(), "a 100% $odd model")
	train, release := held(t, out, &log)
	must(exec.Command("scancel", "--full", "--signal", "KILL", queued("running")[0]).Output())
	time.Sleep(time.Second) // for the signal to arrive
	release()
	if err := train.Wait(); err != nil || !strings.Contains(log.String(), "trying again") {
		t.Fatalf("%v, after\n%s", err, &log)
	}
	t.Log(&log)
	checkOnlyTheUsualModel(t, out)
}
