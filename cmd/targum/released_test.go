package main

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"maps"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/targum-mt/targum/store"
)

var pinWith = flag.String("pin", "", "write the current format's files in testdata/released with this targum `BINARY`")

const releasedFolder = "../../testdata/released"

// A pin is one kind of stored file. Its commands run in testdata/released/inputs, and FILE stands for its path.
type pin struct {
	name  string
	write string
	reads []string
	exact bool // writing only converts the input, so the bytes depend on nothing but the layout
}

var pins = func() []pin {
	const (
		train  = "train --source en --target es --out FILE "
		raw    = train + "--corpus pairs --dev dev "
		parsed = train + "--corpus parsed --tokenized "
		moses  = "import --source en --target es --out FILE "
		aligns = "align --source en --target es --corpus dev --model FILE"
	)
	searches := func(input string) []string {
		return []string{"translate --model FILE --json --pop-limit 2000 " + input, "tune --model FILE --show"}
	}
	decodes := func(input string) []string { return []string{"translate --model FILE --json --beam 20 " + input} }
	scores := []string{"lm score --model FILE dev.es"}
	return []pin{
		{"phrase", raw, searches("input.en"), false},
		{"phrase-moses", raw + "--features moses", searches("input.en"), false},
		{"word", raw + "--kind word", searches("input.en"), false},
		{"hiero", raw + "--kind hiero", searches("input.en"), false},
		{"tree-to-string", parsed + "--dev parsed --kind tree-to-string", searches("input.tree"), false},
		{"tree-to-tree", parsed + "--dev parsed --kind tree-to-tree", searches("input.tree"), false},
		{"neural", raw + "--kind neural --hidden 64 --epochs 60", decodes("input.en"), false},
		{"neural-unquantized", parsed + "--dev parsed --kind neural --hidden 64 --epochs 60 --network-unquantized",
			decodes("input.tokens"), false},
		{"hybrid", raw + "--kind hybrid --hidden 64 --epochs 20", searches("input.en"), false},
		{"imported-phrase", moses + "moses-phrase/moses.ini", searches("input.tokens"), true},
		{"imported-hiero", moses + "moses-hiero/moses.ini", searches("input.tokens"), true},
		{"imported-domains", moses + "moses-domains/moses.ini", searches("input.tokens"), true},
		{"lm", "lm build --out FILE pairs.es", scores, false},
		{"lm-unquantized", "lm build --unquantized --out FILE pairs.es", scores, false},
		{"aligner", "align --source en --target es --corpus pairs --save FILE", []string{aligns}, false},
		{"aligner-ibm4", "align --source en --target es --corpus pairs --method ibm4 --save FILE",
			[]string{aligns}, false},
	}
}()

func versionFolder(version int) string {
	return must(filepath.Abs(filepath.Join(releasedFolder, fmt.Sprint("v", version))))
}

func TestReleasedFilesGiveTheirRecordedOutput(t *testing.T) {
	for version := 1; version <= store.Version; version++ {
		records := must(filepath.Glob(filepath.Join(versionFolder(version), "*.txtar")))
		if len(records) == 0 {
			t.Errorf("format version %d has no pinned files: see testdata/released/README.md", version)
		}
		for _, path := range records {
			name := strings.TrimSuffix(filepath.Base(path), ".txtar")
			t.Run(fmt.Sprintf("v%d/%s", version, name), func(t *testing.T) {
				file := pinnedFile(t, version, name)
				record := must(txtar.ParseFile(path))
				if len(record.Files) == 0 {
					t.Fatal("no output is recorded")
				}
				for _, want := range record.Files {
					got := readPinned(t, "targum", want.Name, file)
					if !sameButForRounding(got, string(want.Data)) {
						t.Errorf("%s gives\n%s\nwant\n%s", want.Name, got, want.Data)
					}
				}
			})
		}
	}
}

func TestLayoutChangesOnlyWithTheFormatVersion(t *testing.T) {
	const advice = "a changed layout needs a new store.Version: see testdata/released/README.md"
	for _, p := range pins {
		t.Run(p.name, func(t *testing.T) {
			pinned := must(store.Read(pinnedFile(t, store.Version, p.name)))
			path := filepath.Join(t.TempDir(), "fresh.tgm")
			runInInputs(t, "targum", p.write, path)
			fresh := must(store.Read(path))
			known := partNames(pinned)
			for _, name := range partNames(fresh) {
				if !slices.Contains(known, name) {
					t.Errorf("%s is new; %s", name, advice)
				}
			}
			if !p.exact {
				return
			}
			for _, section := range pinned.Sections() {
				if !bytes.Equal(section.Data, store.Get[byte](fresh, section.Name)) {
					t.Errorf("section %s has other bytes; %s", section.Name, advice)
				}
			}
		})
	}
}

// TestPin adds the files that the current format version lacks. It never replaces one.
func TestPin(t *testing.T) {
	if *pinWith == "" {
		t.Skip("it runs only with -pin")
	}
	folder := versionFolder(store.Version)
	must(0, os.MkdirAll(folder, 0o750))
	for _, p := range pins {
		stem := filepath.Join(folder, p.name)
		file := stem + ".tgm"
		if _, err := os.Stat(stem + ".txtar"); err == nil {
			continue
		}
		runInInputs(t, *pinWith, p.write, file)
		record := txtar.Archive{Comment: []byte("Written by: targum " + strings.TrimSpace(p.write) + "\n")}
		for _, command := range p.reads {
			output := readPinned(t, *pinWith, command, file)
			record.Files = append(record.Files, txtar.File{Name: command, Data: []byte(output)})
		}
		must(0, os.WriteFile(stem+".txtar", txtar.Format(&record), 0o600))
		compressIfLarge(file)
	}
}

// compressIfLarge is for aligners, whose tables of positions take megabytes however small the corpus is.
func compressIfLarge(file string) {
	data := must(os.ReadFile(file))
	if len(data) < 512<<10 {
		return
	}
	out := must(os.Create(file + ".gz"))
	compressor := gzip.NewWriter(out)
	must(compressor.Write(data))
	must(0, errors.Join(compressor.Close(), out.Close(), os.Remove(file)))
}

// pinnedFile returns the path of a pinned file, or of an uncompressed copy.
func pinnedFile(t *testing.T, version int, name string) string {
	t.Helper()
	file := filepath.Join(versionFolder(version), name+".tgm")
	if _, err := os.Stat(file); err == nil {
		return file
	}
	compressed, err := os.ReadFile(file + ".gz")
	if err != nil {
		t.Fatalf("%s is not pinned: see testdata/released/README.md", file)
	}
	data := must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(compressed)))))
	file = filepath.Join(t.TempDir(), name+".tgm")
	return must(file, os.WriteFile(file, data, 0o600))
}

func runInInputs(t *testing.T, binary, command, file string) string {
	t.Helper()
	args := strings.Fields(command)
	args[slices.Index(args, "FILE")] = file
	var stderr bytes.Buffer
	run := exec.CommandContext(t.Context(), binary, args...)
	run.Dir = filepath.Join(releasedFolder, "inputs")
	run.Stderr = &stderr
	output, err := run.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", command, err, &stderr)
	}
	return string(output)
}

// readPinned runs a command, and keeps the part of its output that later releases must repeat.
func readPinned(t *testing.T, binary, command, file string) string {
	t.Helper()
	lines := slices.Collect(strings.Lines(runInInputs(t, binary, command, file)))
	switch strings.Fields(command)[0] {
	case "tune":
		slices.Sort(lines)
	case "translate":
		for i, line := range lines {
			lines[i] = textScoreAndFeatures(line)
		}
	}
	return strings.Join(lines, "")
}

func textScoreAndFeatures(line string) string {
	var translation struct {
		Text     string
		Score    float64
		Features map[string][]float64
	}
	must(0, json.Unmarshal([]byte(line), &translation))
	summary := fmt.Sprintf("%q\n\tscore %v\n", translation.Text, translation.Score)
	for _, name := range slices.Sorted(maps.Keys(translation.Features)) {
		summary += fmt.Sprintf("\t%s %s\n", name, strings.Trim(fmt.Sprint(translation.Features[name]), "[]"))
	}
	return summary
}

// sameButForRounding lets numbers differ as much as they do between CPUs.
func sameButForRounding(got, want string) bool {
	return slices.EqualFunc(strings.Fields(got), strings.Fields(want), func(a, b string) bool {
		x, errX := strconv.ParseFloat(a, 64)
		y, errY := strconv.ParseFloat(b, 64)
		return a == b || errX == nil && errY == nil && math.Abs(x-y) <= 1e-4+1e-3*math.Abs(y)
	})
}

// partNames lists a file's sections and settings, less the numbers of trie depths and layers, which vary with the data.
func partNames(file *store.File) []string {
	var names []string
	for _, section := range file.Sections() {
		names = append(names, "section "+strings.Join(strings.FieldsFunc(section.Name, unicode.IsDigit), "N"))
		var settings map[string]json.RawMessage
		if json.Unmarshal(section.Data, &settings) != nil {
			continue
		}
		for key := range settings {
			names = append(names, "setting "+key+" in section "+section.Name)
		}
	}
	return names
}
