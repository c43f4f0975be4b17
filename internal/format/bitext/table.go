package bitext

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/targum-mt/targum/internal/format/lines"
)

// A layout says where a table keeps its pairs.
type layout struct {
	dialect
	header         row // the zero row if there is none
	source, target int // columns
	width          int
}

// maxTitleRows is how far down a header is looked for.
const maxTitleRows = 10

// layoutOf learns a table's layout from its start. Only a CSV file may use commas or semicolons with no header to show it.
func layoutOf(name string, start []byte, isCSV bool, o Options) (layout, error) {
	samples := []sample{sampleTabs(start), dialect{',', true}.sample(start), dialect{';', true}.sample(start)}
	for _, s := range samples {
		for _, r := range s.rows[:min(len(s.rows), maxTitleRows)] {
			if source, target, ok := headingOf(r, o).columns(o); ok {
				return layout{s.dialect, r, source, target, len(r.cells)}, nil
			}
		}
	}
	s, certain := mostRegular(samples)
	if _, tabbed := samples[0].usualWidth(); !isCSV && tabbed > 0 {
		return samples[0].layout(name, o)
	}
	if _, regular := s.usualWidth(); !isCSV && s.separator != '\t' {
		if 2*regular > len(s.rows) {
			return layout{}, noPairs(name, fmt.Sprintf("its rows have no tabs; if %q separates their cells, name it .csv or %s", s.separator, headerAdvice(o)))
		}
		s = samples[0]
	} else if !certain {
		return layout{}, noPairs(name, "its cells could be separated by commas or by semicolons; "+headerAdvice(o))
	}
	return s.layout(name, o)
}

// layout is that of a table with no header for two columns.
func (s sample) layout(name string, o Options) (layout, error) {
	if first := slices.IndexFunc(s.rows, func(r row) bool { return r.width() > 1 }); first >= 0 {
		if cause := headingOf(s.rows[first], o).mismatch(o); cause != "" {
			return layout{}, noPairs(name, fmt.Sprintf("by the header on line %d, %s", s.rows[first].line, cause))
		}
	}
	width, _ := s.usualWidth()
	switch columns := s.textColumns(width); {
	case width == 0 && len(s.rows) > 0 && headingOf(s.rows[0], o).namesSource(o): // a list of terms to leave alone
		return layout{s.dialect, s.rows[0], 0, 1, 2}, nil
	case width <= 2 || len(columns) < 2:
		return layout{dialect: s.dialect, target: 1, width: max(width, 2)}, nil
	case len(columns) == 2:
		return layout{dialect: s.dialect, source: columns[0], target: columns[1], width: width}, nil
	default:
		return layout{}, noPairs(name, fmt.Sprintf("it has %d columns of text; %s", len(columns), headerAdvice(o)))
	}
}

func headerAdvice(o Options) string {
	return fmt.Sprintf("add a header row that names the columns %s and %s", o.Source, o.Target)
}

// mostRegular chooses among samples by tab, comma and semicolon. Sentences seldom hold tabs, so tabs win a tie.
func mostRegular(samples []sample) (best sample, certain bool) {
	_, tabs := samples[0].usualWidth()
	_, commas := samples[1].usualWidth()
	_, semicolons := samples[2].usualWidth()
	switch {
	case tabs > 0 && tabs >= max(commas, semicolons):
		return samples[0], true
	case semicolons > commas:
		return samples[2], true
	}
	return samples[1], commas > semicolons || commas == 0
}

// notText matches a cell that is empty, a number or Tatoeba's attribution.
var notText = regexp.MustCompile(`^[-+\d.,]*$|^CC[- ]?(?:BY|0)\b`)

// textColumns lists the columns that could be sides of a pair.
func (s sample) textColumns(width int) (columns []int) {
	for column := range width {
		if slices.ContainsFunc(s.rows, func(r row) bool { return len(r.cells) == width && !notText.MatchString(r.cell(column)) }) {
			columns = append(columns, column)
		}
	}
	return columns
}

// eachDataRow calls use on the rows of a table below its header.
func (f *File) eachDataRow(use func(layout, row) error) error {
	return f.blobs[0].withText(nil, f.options.Encoding, func(t lines.Text) error {
		start, whole, err := t.Head()
		if err != nil {
			return err
		}
		if !whole {
			start = wholeRows(start)
		}
		l, err := layoutOf(t.Name, start, f.blobs[0].extension() == ".csv", f.options)
		if err != nil {
			return err
		}
		if l.header.line == 0 {
			f.guess = fmt.Sprintf("no header, so column %d is taken as %s and column %d as %s", l.source+1, f.options.Source, l.target+1, f.options.Target)
		}
		return l.eachRow(t, func(r row) error {
			switch {
			case r.line < l.header.line:
				f.skipped["above the header"]++
			case !slices.Equal(r.cells, l.header.cells): // which recurs where files were joined
				return use(l, r)
			}
			return nil
		})
	})
}

func readTable(f *File) error {
	return f.eachDataRow(func(l layout, r row) error {
		f.line = r.line
		switch {
		case r.width() > l.width: // a separator in a sentence has shifted the cells
			f.skipped["with too many columns"]++
		case len(r.cells) <= max(l.source, l.target):
			f.skipped["with too few columns"]++
		default:
			return f.give(r.cells[l.source], r.cells[l.target])
		}
		if f.options.EveryRow {
			return f.give("", "")
		}
		return nil
	})
}

// ReadGlossary reads a table of terms. One with no translation is to be left as it is, and has an empty Target.
func ReadGlossary(path string, o Options) (terms []Pair, err error) {
	type definition struct {
		target string
		line   int
	}
	defined := map[string]definition{}
	f := single(onDisk(path), o, nil)
	f.skipped = map[string]int{}
	err = f.eachDataRow(func(l layout, r row) error {
		term := Pair{r.cell(l.source), r.cell(l.target)}
		if len(r.cells) == 1 {
			term = Pair{Source: r.cells[0]}
		}
		switch earlier, known := defined[term.Source]; {
		case r.width() > l.width:
			cause := fmt.Sprintf("%d columns, where other rows have %d; %s", r.width(), l.width, headerAdvice(o))
			return lineError(path, r.line, cause)
		case term == Pair{}: // only a note
		case term.Source == "":
			return lineError(path, r.line, fmt.Sprintf("%q has no source term", term.Target))
		case !known:
			defined[term.Source], terms = definition{term.Target, r.line}, append(terms, term)
		case earlier.target != term.Target:
			return lineError(path, r.line, fmt.Sprintf("%q is given as %q here, but as %q on line %d",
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
