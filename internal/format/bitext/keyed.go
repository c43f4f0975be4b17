package bitext

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/targum-mt/targum/internal/format/fill"
	"github.com/targum-mt/targum/internal/format/lines"
)

// This file pairs an application's resource files, which have one language each, by their paths.

func readKeyed(f *File) error {
	o := fill.Options{Source: f.options.Source, Target: f.options.Target, Encoding: f.options.Encoding}
	err := fill.Pairs(f.blobs[0], f.blobs[1], o, func(p fill.Pair) error {
		f.line = p.Line
		return f.give(p.Source, p.Target)
	})
	if errors.Is(err, fill.ErrNotKeyed) {
		return noPairs(f.Name, err.Error())
	}
	return err
}

// pairKeyed makes a file of each two blobs that are versions of one resource, and returns the others.
func pairKeyed(blobs []lines.Blob, o Options) (files []*File, others []lines.Blob) {
	wanted := localeFilter(o)
	versions := map[string][]localized{}
	for _, b := range blobs {
		if fill.Keyed(b.Name) {
			for _, l := range readings(b, wanted) {
				versions[l.shared] = append(versions[l.shared], l)
			}
		}
	}
	used := map[string]bool{}
	for _, shared := range slices.Sorted(maps.Keys(versions)) {
		free := slices.DeleteFunc(versions[shared], func(l localized) bool { return used[l.Name] })
		if f := pickVersions(free, o); f != nil {
			files = append(files, f)
			used[f.blobs[0].Name], used[f.blobs[1].Name] = true, true
		}
	}
	return files, slices.DeleteFunc(slices.Clone(blobs), func(b lines.Blob) bool { return used[b.Name] })
}

// pickVersions returns nil unless there is a version for each language. The default version is English, or if
// English has a version of its own, whichever language has none.
func pickVersions(versions []localized, o Options) *File {
	tags := make([]string, len(versions))
	for i, l := range versions {
		tags[i] = l.tag
	}
	m, guess := newMatcher(o), ""
	source, target, ok := m.Pick(tags)
	unnamed := slices.Index(tags, "")
	if missing := m.Missing(); !ok && unnamed >= 0 && len(missing) == 1 {
		if !isEnglish(missing[0]) && !slices.ContainsFunc(tags, isEnglish) {
			return nil
		}
		tags[unnamed], guess = missing[0], "took "+versions[unnamed].Name+" to be in "+missing[0]
		source, target, ok = m.Pick(tags)
	}
	if !ok || versions[source].Name == versions[target].Name {
		return nil
	}
	return &File{
		Name: versions[target].Name, options: o, read: readKeyed, guess: guess,
		blobs: []lines.Blob{versions[source].Blob, versions[target].Blob}, tags: []string{tags[source], tags[target]},
	}
}

// findKeyed pairs a resource file with its version in the other language, or returns nil.
func findKeyed(path string, o Options) *File {
	if !fill.Keyed(path) {
		return nil
	}
	for versions := range versionsOf(path, true, o) {
		if files, _ := pairKeyed(onDisk(versions, ""), o); files != nil && files[0].holds(path) {
			return files[0]
		}
	}
	return nil
}

// pairBeside pairs the resources of a folder such as values-de with those of its version in the other language.
func pairBeside(folder string, blobs []lines.Blob, o Options) (files []*File, others []lines.Blob) {
	for versions := range versionsOf(folder, false, o) {
		others = nil
		for _, b := range blobs {
			var found []*File
			if name, err := filepath.Rel(folder, b.Name); err == nil && fill.Keyed(b.Name) {
				found, _ = pairKeyed(onDisk(versions, name), o)
			}
			if found != nil && found[0].holds(b.Name) {
				files = append(files, found[0])
			} else {
				others = append(others, b)
			}
		}
		if files != nil {
			return files, others
		}
	}
	return nil, blobs
}

// onDisk lists the files that exist at rest under each path.
func onDisk(paths []string, rest string) (blobs []lines.Blob) {
	for _, path := range paths {
		path = filepath.Join(path, rest)
		if info, err := os.Stat(path); err == nil && !info.IsDir() {
			blobs = append(blobs, lines.OnDisk(path))
		}
	}
	return blobs
}

func (f *File) holds(path string) bool {
	wanted, _ := os.Stat(path) // a missing file is the same as no other
	return slices.ContainsFunc(f.blobs, func(b lines.Blob) bool {
		info, _ := os.Stat(b.Name)
		return os.SameFile(wanted, info)
	})
}

// Distinct leaves out each path that only names the other side of an earlier one, as de.json does after en.json.
func Distinct(paths []string, o Options) (distinct []string) {
	namedBy := map[string]string{}
	for _, path := range paths {
		inputs, err := Inputs(path, o) // reading reports any fault
		key := strings.Join(inputs, "\n")
		earlier, met := namedBy[key]
		if err == nil && met && earlier != path && slices.ContainsFunc(inputs, fill.Keyed) {
			continue
		}
		namedBy[key] = path
		distinct = append(distinct, path)
	}
	return distinct
}

func noKeyedPartner(name string, o Options) error {
	return noPairs(name, fmt.Sprintf("resources must come as a version in %s and one in %s, whose paths differ "+
		"only in the language, as do %[1]s.json and %[2]s.json", o.Source, o.Target))
}
