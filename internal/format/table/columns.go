package table

import (
	"fmt"

	"github.com/targum-mt/targum/internal/format/lines"
)

// maxColumns is more than a spreadsheet can have. A cell costs some 60 bytes even if it is
// empty, so a limit on a row's bytes does not bound its memory.
const maxColumns = 20_000

func tooManyColumns(name string, line int) error {
	return lines.ErrorAt(name, line, fmt.Sprintf("a row has over %d columns", maxColumns))
}

// A columnLimit reads a quoted table, and fails within a row of over maxColumns, before the parser makes its cells.
type columnLimit struct {
	text      lines.Text
	separator byte

	inQuotes   bool
	separators int // in the row so far
	feeds      int // line feeds so far
	rowStart   int // line feeds before the row
	err        error
}

func (c *columnLimit) Read(p []byte) (int, error) {
	if c.err != nil {
		return 0, c.err
	}
	n, err := c.text.Read(p)
	for i, b := range p[:n] {
		switch {
		case b == '"':
			c.inQuotes = !c.inQuotes
		case b == '\n':
			c.feeds++
			if !c.inQuotes {
				c.separators, c.rowStart = 0, c.feeds
			}
		case b == c.separator && !c.inQuotes:
			c.separators++
			if c.separators == maxColumns {
				c.err = tooManyColumns(c.text.Name, c.rowStart+1)
				return i, c.err
			}
		}
	}
	return n, err
}
