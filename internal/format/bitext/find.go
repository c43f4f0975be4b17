package bitext

import (
	"archive/zip"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/targum-mt/targum/internal/format/fill"
	"github.com/targum-mt/targum/internal/format/lines"
)

var (
	errUnknownForm = errors.New("not a corpus file by its name")
	errNoPartner   = errors.New("no file in the other language is left to pair it with")
	errSameFile    = errors.New("it is the same file as an earlier one")
)

// unused stands for a file in a folder or zip that is not read, so that it is reported.
func unused(name string, cause error) *File {
	return &File{Name: name, read: func(*File) error { return fmt.Errorf("%s: %w: %w", name, ErrNoPairs, cause) }}
}

func single(b lines.Blob, o Options, read func(*File) error) *File {
	return &File{Name: b.Name, options: o, blobs: []lines.Blob{b}, read: read}
}

// Inputs lists the files on disk that Read would take text from.
func Inputs(path string, o Options) (paths []string, err error) {
	files, _, err := find(path, o)
	for _, f := range files {
		for _, b := range f.blobs {
			paths = append(paths, b.Name)
		}
	}
	return paths, err
}

// find lists what path holds. It is named if it is one file or stem, and not a folder or zip.
func find(path string, o Options) (files []*File, named bool, err error) {
	if _, err := lines.LookUpCharset(o.Encoding); err != nil {
		return nil, false, err
	}
	b := lines.OnDisk(path)
	info, statErr := os.Stat(path)
	switch {
	case path == "-":
		return []*File{single(lines.StandardInput(), o, readBarred)}, true, nil
	case statErr == nil && holdsBars(b, info.Mode(), o):
		return []*File{single(b, o, readBarred)}, true, nil
	case o.Source == "" || o.Target == "":
		return nil, false, fmt.Errorf("%s: it is not a file of %s, so both languages must be named", path, barredLines)
	}
	if read := readerOf(b); statErr == nil && !info.IsDir() && (read != nil || b.IsZip()) {
		return []*File{single(b, o, read)}, !b.IsZip(), nil
	}
	if statErr == nil && !info.IsDir() && fill.Keyed(path) {
		if f := findKeyed(path, o); f != nil {
			return []*File{f}, true, nil
		}
		return nil, false, noKeyedPartner(path, o)
	}
	paired, err := findStem(path, o)
	switch {
	case err == nil:
		return []*File{paired}, true, nil
	case statErr != nil && (readerOf(b) != nil || b.IsZip() || fill.Keyed(path)):
		return nil, false, statErr
	case statErr != nil:
		return nil, false, err
	case info.IsDir():
		files, err = findInFolder(path, o)
		return files, false, err
	}
	if stem, tag := b.StemAndTag(); newMatcher(o).Knows(tag) {
		if paired, err = findStem(stem, o); err != nil {
			return nil, false, err
		}
		return []*File{paired}, true, nil
	}
	return nil, false, fmt.Errorf("%s: %w, which must hold %s, end in .zip, .%s or .%s, or be one of: %s",
		path, errUnknownForm, barredLines, o.Source, o.Target, knownFormats())
}

// findStem finds the two files STEM.LANGUAGE, each compressed or not.
func findStem(stem string, o Options) (*File, error) {
	folder, prefix := filepath.Split(stem + ".")
	entries, err := os.ReadDir(filepath.Clean(folder))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var blobs []lines.Blob
	var tags []string
	for _, entry := range entries {
		if tag, ok := strings.CutPrefix(lines.PlainName(entry.Name()), prefix); ok && !entry.IsDir() {
			blobs = append(blobs, lines.OnDisk(folder+entry.Name()))
			tags = append(tags, tag)
		}
	}
	m := newMatcher(o)
	source, target, ok := m.Pick(tags)
	if !ok {
		return nil, fmt.Errorf("%s.%s: no such file, plain or compressed", stem, append(m.Missing(), o.Target)[0])
	}
	return pairedText(stem, blobs[source], blobs[target], o), nil
}

func findInFolder(folder string, o Options) ([]*File, error) {
	var blobs []lines.Blob
	var others []*File
	seen := map[string]bool{} // locale folders are full of links to their own catalogues
	// With the separator, a link to a folder is followed.
	root := filepath.Clean(folder) + string(filepath.Separator)
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || path == root:
			return err
		case isHidden(entry.Name()):
			others = append(others, unused(path, errUnknownForm))
			if entry.IsDir() {
				return fs.SkipDir
			}
		case !entry.IsDir():
			resolved, err := filepath.EvalSymlinks(path)
			if err == nil && seen[resolved] && readerOf(lines.OnDisk(path)) != nil {
				others = append(others, unused(path, errSameFile))
			} else {
				seen[resolved] = true
				blobs = append(blobs, lines.OnDisk(path))
			}
		}
		return nil
	})
	keyed, blobs := pairKeyed(blobs, o)
	if keyed == nil {
		keyed, blobs = pairBeside(folder, blobs, o)
	}
	return slices.Concat(others, group(blobs, o), keyed), err
}

// isHidden finds the leavings of version control and of macOS, which can have the names of real files.
func isHidden(name string) bool { return strings.HasPrefix(name, ".") || name == "__MACOSX" }

// group makes files of blobs, in sorted order, joining those that are paired text.
func group(blobs []lines.Blob, o Options) (files []*File) {
	byStem := map[string][]lines.Blob{}
	for _, b := range blobs {
		if read := readerOf(b); read != nil || b.IsZip() {
			files = append(files, single(b, o, read))
		} else {
			stem, _ := b.StemAndTag()
			byStem[stem] = append(byStem[stem], b)
		}
	}
	m := newMatcher(o)
	for stem, blobs := range byStem {
		tags := make([]string, len(blobs))
		for i, b := range blobs {
			_, tags[i] = b.StemAndTag()
		}
		source, target, ok := m.Pick(tags)
		if ok {
			files = append(files, pairedText(stem, blobs[source], blobs[target], o))
		}
		for i, b := range blobs {
			switch {
			case ok && (i == source || i == target):
			case m.Knows(tags[i]) || fill.Keyed(b.Name):
				files = append(files, unused(b.Name, errNoPartner))
			default:
				files = append(files, unused(b.Name, errUnknownForm))
			}
		}
	}
	slices.SortFunc(files, func(a, b *File) int {
		return cmp.Or(strings.Compare(a.Name, b.Name), len(a.blobs)-len(b.blobs))
	})
	return files
}

// eachUnzipped calls use on each file, or for a zip on each file in it.
func eachUnzipped(files []*File, use func(*File) error) error {
	for _, f := range files {
		visit := use
		if f.read == nil {
			visit = func(f *File) error { return eachInZip(f, use) }
		}
		if err := visit(f); err != nil {
			return err
		}
	}
	return nil
}

func eachInZip(f *File, use func(*File) error) error {
	archive, err := zip.OpenReader(f.Name)
	if err != nil {
		return fmt.Errorf("%s: %w", f.Name, err)
	}
	defer func() { _ = archive.Close() }() // it was only read
	var blobs []lines.Blob
	var others []*File
	for _, member := range archive.File {
		switch b := (lines.Blob{Name: f.Name + "/" + member.Name, OpenRaw: member.Open}); {
		case member.FileInfo().IsDir():
		case b.IsZip() || isHidden(filepath.Base(member.Name)):
			others = append(others, unused(b.Name, errUnknownForm))
		default:
			blobs = append(blobs, b)
		}
	}
	keyed, blobs := pairKeyed(blobs, f.options)
	return eachUnzipped(slices.Concat(others, group(blobs, f.options), keyed), use)
}
