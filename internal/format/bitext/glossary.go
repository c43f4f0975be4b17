package bitext

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/targum-mt/targum/internal/format/fill"
	"github.com/targum-mt/targum/internal/format/lines"
	"github.com/targum-mt/targum/internal/format/table"
)

// ReadGlossary reads a table of terms, a termbase, or the pairs of any other bilingual file.
// A table's term with no translation is to be left as it is, and has an empty Target.
func ReadGlossary(path string, o Options) ([]Pair, error) {
	if f := findKeyed(path, o); f != nil {
		return readTerms(f)
	}
	if read := termReader(lines.OnDisk(path)); read != nil {
		return readTerms(single(lines.OnDisk(path), o, read))
	}
	return readTermTable(path, o)
}

// noGlossaries are the extensions of files that could pass for a table of one column.
var noGlossaries = strings.Fields(`.jsonl .toml .ini .resx .md .html .htm
	.rtf .pdf .doc .docx .xls .xlsx .ods .zip .sdltb`)

// termReader returns the reader for a glossary, or nil if it is to be a table.
func termReader(b lines.Blob) func(*File) error {
	switch {
	case isTable(b):
		return nil
	case tbxFormat.takes(b) || b.Extension() == ".xml":
		return readTBXGlossary
	case fill.Keyed(b.Name):
		return func(f *File) error { return noKeyedPartner(f.Name, f.options) }
	case slices.Contains(noGlossaries, b.Extension()):
		return func(f *File) error { return notGlossary(f.Name) }
	}
	return readerOf(b)
}

func notGlossary(name string) error {
	return fmt.Errorf("%s: a glossary must be, and be named as, one of: %s", name, knownFormats())
}

// readTerms keeps the last translation of each term, as a memory does.
func readTerms(f *File) (terms []Pair, err error) {
	places := map[string]int{}
	for pair, err := range f.Pairs() {
		if err != nil {
			return nil, err
		}
		term := Pair{strings.TrimSpace(pair.Source), strings.TrimSpace(pair.Target)}
		switch i, known := places[term.Source]; {
		case term.Source == "" || term.Target == "":
		case known:
			terms[i] = term
		default:
			places[term.Source] = len(terms)
			terms = append(terms, term)
		}
	}
	if terms == nil {
		return nil, noPairs(f.Name, "it holds no terms")
	}
	return terms, nil
}

// readSharedTerms is readTerms for a file that several pairs share.
func readSharedTerms(b lines.Blob, o Options, read func(*File) error) ([]Pair, error) {
	f := single(b, o, func(f *File) error {
		f.languages = strictMatcher(o)
		return read(f)
	})
	terms, err := readTerms(f)
	if err == nil {
		err = checkStated(f.Name, f.languages.Tags(), o)
	}
	if err != nil {
		return nil, otherPair(err)
	}
	return terms, nil
}

// structuredStart matches a first cell that shows a file to be XML, JSON or PO, whatever its name.
var structuredStart = regexp.MustCompile(
	`^(?:<\?xml\s|<!DOCTYPE\s|<(?:martif|tbx|tmx|xliff)\b|[{\[]+\s*(?:"|$)|msgid ")`)

func readTermTable(path string, o Options) (terms []Pair, err error) {
	type definition struct {
		target string
		line   int
	}
	defined := map[string]definition{}
	f := single(lines.OnDisk(path), o, nil)
	err = f.eachDataRow(func(l table.Layout, r table.Row) error {
		term := Pair{r.Cell(l.Source), r.Cell(l.Target)}
		if len(r.Cells) == 1 {
			term = Pair{Source: r.Cells[0]}
		}
		switch earlier, known := defined[term.Source]; {
		case terms == nil && structuredStart.MatchString(r.Cell(0)):
			return notGlossary(path)
		case r.Width() > l.Width:
			cause := fmt.Sprintf("%d columns, where other rows have %d; %s", r.Width(), l.Width,
				table.HeaderAdvice(o.languages()))
			return lines.ErrorAt(path, r.Line, cause)
		case term == Pair{}: // only a note
		case term.Source == "":
			return lines.ErrorAt(path, r.Line, fmt.Sprintf("%q has no source term", term.Target))
		case !known:
			defined[term.Source] = definition{term.Target, r.Line}
			terms = append(terms, term)
		case earlier.target != term.Target:
			return lines.ErrorAt(path, r.Line, fmt.Sprintf("%q is given as %q here, but as %q on line %d",
				term.Source, term.Target, earlier.target, earlier.line))
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	if terms == nil {
		return nil, fmt.Errorf("%s: it holds no terms", path)
	}
	return terms, nil
}
