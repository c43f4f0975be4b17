package bitext

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/targum-mt/targum/internal/text/langtag"
)

// This file reads the glossaries and memories that several language pairs share. Nothing is assumed of
// them: an entry serves a pair only if its file names both languages, and no other region or script of them.

// ErrOtherPair marks a shared file that has nothing for the pair that was asked for.
var ErrOtherPair = errors.New("it is for other languages")

// An otherPairError is an ErrOtherPair that reads as its cause does.
type otherPairError struct{ error }

func (otherPairError) Is(target error) bool { return target == ErrOtherPair }

func otherPair(cause error) error {
	if errors.Is(cause, ErrNoPairs) {
		return otherPairError{cause}
	}
	return cause
}

func unnamed(name string) error {
	return fmt.Errorf("%s: with several models it must name both of its languages, "+
		"as a table does by a header row of language codes", name)
}

func strictMatcher(o Options) *matcher {
	m := newMatcher(o)
	m.least = langtag.Broader
	return m
}

// ReadSharedMemory is ReadAll for a path that several pairs share.
func ReadSharedMemory(path string, o Options) (all []Pair, err error) {
	if _, _, err := find(path, o); err != nil { // such as a stem that has no file for one of the languages
		return nil, otherPairError{err}
	}
	err = Read(path, o, func(f *File) error {
		read := f.read
		f.read = func(f *File) error {
			f.languages = strictMatcher(o)
			return read(f)
		}
		var pairs []Pair
		for pair, err := range f.Pairs() {
			if err != nil {
				return err
			}
			if !blank(pair.Source) && !blank(pair.Target) {
				pairs = append(pairs, pair)
			}
		}
		tags, err := f.statedTags()
		if err == nil {
			err = checkStated(f.Name, tags, o)
		}
		if err == nil {
			all = append(all, pairs...)
		}
		return err
	}, func(string) {})
	return all, otherPair(err)
}

// statedTags lists the languages that a file has named, once it has been read.
func (f *File) statedTags() (tags []string, err error) {
	if len(f.blobs) == 2 {
		_, source := f.blobs[0].stemAndTag()
		_, target := f.blobs[1].stemAndTag()
		return []string{source, target}, nil
	}
	if !f.blobs[0].isTable() {
		return slices.Collect(maps.Keys(f.languages.met)), nil
	}
	err = f.eachDataRow(func(l layout, _ row) error {
		tags = headingOf(l.header, f.options).tags
		return errStopped
	})
	if errors.Is(err, errStopped) {
		err = nil
	}
	return tags, err
}

// checkStated returns ErrNoPairs if a file's tags are those of another pair, or an error if they name no pair.
func checkStated(name string, tags []string, o Options) error {
	m := strictMatcher(o)
	switch _, _, ok := m.pick(tags); {
	case ok:
		return nil
	case len(m.met) < 2:
		return unnamed(name)
	}
	return noPairs(name, m.mismatch())
}

// ReadSharedGlossary is ReadGlossary for a file that several pairs share.
// One that only lists terms to leave as they are needs no languages.
func ReadSharedGlossary(path string, o Options) ([]Pair, error) {
	f := single(onDisk(path), o, nil)
	f.skipped = map[string]int{}
	var table layout
	var rows []row
	err := f.eachDataRow(func(l layout, r row) error {
		table, rows = l, append(rows, row{line: r.line, cells: slices.Clone(r.cells)})
		return nil
	})
	if err != nil {
		return nil, otherPair(err)
	}
	tags := headingOf(table.header, o).tags
	if !slices.ContainsFunc(rows, func(r row) bool { return r.width() > 1 }) && len(tags) < 2 {
		if tags == nil && rows != nil && languageOfHeading(rows[0].cell(0), o) != "" {
			return nil, otherPair(noPairs(path, "its header names another language, "+rows[0].cell(0)))
		}
		return ReadGlossary(path, o)
	}
	if err := checkStated(path, tags, o); err != nil {
		return nil, otherPair(err)
	}
	return sharedTerms(path, table, tags, rows)
}

// sharedTerms reads each row as one term in the languages of tags. A term that has no translation at all is left
// as it is. Synonyms may share a translation, so from any column but the first, a term's first row wins.
func sharedTerms(path string, l layout, tags []string, rows []row) (terms []Pair, err error) {
	first := slices.IndexFunc(tags, func(tag string) bool { return tag != "" })
	defined := map[string]row{}
	for _, r := range rows {
		filled := 0
		for column, tag := range tags {
			if tag != "" && r.cell(column) != "" {
				filled++
			}
		}
		term := Pair{r.cell(l.source), r.cell(l.target)}
		switch earlier, known := defined[term.Source]; {
		case r.width() > l.width:
			return nil, lineError(path, r.line, fmt.Sprintf("%d columns, where the header has %d", r.width(), l.width))
		case term.Source == "" || term.Target == "" && filled > 1:
		case !known:
			defined[term.Source], terms = r, append(terms, term)
		case l.source == first && earlier.cell(l.target) != term.Target:
			cause := fmt.Sprintf("%q has another translation on line %d", term.Source, earlier.line)
			return nil, lineError(path, r.line, cause)
		}
	}
	return terms, nil
}
