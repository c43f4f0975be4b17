package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/targum-mt/targum/decoder"
	"github.com/targum-mt/targum/internal/format/fill"
	"github.com/targum-mt/targum/internal/run/parallel"
	"github.com/targum-mt/targum/internal/run/progress"
)

// runFolder translates each file of a known format to the same place under --out. A bad file does not stop the others.
func (j *translateJob) runFolder(folder string, others []string) error {
	switch {
	case j.out == "":
		return fmt.Errorf("%s is a folder, so --out must name one for its translation", folder)
	case j.format != "" || j.showsSearch():
		return errors.New("--format, --json, --nbest, --tree, --hypergraph and --explain do not apply to a folder")
	case j.update != "" && !isFolder(j.update):
		return fmt.Errorf("%s is a folder, so --update must name one too", folder)
	case samePlace(folder, j.out):
		return overwritesInput(j.out)
	}
	transfers, skipped, err := j.transfersIn(folder)
	if err != nil {
		return err
	}
	if err := checkOutputs(transfers, others); err != nil {
		return err
	}
	var failures []error
	files := len(transfers) + len(skipped)
	written := 0
	for i, err := range j.writeAll(transfers) {
		switch {
		case errors.Is(err, decoder.ErrFileFormat):
			skipped = append(skipped, transfers[i].from)
		case errors.Is(err, errNoText):
			fmt.Fprintf(os.Stderr, "skipped %s: %v\n", transfers[i].from, err)
		case errors.Is(err, fill.ErrNotKeyed):
			fmt.Fprintf(os.Stderr, "skipped %s: its translation has no keys to update\n", transfers[i].from)
		case err != nil:
			failures = append(failures, err)
		default:
			written++
		}
	}
	for _, path := range skipped {
		fmt.Fprintf(os.Stderr, "skipped %s: it is of no known format\n", path)
	}
	if len(skipped) == files {
		return fmt.Errorf("%s holds no file of the formats %s", folder, strings.Join(decoder.FileFormats(), ", "))
	}
	fmt.Fprintf(os.Stderr, "wrote %d of %d files to %s\n", written, written+len(failures), j.out)
	return errors.Join(failures...)
}

// transfersIn lists a folder's files, leaving out hidden ones and the translations that lie within it.
func (j *translateJob) transfersIn(folder string) (transfers []transfer, skipped []string, err error) {
	root := filepath.Clean(folder) + string(filepath.Separator) // with the separator, a link to a folder is followed
	err = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || path == root {
			return err
		}
		hidden := strings.HasPrefix(entry.Name(), ".")
		if entry.IsDir() && (hidden || samePlace(path, j.out) || j.update != "" && samePlace(path, j.update)) {
			return fs.SkipDir
		}
		if entry.IsDir() || hidden {
			return nil
		}
		info := regular(os.Stat(path))
		if info == nil || !fill.Takes(path) {
			skipped = append(skipped, path)
			return nil
		}
		name, err := filepath.Rel(root, path)
		t := transfer{from: path, to: filepath.Join(j.out, name), size: int(info.Size())}
		if existing := filepath.Join(j.update, name); j.update != "" && regular(os.Stat(existing)) != nil {
			t.existing = existing
		}
		transfers = append(transfers, t)
		return err
	})
	return transfers, skipped, err
}

// checkOutputs fails before the work if any file's translation would replace an input.
func checkOutputs(transfers []transfer, others []string) error {
	bySize := map[int64][]string{} // so that each output is compared with few files
	for _, t := range transfers {
		bySize[int64(t.size)] = append(bySize[int64(t.size)], t.from)
	}
	for _, t := range transfers {
		if old := regular(os.Stat(t.to)); old != nil && isAmong(old, bySize[old.Size()]) {
			return overwritesInput(t.to)
		}
		if err := t.checkOutput(others); err != nil {
			return err
		}
	}
	return nil
}

// writeAll has all cores work on the files, and returns the error of each.
func (j *translateJob) writeAll(transfers []transfer) []error {
	size := 0
	for _, t := range transfers {
		size += t.size
	}
	stage := progress.Log{Out: os.Stderr}.Start("translating", size)
	defer stage.Close()
	errs := make([]error, len(transfers))
	parallel.Each(len(transfers), func(i int) {
		advance := advancing(stage, transfers[i].size)
		_, errs[i] = j.write(transfers[i], advance)
		advance(1, 1)
	})
	return errs
}
