//go:build unix

package slurm

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// The mock programs log their name and clusters. The job stays in the queue of $QUEUE for one look.
const (
	mockPreamble = `#!/bin/sh
clusters=default
while [ $# -gt 0 ]; do [ "$1" = --clusters ] && clusters=$2; shift; done
`
	mockSbatch  = `echo sbatch >>"$LOG"; printf %s "$REPLY_TEXT"; exit "${STATUS:-0}"`
	mockScancel = `[ -n "$SCANCEL_PARTITION" ] || echo "scancel $clusters" >>"$LOG"`
	mockSqueue  = `
if [ "$clusters" = "$QUEUE" ] && [ -z "$SQUEUE_PARTITION" ] && ! grep -q squeue "$LOG"; then echo 7; fi
echo "squeue $clusters" >>"$LOG"`
)

// mockSlurm puts the mock programs on PATH, and returns what lists their calls.
func mockSlurm(t *testing.T, environment map[string]string) (calls func() []string) {
	folder := t.TempDir()
	for name, body := range map[string]string{"sbatch": mockSbatch, "squeue": mockSqueue, "scancel": mockScancel} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(mockPreamble+body), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	log := filepath.Join(folder, "log")
	t.Setenv("PATH", folder+":"+os.Getenv("PATH"))
	t.Setenv("LOG", log)
	t.Setenv("SLURM_CLUSTERS", "")
	t.Setenv("SBATCH_CLUSTERS", "")
	for name, value := range environment {
		t.Setenv(name, value)
	}
	return func() []string {
		text, _ := os.ReadFile(log)
		return strings.Split(strings.TrimSpace(string(text)), "\n")
	}
}

func TestJobsAreFollowedToTheirCluster(t *testing.T) {
	for name, c := range map[string]struct {
		options     []string
		environment map[string]string
		want        []string
	}{
		"the default, with the user's filters": {
			nil,
			map[string]string{
				"REPLY_TEXT": "7\n", "QUEUE": "default", "SQUEUE_PARTITION": "p", "SCANCEL_PARTITION": "p",
			},
			[]string{"scancel default", "sbatch", "squeue default", "squeue default"},
		},
		"one of two": {
			[]string{"--clusters=east,west"},
			map[string]string{"REPLY_TEXT": "7;west\n", "QUEUE": "west"},
			[]string{"scancel east,west", "sbatch", "squeue west", "squeue west"},
		},
		"a quiet sbatch": {
			[]string{"--quiet", "-M", "west"},
			map[string]string{"QUEUE": "west"},
			[]string{"scancel west", "sbatch", "squeue west", "squeue west"},
		},
		"a lost reply": {
			nil,
			map[string]string{"SBATCH_CLUSTERS": "west", "STATUS": "1"},
			[]string{"scancel west", "sbatch", "scancel west"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			calls := mockSlurm(t, c.environment)
			cluster, err := New([]string{"true"}, c.options)
			if err != nil {
				t.Fatal(err)
			}
			err = cluster.Run(t.TempDir(), "step", []int{0, 1}, func() bool { return false })
			if fails := c.environment["STATUS"] != ""; (err != nil) != fails || !slices.Equal(calls(), c.want) {
				t.Errorf("error %v after %q, want %q", err, calls(), c.want)
			}
		})
	}
}

func TestCancellingReachesAClusterThatOnlyTheReplyNames(t *testing.T) {
	calls := mockSlurm(t, map[string]string{"REPLY_TEXT": "7;west\n"})
	cluster, err := New([]string{"true"}, nil)
	if err != nil {
		t.Fatal(err)
	}
	err = errors.Join(cluster.Run(t.TempDir(), "step", []int{0}, func() bool { return true }), cluster.cancel("name"))
	want := []string{"scancel default", "sbatch", "scancel default", "scancel west"}
	if err != nil || !slices.Equal(calls(), want) {
		t.Errorf("error %v after %q, want %q", err, calls(), want)
	}
}

func TestAskedClusters(t *testing.T) {
	for _, c := range []struct{ options, slurmVariable, sbatchVariable, want string }{
		{"--time=5 --cluster-constraint=gpu", "", "", ""},
		{"--clusters=a,b", "", "", "a,b"},
		{"--clusters a", "", "", "a"},
		{"--cluster=a", "", "", "a"},
		{"-M a --time=5", "", "", "a"},
		{"-Ma -Mb", "c", "d", "b"},
		{"-M", "", "d", "d"},
		{"", "c", "d", "c"},
	} {
		t.Setenv("SLURM_CLUSTERS", c.slurmVariable)
		t.Setenv("SBATCH_CLUSTERS", c.sbatchVariable)
		if got := askedClusters(strings.Fields(c.options)); got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}
