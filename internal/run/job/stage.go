package job

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"

	"github.com/cespare/xxhash/v2"
)

// A Key stands for all that a stage's result depends on.
type Key uint64

// KeyOf hashes the keys of earlier stages and other values, which must hold no pointers.
func KeyOf(inputs ...any) Key { return Key(xxhash.Sum64(fmt.Appendf(nil, "%#v", inputs))) }

// A Stage is a result that is made when it is first needed. If the job has a folder, it is then
// held there and not in memory, so a later stage pays only for what it asks for.
type Stage[T any] struct {
	Key Key

	job   Job
	name  string
	codec Codec[T]
	build func(Job) (T, error)
	known bool // it has been made or found
	value T    // if there is no folder
}

// NewStage declares a stage. Its name has no dot.
func NewStage[T any](j Job, name string, key Key, codec Codec[T], build func(Job) (T, error)) *Stage[T] {
	j.stage = fmt.Sprintf("%s.%016x", name, key)
	return &Stage[T]{Key: key, job: j, name: name, codec: codec, build: build}
}

// Finish makes the result, unless that has been done.
func (s *Stage[T]) Finish() (err error) {
	if _, missing := os.Stat(s.job.Path(s.job.stage)); missing == nil {
		s.found()
	} else {
		_, err = s.Get()
	}
	return err
}

// Get returns the result.
func (s *Stage[T]) Get() (value T, err error) {
	j, path := s.job, s.job.Path(s.job.stage)
	if path == "" {
		if !s.known {
			s.value, err = s.build(j)
			s.known = err == nil
		}
		return s.value, err
	}
	if value, err = s.codec.Read(path); err == nil {
		s.found()
		return value, nil
	} else if !errors.Is(err, os.ErrNotExist) {
		j.Printf("%v: making it again", err)
	}
	if j.task != nil {
		_, err = s.build(j)
		return value, cmp.Or(err, errNoSuchStep)
	}
	if err := s.prepare(); err != nil {
		return value, err
	}
	if value, err = s.build(j); err == nil {
		err = s.codec.Write(path, value)
	}
	s.known = true
	if err == nil {
		err = os.RemoveAll(j.checkpoint())
	}
	// This can fail while a task that is ending still writes its log. The next run removes what is left.
	_ = os.RemoveAll(j.Path(j.scratch()))
	return value, err
}

func (s *Stage[T]) found() {
	if !s.known {
		s.job.Printf("%-14s kept from an earlier run", s.name)
	}
	s.known = true
}

// prepare clears away what other inputs and unfinished writes have left of the stage.
func (s *Stage[T]) prepare() error {
	j, changed := s.job, false
	entries, err := os.ReadDir(j.Path(""))
	keyed := regexp.MustCompile("^" + s.name + `\.[0-9a-f]{16}`) // a user's corpus.en or lm.tgm must stay
	for _, entry := range entries {
		path := j.Path(entry.Name())
		if keyed.MatchString(entry.Name()) && path != j.checkpoint() && entry.Name() != j.scratch() {
			changed = changed || !strings.HasPrefix(entry.Name(), j.stage)
			err = errors.Join(err, os.RemoveAll(path))
		}
	}
	if changed {
		j.Printf("%-14s its text, its options or the program has changed: starting afresh", s.name)
	}
	if j.options.Cluster == nil { // only tasks leave anything of use there
		err = errors.Join(err, os.RemoveAll(j.Path(j.scratch())))
	}
	return errors.Join(err, os.MkdirAll(j.Path(j.scratch()), 0o700))
}

func (j Job) checkpoint() string { return j.Path(j.stage + ".checkpoint") }

// Checkpoint keeps the state of the stage in hand, for Restore. It calls state only if there is a place for it.
func Checkpoint[T any](j Job, state func() T) error {
	if j.options.Folder == "" || j.task != nil {
		return nil
	}
	return Gob[T]().Write(j.checkpoint(), state())
}

// Restore returns the last state that was kept, if any.
func Restore[T any](j Job) (state T, ok bool) {
	state, err := Gob[T]().Read(j.checkpoint())
	return state, err == nil
}
