package training

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/targum-mt/targum/internal/model/network"
	"github.com/targum-mt/targum/internal/run/job"
	"github.com/targum-mt/targum/training/internal/align"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// small trains on some of the demo's sample, and tunes on a little more.
func small(t *testing.T) Options {
	stem := filepath.Join(t.TempDir(), "pairs")
	for _, language := range []string{".en", ".es"} {
		lines := bytes.SplitAfter(must(os.ReadFile("../cmd/targum/sample/everyday"+language)), []byte("\n"))
		must(0, os.WriteFile(stem+language, bytes.Join(lines[:300], nil), 0o600))
		must(0, os.WriteFile(stem+"-dev"+language, bytes.Join(lines[300:350], nil), 0o600))
	}
	return Options{Languages: Languages{Source: "en", Target: "es"}, Corpora: []string{stem}, Dev: stem + "-dev"}
}

// trained returns the model's file and the log.
func trained(t *testing.T, o Options, work WorkOptions) (file, log string) {
	var out strings.Builder
	o.Work, o.Log = work, &out
	model, path := must(Train(o)), filepath.Join(t.TempDir(), "model")
	must(0, model.Save(path))
	return string(must(os.ReadFile(path))), out.String()
}

// A mockCluster runs tasks in this process, but loses those that fails picks.
type mockCluster struct {
	fails func(step string, index, attempt int) bool
	runs  map[job.Task]int
}

func (c mockCluster) Run(folder, step string, indexes []int, _ func() bool) error {
	for _, index := range indexes {
		task := job.Task{Step: step, Index: index}
		c.runs[task]++
		if c.fails(step, index, c.runs[task]) {
			log := filepath.Join(folder, fmt.Sprint(step, ".", index, ".log"))
			must(0, os.WriteFile(log, []byte("the node is down\n"), 0o600))
		} else if err := RunTask(folder, step, index, io.Discard); err != nil {
			return err
		}
	}
	return nil
}

func TestTheModelIsTheSameHoweverItIsRun(t *testing.T) {
	for name, change := range map[string]func(*Options){
		"phrase": func(*Options) {},
		"hybrid": func(o *Options) {
			o.Kind, o.Base, o.Aligner, o.Pruning = Hybrid, Hiero, align.IBM4, PruneAlways
			o.Network = NetworkOptions{Hidden: network.HiddenUnit, Epochs: 1}
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			o := small(t)
			change(&o)
			want, _ := trained(t, o, WorkOptions{})
			if got, _ := trained(t, o, WorkOptions{Folder: t.TempDir(), Memory: 1}); got != want {
				t.Error("spilling changed the model")
			}
			failsOnce := func(_ string, index, attempt int) bool { return index == 1 && attempt == 1 }
			cluster := mockCluster{failsOnce, map[job.Task]int{}}
			if got, _ := trained(t, o, WorkOptions{Folder: t.TempDir(), Cluster: cluster, Tasks: 2}); got != want {
				t.Error("the cluster changed the model")
			}
			for _, step := range []string{"em1", "em6", "links", "extract", "targets", "n-grams", "counts", "decode1"} {
				if !strings.Contains(fmt.Sprint(cluster.runs), step+"-of-2 1}:2") {
					t.Errorf("no task of %s ran twice", step)
				}
			}
		})
	}
}

func TestAFailedRunGoesOnWhereItStopped(t *testing.T) {
	t.Parallel()
	o, folder := small(t), t.TempDir()
	o.Features = Moses
	want, _ := trained(t, o, WorkOptions{})
	for _, c := range [][2]string{
		{"em4", "align ibm1 3"},
		{"em7", "resuming after ibm1 3"},
		{"extract", "resuming after hmm 2"},
		{"decode1", "links +kept"},
	} {
		var log strings.Builder
		failsAtStep := func(step string, _, _ int) bool { return strings.Contains(step, c[0]+"-") }
		cluster := mockCluster{failsAtStep, map[job.Task]int{}}
		o.Work, o.Log = WorkOptions{Folder: folder, Cluster: cluster, Tasks: 1}, &log
		if _, err := Train(o); !regexp.MustCompile(`after 3 attempts.*the node is down`).MatchString(fmt.Sprint(err)) {
			t.Fatalf("%s: %v", c[0], err)
		}
		if !regexp.MustCompile(c[1]).MatchString(log.String()) {
			t.Errorf("before %s:\n%s", c[0], &log)
		}
	}
	damaged := must(filepath.Glob(filepath.Join(folder, "lm.*")))[0]
	must(0, os.Truncate(damaged, 100))
	got, log := trained(t, o, WorkOptions{Folder: folder})
	if got != want || !strings.Contains(log, "making it again") || strings.Contains(log, "align") {
		t.Errorf("the same model: %t, after\n%s", got == want, log)
	}
}

func TestKeptStagesNoticeChanges(t *testing.T) {
	t.Parallel()
	o, work := small(t), WorkOptions{Folder: t.TempDir()}
	before, _ := trained(t, o, work)
	swap := func(path string) func() {
		return func() {
			changed := bytes.ReplaceAll(must(os.ReadFile(path)), []byte(" la "), []byte(" el "))
			must(0, os.WriteFile(path, changed, 0o600))
		}
	}
	for i, change := range []func(){
		func() { o.Hinge = true },
		func() { o.Hinge, o.Features = false, Counts },
		func() { o.Tuning.Method = MIRA },
		func() { o.Tuning.Seed = 5 },
		swap(o.Dev + ".es"),
		func() { o.Dev = "" },
		swap(o.Corpora[0] + ".es"),
		func() { o.LM.Order = 2 },
		func() { o.Aligner = align.IBM1 },
		func() { must(0, o.Symmetrization.Set("union")) },
		func() { o.Reordering.SourceOnly = true },
		func() { o.Pruning = PruneAlways },
		func() { o.Tokenized = true },
		func() { o.Mono = []string{o.Corpora[0] + "-dev.es"} },
		func() { o.Kind, o.Features, o.Reordering.SourceOnly = Hiero, 0, false },
	} {
		change()
		want, _ := trained(t, o, WorkOptions{})
		if got, _ := trained(t, o, work); got != want || got == before && i != 4 {
			t.Errorf("change %d: as in a fresh run: %t; as before: %t", i, got == want, got == before)
		}
		before = want
	}
}

func TestTheWorkFolderIsNotShared(t *testing.T) {
	o := small(t)
	o.Work.Folder = filepath.Dir(o.Dev)
	if _, err := Train(o); !strings.Contains(fmt.Sprint(err), "holds other files") {
		t.Error(err)
	}
	o.Work = WorkOptions{Folder: t.TempDir(), Tasks: 1}
	second := o
	o.Work.Cluster = mockCluster{func(string, int, int) bool {
		if _, err := Train(second); !strings.Contains(fmt.Sprint(err), "another run is using") {
			t.Error(err)
		}
		return true
	}, map[job.Task]int{}}
	if _, err := Train(o); err == nil {
		t.Error(err)
	}
}
