package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/targum-mt/targum/decoder"
	"github.com/targum-mt/targum/internal/format/fill"
	"github.com/targum-mt/targum/internal/format/lines"
	"github.com/targum-mt/targum/internal/run/progress"
	"github.com/targum-mt/targum/store"
	"github.com/targum-mt/targum/training"
)

// A transfer is a file to translate, where its translation goes, and any translation that it has already.
type transfer struct {
	from, to, existing string
	size               int
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// run translates a folder, a file, or for - standard input.
func (j *translateJob) run(path, modelPath string) error {
	languages := training.Languages{Source: j.model.Source, Target: j.model.Target}
	var others []string // the inputs beside the files to translate
	if j.out != "" {
		others = slices.Concat([]string{modelPath}, j.terms.glossaries, filesOf(languages, j.terms.memories...))
	}
	if path != "-" && isFolder(path) {
		return j.runFolder(path, others)
	}
	t := transfer{from: path, to: j.out, existing: j.update}
	if path != "-" && isFolder(t.to) {
		t.to = filepath.Join(t.to, filepath.Base(path))
	}
	if path != "-" && isFolder(t.existing) {
		t.existing = filepath.Join(t.existing, filepath.Base(path))
	}
	texts, err := j.runFile(t, others)
	switch {
	case errors.Is(err, decoder.ErrFileFormat):
		return fmt.Errorf("%w; --format names one, and --format text translates any file a line at a time", err)
	case err != nil:
		return err
	case fill.IsBilingual(j.format, path):
		fmt.Fprintf(os.Stderr, "filled in %d entries, and marked them for review\n", texts)
	case j.update != "":
		fmt.Fprintf(os.Stderr, "filled in %d entries\n", texts)
	}
	return nil
}

func (j *translateJob) runFile(t transfer, others []string) (texts int, err error) {
	if t.to == "" {
		return j.translate(os.Stdout, t, nil)
	}
	if err := t.checkOutput(others); err != nil {
		return 0, err
	}
	const steps = 1000
	stage := progress.Log{Out: os.Stderr}.Start("translating", steps)
	defer stage.Close()
	if texts, err = j.write(t, advancing(stage, steps)); err == nil {
		stage.Done("wrote %s", t.to)
	}
	return texts, err
}

// checkOutput fails if writing would destroy an input. Only the translation that is being updated may be replaced.
func (t transfer) checkOutput(others []string) error {
	old := regular(os.Stat(t.to))
	updates := t.existing != "" && samePlace(t.to, t.existing)
	if isInput(old, []string{t.from}) || !updates && isAmong(old, others) {
		return overwritesInput(t.to)
	}
	return nil
}

// advancing has one file's progress take up so many steps of a stage.
func advancing(stage *progress.Stage, steps int) func(done, total int) {
	taken := 0
	return func(done, total int) {
		due := int(float64(steps) * float64(done) / float64(total))
		stage.Add(due - taken)
		taken = due
	}
}

// errNoText keeps an update from copying a folder's other resources, such as its colours, into the translation.
var errNoText = errors.New("it has no text to translate")

// write translates a file and then writes it atomically, compressed as its name says.
func (j *translateJob) write(t transfer, advance func(done, total int)) (texts int, err error) {
	translate := func(w io.Writer) error {
		texts, err = j.translate(w, t, advance)
		return err
	}
	if _, byLine := j.lineFormat(t.from); !byLine { // first, so that a failure leaves no folder behind
		var whole bytes.Buffer
		if err := translate(&whole); err != nil {
			return 0, err
		}
		if texts == 0 && j.update != "" && t.existing == "" {
			return 0, errNoText
		}
		translate = func(w io.Writer) error {
			_, err := whole.WriteTo(w)
			return err
		}
	}
	if err := os.MkdirAll(filepath.Dir(t.to), 0o777); err != nil {
		return 0, err
	}
	err = store.WriteAtomically(t.to, func(w io.Writer) error { return lines.Compress(t.to, w, translate) })
	return texts, err
}

func (j *translateJob) translateFile(w io.Writer, t transfer, advance func(done, total int)) (int, error) {
	file := decoder.File{Name: standardInput, Content: os.Stdin}
	if t.from != "-" {
		opened, err := os.Open(t.from)
		if err != nil {
			return 0, err
		}
		defer func() { _ = opened.Close() }() // it was only read
		file = decoder.File{Name: t.from, Content: opened}
	}
	o := decoder.FileOptions{Text: j.options, Format: j.format, Encoding: j.terms.encoding, Progress: advance}
	o.Refused = func(lines []int) {
		fmt.Fprintf(os.Stderr,
			"%s: left %d entries empty, the first on line %d: a translation broke its format string\n",
			file.Name, len(lines), slices.Min(lines))
	}
	if t.existing != "" {
		existing, err := os.ReadFile(t.existing)
		if err != nil {
			return 0, err
		}
		o.Existing = &decoder.File{Name: t.existing, Content: bytes.NewReader(existing)}
	}
	return j.model.TranslateFile(context.Background(), w, file, o)
}
