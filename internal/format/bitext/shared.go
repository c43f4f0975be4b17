package bitext

import (
	"errors"
	"fmt"
	"slices"

	"github.com/targum-mt/targum/internal/format/lines"
	"github.com/targum-mt/targum/internal/format/table"
	"github.com/targum-mt/targum/internal/text/langtag"
)

// This file reads the glossaries and memories that several language pairs share. Nothing is assumed of
// them: an entry serves a pair only if its file names both languages, and no other region or script of them.

// ErrOtherPair marks a shared file that has nothing for the pair that was asked for.
var ErrOtherPair = errors.New("it is for other languages")

// An otherPairError is an ErrOtherPair whose message is that of its cause.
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

func strictMatcher(o Options) *langtag.Matcher {
	m := newMatcher(o)
	m.Least = langtag.Broader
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
			if !lines.Blank(pair.Source) && !lines.Blank(pair.Target) {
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
	if f.tags != nil {
		return f.tags, nil
	}
	if !isTable(f.blobs[0]) {
		return f.languages.Tags(), nil
	}
	err = f.eachDataRow(func(l table.Layout, _ table.Row) error {
		tags = table.HeadingOf(l.Header, f.options.languages()).Tags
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
	switch _, _, ok := m.Pick(tags); {
	case ok:
		return nil
	case len(m.Tags()) < 2:
		return unnamed(name)
	}
	return noPairs(name, m.Mismatch())
}

// ReadSharedGlossary is ReadGlossary for a file that several pairs share.
// One that only lists terms to leave as they are needs no languages.
func ReadSharedGlossary(path string, o Options) ([]Pair, error) {
	if f := findKeyed(path, o); f != nil {
		if err := checkStated(f.Name, f.tags, o); err != nil {
			return nil, otherPair(err)
		}
		return readTerms(f)
	}
	if read := termReader(lines.OnDisk(path)); read != nil {
		return readSharedTerms(lines.OnDisk(path), o, read)
	}
	f := single(lines.OnDisk(path), o, nil)
	var found table.Layout
	var rows []table.Row
	err := f.eachDataRow(func(l table.Layout, r table.Row) error {
		found = l
		rows = append(rows, table.Row{Line: r.Line, Cells: slices.Clone(r.Cells)})
		return nil
	})
	if err != nil {
		return nil, otherPair(err)
	}
	tags := table.HeadingOf(found.Header, o.languages()).Tags
	if !slices.ContainsFunc(rows, func(r table.Row) bool { return r.Width() > 1 }) && len(tags) < 2 {
		if tags == nil && rows != nil && table.LanguageOfHeading(rows[0].Cell(0), o.languages()) != "" {
			return nil, otherPair(noPairs(path, "its header names another language, "+rows[0].Cell(0)))
		}
		return ReadGlossary(path, o)
	}
	if err := checkStated(path, tags, o); err != nil {
		return nil, otherPair(err)
	}
	return sharedTerms(path, found, tags, rows)
}

// sharedTerms reads each row as one term in the languages of tags. A term that has no translation at all is left
// as it is. Synonyms may share a translation, so from any column but the first, a term's first row wins.
func sharedTerms(path string, l table.Layout, tags []string, rows []table.Row) (terms []Pair, err error) {
	first := slices.IndexFunc(tags, func(tag string) bool { return tag != "" })
	defined := map[string]table.Row{}
	for _, r := range rows {
		filled := 0
		for column, tag := range tags {
			if tag != "" && r.Cell(column) != "" {
				filled++
			}
		}
		term := Pair{r.Cell(l.Source), r.Cell(l.Target)}
		switch earlier, known := defined[term.Source]; {
		case r.Width() > l.Width:
			return nil, lines.ErrorAt(path, r.Line,
				fmt.Sprintf("%d columns, where the header has %d", r.Width(), l.Width))
		case term.Source == "" || term.Target == "" && filled > 1:
		case !known:
			defined[term.Source] = r
			terms = append(terms, term)
		case l.Source == first && earlier.Cell(l.Target) != term.Target:
			cause := fmt.Sprintf("%q has another translation on line %d", term.Source, earlier.Line)
			return nil, lines.ErrorAt(path, r.Line, cause)
		}
	}
	return terms, nil
}
