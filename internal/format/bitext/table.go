package bitext

import (
	"fmt"
	"slices"

	"github.com/targum-mt/targum/internal/format/lines"
	"github.com/targum-mt/targum/internal/format/table"
)

var tableFormat = format{name: "table", extensions: []string{".tsv", ".tab", ".txt", ".csv"}, read: readTable}

func init() { register(tableFormat) }

func isTable(b lines.Blob) bool { return tableFormat.takes(b) }

// eachDataRow calls use on the rows of a table below its header.
func (f *File) eachDataRow(use func(table.Layout, table.Row) error) error {
	return f.blobs[0].WithText(nil, f.options.Encoding, func(t lines.Text) error {
		start, whole, err := t.Head()
		if err != nil {
			return err
		}
		if !whole {
			start = table.WholeRows(start)
		}
		l, err := table.LayoutOf(start, f.blobs[0].Extension() == ".csv", f.options.languages())
		if err != nil {
			return noPairs(t.Name, err.Error())
		}
		if l.Header.Line == 0 {
			f.guess = fmt.Sprintf("no header, so column %d is taken as %s and column %d as %s", l.Source+1,
				f.options.Source, l.Target+1, f.options.Target)
		}
		return l.EachRow(t, func(r table.Row) error {
			f.line = r.Line
			switch {
			case r.Line < l.Header.Line:
				f.skip("above the header")
			case !slices.Equal(r.Cells, l.Header.Cells): // which recurs where files were joined
				return use(l, r)
			}
			return nil
		})
	})
}

func readTable(f *File) error {
	return f.eachDataRow(func(l table.Layout, r table.Row) error {
		switch {
		case r.Width() > l.Width: // a separator in a sentence has shifted the cells
			f.skip("with too many columns")
		case len(r.Cells) <= max(l.Source, l.Target):
			f.skip("with too few columns")
		default:
			return f.give(r.Cells[l.Source], r.Cells[l.Target])
		}
		if f.options.EveryRow {
			return f.give("", "")
		}
		return nil
	})
}
