package markdown

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/targum-mt/targum/internal/format/lines"
)

// goldmark can take time in the square of each of these, so they keep the time linear in a file's size.
const (
	maxParagraph = 128 << 10
	maxMarks     = 10_000 // in a paragraph
	maxNesting   = 200
)

func checkParagraph(name string, line int, source string) error {
	if len(source) > maxParagraph {
		cause := fmt.Sprintf("a paragraph is longer than the limit of %d KiB", maxParagraph>>10)
		return lines.ErrorAt(name, line, cause)
	}
	marks := 0
	for _, mark := range []string{"*", "_", "~", "["} {
		marks += strings.Count(source, mark)
	}
	if marks > maxMarks {
		cause := fmt.Sprintf("a paragraph has more than the limit of %d of *, _, ~ and [", maxMarks)
		return lines.ErrorAt(name, line, cause)
	}
	return nil
}

// checkNesting counts the markers of quotations and lists at the start of each line.
func checkNesting(name string, source []byte) error {
	number := 0
	for line := range bytes.Lines(source) {
		number++
		prefix := line[:len(line)-len(bytes.TrimLeft(line, " \t>-+*0123456789.)"))]
		depth := bytes.Count(prefix, []byte(">"))
		for field := range bytes.FieldsSeq(prefix) {
			if bytes.ContainsAny(field[len(field)-1:], "-+*.)") {
				depth++
			}
		}
		if depth > maxNesting {
			return lines.ErrorAt(name, number, fmt.Sprintf("blocks are nested deeper than the limit of %d", maxNesting))
		}
	}
	return nil
}
