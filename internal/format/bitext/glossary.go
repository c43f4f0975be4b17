package bitext

import (
	"fmt"

	"github.com/targum-mt/targum/internal/format/lines"
	"github.com/targum-mt/targum/internal/format/table"
)

// ReadGlossary reads a table of terms. One with no translation is to be left as it is, and has an empty Target.
func ReadGlossary(path string, o Options) (terms []Pair, err error) {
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
