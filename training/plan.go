package training

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/cespare/xxhash/v2"

	"github.com/targum-mt/targum/internal/run/job"
	"github.com/targum-mt/targum/internal/run/progress"
	"github.com/targum-mt/targum/training/internal/corpus"
)

// A plan is options that have been checked, with the small inputs read and the large ones hashed.
// It is all that a cluster's task is told.
type plan struct {
	Options
	DevPairs               []corpus.Pair
	TagTable               map[string]string
	TextHash, NodeLinkHash uint64
}

// newPlan finds what faults it can before the long work starts.
func newPlan(o Options, log progress.Log) (p *plan, err error) {
	switch {
	case o.Source == "" || o.Target == "" || len(o.Corpora) == 0:
		return nil, errors.New("training needs a source language, a target language and a corpus")
	case o.Source == o.Target:
		return nil, fmt.Errorf("source and target are both %q; give the two sides different names", o.Source)
	}
	if o.Features == 0 && o.Uses().Phrases {
		o.Features = DefaultFeatures
	}
	if err := errors.Join(o.checkKind(), o.LM.estimation().Check()); err != nil {
		return nil, err
	}
	files, err := corpus.Files(o.in(o.Encoding), o.Corpora...)
	if err != nil {
		return nil, err
	}
	p = &plan{Options: o}
	if o.Tags != "" {
		if p.TagTable, err = readTags(o.Tags, o.in(o.Encoding)); err != nil {
			return nil, err
		}
	}
	if o.Dev != "" {
		if p.DevPairs, err = readDev(o.Dev, o.in(o.Encoding), o.recipe().trees > 0, log); err != nil {
			return nil, err
		}
	}
	if o.Work.Folder != "" {
		p.TextHash = hashFiles(slices.Concat(files, o.Mono))
		if how := o.Trees.NodeLinks; how != "" && how != FromLinks && how != FromMatrix {
			p.NodeLinkHash = hashFiles([]string{how})
		}
	}
	return p, nil
}

// hashFiles also hashes this program, since another version may compute other things.
// What cannot be read twice, such as a pipe, counts as changed every time.
func hashFiles(paths []string) uint64 {
	hash := xxhash.New()
	program, _ := os.Executable()
	for _, path := range append(paths, program) {
		if err := copyRegular(hash, path); err != nil {
			_, _ = hash.WriteString(rand.Text()) // writing to a hash cannot fail
		}
	}
	return hash.Sum64()
}

func copyRegular(w io.Writer, path string) error {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return os.ErrInvalid
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	size, err := io.Copy(w, file)
	_, _ = fmt.Fprint(w, size, filepath.Base(path)) // the name says how it is read
	return errors.Join(err, file.Close())
}

const planName = "plan"

// publish writes the plan for the cluster's tasks to read, if there is a cluster.
func (p plan) publish(j job.Job) error {
	if p.Work.Cluster == nil {
		return nil
	}
	p.Log, p.Work.Cluster = nil, nil
	return job.Gob[plan]().Write(j.Path(planName), p)
}

// RunTask does one task that a Cluster was given, for the Train that has that work folder. It reports to out.
func RunTask(folder, step string, index int, out io.Writer) error {
	p, err := job.Gob[plan]().Read(filepath.Join(folder, planName))
	if err != nil {
		return err
	}
	p.Work.Folder = folder
	task := job.Task{Step: step, Index: index}
	return job.RunTask(p.Work.job(), task, progress.Log{Out: out}, func(j job.Job) error {
		_, err := p.run(j)
		return err
	})
}
