package job

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/targum-mt/targum/internal/run/progress"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// runStage gets the result of a job that has one stage.
func runStage[T any](o Options, key Key, build func(Job) (T, error)) (result T, err error) {
	err = Run(o, progress.Log{}, func(j Job) error {
		result, err = NewStage(j, "stage", key, Gob[T](), build).Get()
		return err
	})
	return result, err
}

func TestAStageIsMadeAgainOnlyIfChangedOrDamaged(t *testing.T) {
	o, builds := Options{Folder: t.TempDir()}, 0
	expect := func(input string, want int) {
		t.Helper()
		got := must(runStage(o, KeyOf(input), func(Job) (int, error) {
			builds++
			return builds, nil
		}))
		if got != want {
			t.Errorf("the result is from build %d, not %d", got, want)
		}
	}
	expect("a", 1)
	expect("a", 1)
	usersFile := filepath.Join(o.Folder, "stage.txt")
	must(0, os.WriteFile(usersFile, nil, 0o600))
	expect("b", 2)
	files := must(filepath.Glob(filepath.Join(o.Folder, "stage.*")))
	if len(files) != 2 || files[1] != usersFile {
		t.Fatalf("the folder should hold the new result and the user's file, but has %v", files)
	}
	must(0, os.Truncate(files[0], 10))
	expect("b", 3)
}

func TestAFailedStageResumesFromItsCheckpoint(t *testing.T) {
	o, failure := Options{Folder: t.TempDir()}, errors.New("stopped")
	_, err := runStage(o, 1, func(j Job) (int, error) {
		return 0, errors.Join(failure, Checkpoint(j, func() int { return 7 }))
	})
	if !errors.Is(err, failure) {
		t.Fatal(err)
	}
	restore := func(j Job) (int, error) {
		state, _ := Restore[int](j)
		return state, nil
	}
	if got := must(runStage(o, 1, restore)); got != 7 {
		t.Errorf("it resumed from %d", got)
	}
	if got := must(runStage(o, 2, restore)); got != 0 {
		t.Errorf("a stage with other inputs resumed from %d", got)
	}
}

// squares is a stage with one step.
func squares(j Job) ([]int, error) {
	return Map(j, "squares", 7, func(_ *struct{}, i int) (int, error) { return i * i, nil })
}

// A lossyCluster runs squares in this process, but loses the first attempts at task 1.
type lossyCluster struct {
	losses   int
	attempts map[int]int
}

func (c lossyCluster) Run(folder, step string, indexes []int, _ func() bool) error {
	o := Options{Folder: folder, Tasks: 3}
	for _, index := range indexes {
		c.attempts[index]++
		if index == 1 && c.attempts[index] <= c.losses {
			continue
		}
		err := RunTask(o, Task{step, index}, progress.Log{}, func(j Job) error {
			return NewStage(j, "stage", 1, Gob[[]int](), squares).Finish()
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func TestOnlyLostTasksRunAgain(t *testing.T) {
	cluster := lossyCluster{attempts - 1, map[int]int{}}
	got := must(runStage(Options{Folder: t.TempDir(), Cluster: cluster, Tasks: 3}, 1, squares))
	if !slices.Equal(got, []int{0, 1, 4, 9, 16, 25, 36}) {
		t.Errorf("the results are %v", got)
	}
	if !reflect.DeepEqual(cluster.attempts, map[int]int{0: 1, 1: attempts, 2: 1}) {
		t.Errorf("the attempts were %v", cluster.attempts)
	}
}

func TestRunNamesWhatStopsIt(t *testing.T) {
	foreign := t.TempDir()
	must(0, os.WriteFile(filepath.Join(foreign, "notes"), nil, 0o600))
	cluster := lossyCluster{attempts, map[int]int{}}
	for want, o := range map[string]Options{
		"holds other files":           {Folder: foreign},
		"needs a work folder":         {Memory: 1},
		"1 to 1000 tasks, not 0":      {Folder: t.TempDir(), Cluster: cluster},
		"after 3 attempts, tasks [1]": {Folder: t.TempDir(), Cluster: cluster, Tasks: 3},
	} {
		if _, err := runStage(o, 1, squares); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("want %s, got %v", want, err)
		}
	}
}

func TestLongListsSurviveTheirCodec(t *testing.T) {
	type value struct {
		Name string
		Long []int
	}
	codec := LongGob(func(v *value) []List { return []List{ListAt(&v.Long)} })
	for _, length := range []int{0, 1, 1000} {
		want, path := value{Name: "x"}, filepath.Join(t.TempDir(), "value")
		for i := range length {
			want.Long = append(want.Long, i)
		}
		must(0, codec.Write(path, want))
		if got := must(codec.Read(path)); !reflect.DeepEqual(got, want) {
			t.Errorf("a list of %d came back as %v", length, got)
		}
	}
}
