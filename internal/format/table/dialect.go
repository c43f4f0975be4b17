package table

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/targum-mt/targum/internal/format/lines"
)

// A dialect is how a table's cells are set apart.
type dialect struct {
	separator rune
	quoted    bool // as CSV is; if not, a quote is a character like any other
}

// A Row has at least one cell that is not blank. Its cells are trimmed.
type Row struct {
	Line  int
	Cells []string
}

// Cell is empty past the row's end.
func (r Row) Cell(column int) string {
	if column < len(r.Cells) {
		return r.Cells[column]
	}
	return ""
}

// Width is the number of cells, less the empty ones at the end.
func (r Row) Width() int {
	n := len(r.Cells)
	for r.Cells[n-1] == "" {
		n--
	}
	return n
}

func (d dialect) EachRow(t lines.Text, use func(Row) error) error {
	trimmed := func(line int, cells []string) error {
		filled := false
		for i, cell := range cells {
			cells[i] = strings.TrimSpace(cell)
			filled = filled || cells[i] != ""
		}
		if !filled {
			return nil
		}
		return use(Row{line, cells})
	}
	if d.quoted {
		return d.eachQuotedRow(t, trimmed)
	}
	text := t.Lines(lines.MaxEntry)
	for line := range text.All() {
		if strings.Count(line, string(d.separator)) >= maxColumns {
			return tooManyColumns(t.Name, text.Number)
		}
		if err := trimmed(text.Number, strings.Split(line, string(d.separator))); err != nil {
			return err
		}
	}
	return text.Err()
}

func (d dialect) eachQuotedRow(t lines.Text, use func(line int, cells []string) error) error {
	input := &lines.Allowance{R: &columnLimit{text: t, separator: byte(d.separator)}}
	records := csv.NewReader(input)
	records.Comma, records.FieldsPerRecord, records.TrimLeadingSpace = d.separator, -1, d.separator != '\t'
	for {
		input.Left = lines.MaxEntry
		cells, err := records.Read()
		fault, malformed := errors.AsType[*csv.ParseError](err)
		line := 0
		if malformed {
			line = fault.StartLine
		} else if len(cells) > 0 {
			line, _ = records.FieldPos(0)
		}
		switch {
		case input.Spent():
			return lines.ErrorAt(t.Name, line,
				lines.OverLimit("a row", lines.MaxEntry)+"; a quote in it may not be closed")
		case malformed:
			return lines.ErrorAt(t.Name, line, quoteFault(fault))
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		}
		if err := use(line, cells); err != nil {
			return err
		}
	}
}

func quoteFault(fault *csv.ParseError) string {
	cause := "a quote is not closed, or text follows the closing one"
	if errors.Is(fault, csv.ErrBareQuote) {
		cause = "a quote stands inside a cell"
	}
	return cause + `; put the cell in quotes, and double each " inside it`
}

// WholeRows cuts the start of a table after a line, and outside quotes if one of the last lines allows it.
func WholeRows(start []byte) []byte {
	for range 100 {
		end := bytes.LastIndexByte(start, '\n')
		if end < 0 {
			break
		}
		start = start[:end]
		if bytes.Count(start, []byte(`"`))%2 == 0 {
			break
		}
	}
	return start
}

// A sample is the rows at the start of a table, as one dialect sees them.
type sample struct {
	dialect
	rows  []Row
	sound bool // whether they ran to the end without a fault
}

func (d dialect) sample(start []byte) sample {
	s := sample{dialect: d}
	s.sound = d.EachRow(lines.Text{Reader: bufio.NewReader(bytes.NewReader(start))}, func(r Row) error {
		s.rows = append(s.rows, r)
		return nil
	}) == nil
	return s
}

// sampleTabs tells a spreadsheet's tab-separated file, which quotes as CSV does,
// from a plain one, where a line may start with a quotation that it never closes.
func sampleTabs(start []byte) sample {
	quoted, bare := dialect{'\t', true}.sample(start), dialect{'\t', false}.sample(start)
	needsQuotes := false
	for _, r := range quoted.rows {
		for _, cell := range r.Cells {
			if strings.Contains(cell, "\t") && (len(r.Cells) == 1 || strings.Contains(cell, "\n")) {
				return bare
			}
			needsQuotes = needsQuotes || strings.ContainsAny(cell, "\"\t\n")
		}
	}
	allQuoted := !slices.ContainsFunc(bare.rows,
		func(r Row) bool { return !strings.HasSuffix(r.Cells[r.Width()-1], `"`) })
	if quoted.sound && (needsQuotes || allQuoted) {
		return quoted
	}
	return bare
}

// usualWidth is the commonest number of cells among rows that have several, and how many rows have it.
func (s sample) usualWidth() (width, rows int) {
	counts := map[int]int{}
	for _, r := range s.rows {
		if n := len(r.Cells); n > 1 {
			counts[n]++
			if counts[n] > rows || counts[n] == rows && n < width {
				width, rows = n, counts[n]
			}
		}
	}
	return width, rows
}
