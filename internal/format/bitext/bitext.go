// Package bitext reads translations in the forms that people keep them in:
// paired text, tables, translation memories and message catalogues.
//
// Whatever a reader leaves out, it counts under a reason.
package bitext

import (
	"errors"
	"fmt"
	"iter"

	"github.com/targum-mt/targum/internal/format/lines"
	"github.com/targum-mt/targum/internal/text/langtag"
	"github.com/targum-mt/targum/internal/text/markup"
)

// A Pair is a text and its translation, as they were written.
type Pair struct{ Source, Target string }

// Options say how to read.
type Options struct {
	Source, Target string // language codes
	Encoding       string // of files that declare none; UTF-8 if empty
	EveryRow       bool   // a table's row that would be left out gives an empty pair
	// Teaching asks for the pairs that a model learns most from: each plural form also with a number of its class,
	// and each branch of an ICU message by itself.
	Teaching bool
	// Messages, if not nil, is told what a catalogue says of its pairs, for a memory.
	Messages func(Message)
}

// ErrNoPairs marks a file that holds nothing of use, as opposed to a damaged one.
var ErrNoPairs = errors.New("no usable sentence pair")

func noPairs(name, cause string) error { return fmt.Errorf("%s: %w: %s", name, ErrNoPairs, cause) }

// errStopped unwinds a reader whose caller wants no more.
var errStopped = errors.New("stopped")

// A File is one bilingual file, or two of paired text.
type File struct {
	Name string

	options Options
	blobs   []lines.Blob
	tags    []string          // the language of each blob, if there are two
	read    func(*File) error // nil for a zip

	languages *langtag.Matcher
	yield     func(Pair) bool
	given     int
	line      int              // of the entry in hand; 0 in a binary file
	skipped   map[string]Skips // by reason
	guess     string           // what had to be assumed, if anything
}

// Pairs yields the file's pairs, then an error if there is one. Giving no pair is an error.
func (f *File) Pairs() iter.Seq2[Pair, error] {
	return func(yield func(Pair, error) bool) {
		f.languages, f.given, f.skipped = newMatcher(f.options), 0, nil
		f.yield = func(p Pair) bool { return yield(p, nil) }
		err := f.read(f)
		if err == nil && f.given == 0 {
			err = noPairs(f.Name, f.whyNone())
		}
		if err != nil && !errors.Is(err, errStopped) {
			yield(Pair{}, err)
		}
	}
}

// Place says where in the file the pair that Pairs last yielded is.
func (f *File) Place() string {
	if f.line == 0 {
		return fmt.Sprint("entry ", f.given)
	}
	return fmt.Sprint("line ", f.line)
}

// Side is the path of the source's text, for side 0, or the target's, without any ending for compression.
func (f *File) Side(side int) (string, error) {
	if len(f.blobs) != 2 {
		return "", fmt.Errorf("%s: trees can go only with paired text, a file for each language", f.Name)
	}
	return lines.PlainName(f.blobs[side].Name), nil
}

func (f *File) give(source, target string) error {
	f.given++
	var branches [][2]string
	if f.options.Teaching {
		branches = markup.BranchPairs(source, target, f.options.Source, f.options.Target)
	}
	if branches == nil && !f.yield(Pair{source, target}) {
		return errStopped
	}
	for _, branch := range branches {
		if !f.yield(Pair{branch[0], branch[1]}) {
			return errStopped
		}
	}
	return nil
}

// Read calls use on each file that path names. In a folder or zip, a file for which use returns
// ErrNoPairs is reported and passed over, unless all are such.
func Read(path string, o Options, use func(*File) error, report func(string)) error {
	files, named, err := find(path, o)
	if err != nil {
		return err
	}
	if named {
		return use(files[0])
	}
	var used, passed int
	var cause error // the first that is about a file's content, or else the last
	err = eachUnzipped(files, func(f *File) error {
		err := use(f)
		if !errors.Is(err, ErrNoPairs) {
			used++
			return err
		}
		passed++
		aboutContent := !errors.Is(err, errUnknownForm) && !errors.Is(err, errNoPartner)
		if cause == nil || errors.Is(cause, errUnknownForm) || errors.Is(cause, errNoPartner) && aboutContent {
			cause = err
		}
		report("passed over " + err.Error())
		return nil
	})
	switch {
	case err != nil || used > 0:
		return err
	case passed == 0:
		return noPairs(path, "it holds no files")
	}
	return fmt.Errorf("%s: none of its files gives a pair; for one, %w", path, cause)
}

// ReadAll returns the pairs under path that have text on both sides.
func ReadAll(path string, o Options) ([]Pair, error) { return Collect(path, o, func(string) {}) }

// Collect is ReadAll with a report on each file.
func Collect(path string, o Options, report func(string)) (all []Pair, err error) {
	err = Read(path, o, func(f *File) error {
		before := len(all)
		for pair, err := range f.Pairs() {
			switch {
			case err != nil:
				return err
			case lines.Blank(pair.Source) || lines.Blank(pair.Target):
				f.skip("empty")
			default:
				all = append(all, pair)
			}
		}
		if len(all) == before {
			return noPairs(f.Name, f.whyNone())
		}
		report(fmt.Sprintf("%s: %d pairs used%s", f.Name, len(all)-before, f.Remarks()))
		return nil
	}, report)
	if err != nil {
		return nil, err
	}
	return all, nil
}

// giveOriented gives a text and its translation in the wanted order.
func (f *File) giveOriented(backwards bool, original, translation string) error {
	if backwards {
		return f.give(translation, original)
	}
	return f.give(original, translation)
}

func (o Options) languages() langtag.Pair { return langtag.Pair{Source: o.Source, Target: o.Target} }

func newMatcher(o Options) *langtag.Matcher { return langtag.NewMatcher(o.languages()) }
