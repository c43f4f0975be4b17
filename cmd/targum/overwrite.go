package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/targum-mt/targum/store"
	"github.com/targum-mt/targum/training"
)

// outputFlags name what a command writes. Any other flag that names a file is an input.
var outputFlags = []string{"out", "arpa", "save", "html", "plot", "work", "cpuprofile"}

// placeholder is the word that stands for a flag's value in its help, such as FILE.
func placeholder(f *pflag.Flag) string {
	name, _ := pflag.UnquoteUsage(f)
	return name
}

func namesFile(f *pflag.Flag) bool {
	return slices.Contains([]string{"FILE", "MODEL", "PROGRAM", "PATH", "DIR", "FOLDER"}, placeholder(f))
}

func valuesOf(f *pflag.Flag) []string {
	if list, ok := f.Value.(pflag.SliceValue); ok {
		return list.GetSlice()
	}
	return []string{f.Value.String()}
}

// checkFiles runs before every command. It fails if an output is an input or another output, counting
// the standard streams. Only the command can list the files behind a corpus's PATH, for checkOutput.
func checkFiles(cmd *cobra.Command, args []string) error {
	var inputs []string
	if cmd.Flag("corpus") == nil { // or else the arguments are more corpora
		inputs = slices.Clone(args)
	}
	var outputs []*pflag.Flag
	cmd.Flags().Visit(func(f *pflag.Flag) {
		switch {
		case !namesFile(f) || placeholder(f) == "PATH" || f.Value.String() == "":
		case slices.Contains(outputFlags, f.Name):
			outputs = append(outputs, f)
		default:
			inputs = append(inputs, valuesOf(f)...)
		}
	})
	printed := regular(os.Stdout.Stat())
	if isInput(printed, inputs) {
		return errors.New("standard output goes to a file that is also an input")
	}
	for i, f := range outputs {
		out := f.Value.String()
		old := regular(os.Stat(out))
		if isInput(old, inputs) && !tunesInPlace(cmd, f) {
			return overwritesInput(out)
		}
		if os.SameFile(old, printed) {
			return fmt.Errorf("--%s and standard output name the same file", f.Name)
		}
		for _, earlier := range outputs[:i] {
			if samePlace(earlier.Value.String(), out) {
				return fmt.Errorf("--%s and --%s name the same file", earlier.Name, f.Name)
			}
		}
	}
	return nil
}

// tunesInPlace finds the one output that is meant to replace an input.
func tunesInPlace(cmd *cobra.Command, output *pflag.Flag) bool {
	return cmd.Name() == "tune" && output.Name == "out" &&
		samePlace(output.Value.String(), cmd.Flag("model").Value.String())
}

// checkOutput fails before the work if out cannot be written, or is one of the inputs.
func checkOutput(out string, inputs ...string) error {
	if out == "" {
		return errors.New("the name of the output is empty")
	}
	if isAmong(regular(os.Stat(out)), inputs) {
		return overwritesInput(out)
	}
	return store.CheckWritable(out)
}

func overwritesInput(out string) error {
	return fmt.Errorf("%s is an input, and writing there would destroy it", out)
}

// filesOf lists the files that hold those corpora.
func filesOf(languages training.Languages, corpora ...string) (all []string) {
	for _, path := range corpora {
		files, err := training.CorpusFiles(languages, path)
		if err != nil { // reading reports the fault, unless --encoding mends it
			files = []string{path}
		}
		all = append(all, files...)
	}
	return all
}

// regular is info, or nil for what holds no data to lose: a missing file, a terminal or a pipe.
func regular(info os.FileInfo, err error) os.FileInfo {
	if err != nil || !info.Mode().IsRegular() {
		return nil
	}
	return info
}

func isAmong(file os.FileInfo, paths []string) bool {
	return slices.ContainsFunc(paths, func(path string) bool { return os.SameFile(file, regular(os.Stat(path))) })
}

func isInput(file os.FileInfo, inputs []string) bool {
	return isAmong(file, inputs) || os.SameFile(file, regular(os.Stdin.Stat()))
}

// samePlace reports whether two paths lead to one file, which need not exist yet.
func samePlace(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	if errA == nil || errB == nil {
		return os.SameFile(infoA, infoB)
	}
	folderA, nameA := filepath.Split(followLinks(a))
	folderB, nameB := filepath.Split(followLinks(b))
	infoA, _ = os.Stat(cmp.Or(folderA, ".")) // a missing folder is the same as no other
	infoB, _ = os.Stat(cmp.Or(folderB, "."))
	return nameA == nameB && os.SameFile(infoA, infoB)
}

// followLinks returns where a link leads, even if nothing is there.
func followLinks(path string) string {
	const maxLinks = 40
	for range maxLinks {
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(target) {
			folder, _ := filepath.Split(path)
			target = folder + target
		}
		path = target
	}
	return path
}

// isWithin reports whether the file at path lies in folder, at any depth.
func isWithin(path, folder string) bool {
	path, err := filepath.EvalSymlinks(path)
	if err == nil {
		path, err = filepath.Abs(path)
	}
	for ; err == nil && path != filepath.Dir(path); path = filepath.Dir(path) {
		if samePlace(path, folder) {
			return true
		}
	}
	return false
}
