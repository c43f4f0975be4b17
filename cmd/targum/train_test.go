package main

import (
	"bufio"
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"testing"
)

// trainSample is the command that trains on the demo's sample.
func trainSample(t *testing.T, out string, flags ...string) *exec.Cmd {
	args := []string{"train", "--source", "en", "--target", "es", "--corpus", "sample/everyday", "--out", out}
	return exec.CommandContext(t.Context(), "targum", append(args, flags...)...)
}

// checkOnlyTheUsualModel compares a model with that of a plain run, and looks for leftovers beside it.
func checkOnlyTheUsualModel(t *testing.T, out string) {
	usual, path := must(trainOnSample()), filepath.Join(t.TempDir(), "usual")
	must(0, usual.Save(path))
	if !bytes.Equal(must(os.ReadFile(out)), must(os.ReadFile(path))) {
		t.Error("the model differs from that of an unbroken run")
	}
	if left := must(filepath.Glob(out + "*")); !slices.Equal(left, []string{out}) {
		t.Errorf("it left %v", left)
	}
}

func TestKilledTrainingResumes(t *testing.T) {
	t.Parallel()
	out := filepath.Join(t.TempDir(), "model")
	must(0, os.WriteFile(out+".tmp-ABCDEFGH", nil, 0o600))
	// Each of these lines comes as the next piece of work starts.
	for _, line := range []string{
		"read", "lm estimate", "lm build", "factors", "align ibm1 2",
		"align hmm 1", `align +\d`, "phrases", "tune round 1", "effort",
	} {
		train, awaited := trainSample(t, out), regexp.MustCompile("^"+line)
		log := bufio.NewScanner(must(train.StderrPipe()))
		must(0, train.Start())
		for log.Scan() && !awaited.MatchString(log.Text()) && !bytes.HasPrefix(log.Bytes(), []byte("rank")) {
			t.Log(log.Text())
		}
		_ = train.Process.Kill() // on a busy machine it may have ended
		_ = train.Wait()
	}
	must(trainSample(t, out).CombinedOutput())
	checkOnlyTheUsualModel(t, out)
}
