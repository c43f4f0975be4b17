package fill

import (
	"cmp"
	"strings"

	"github.com/targum-mt/targum/internal/format/lines"
)

// appendToList adds entries to a file that is a flat list of them, each after a line break. They follow a
// neighbour, since the comment above an entry belongs to it.
func (d *document) appendToList(c rearrangement, written string) error {
	end := len(d.content)
	if neighbour := cmp.Or(c.after, c.before); neighbour != nil {
		end = neighbour.span.To
	} else if strings.HasSuffix(d.content, "\n") {
		written = strings.TrimPrefix(written, d.newline) + d.newline
	}
	return d.replace(c.added[0].line, lines.Span{From: end, To: end}, written, d.encoder())
}

// beforeValue is the start of an entry's span, if its raw is the whole of its file.
func (e *entry) beforeValue() string { return e.raw[e.span.From:e.value.From] }

// afterValue is the end of such a span.
func (e *entry) afterValue() string { return e.raw[e.value.To:e.span.To] }

// backslashEscapes are those that Java and Apple share.
var backslashEscapes = strings.NewReplacer(`\`, `\\`, "\t", `\t`, "\n", `\n`, "\r", `\r`)

// withOwnLineEnds converts text that may come from another file.
func (d *document) withOwnLineEnds(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\n", d.newline)
}
