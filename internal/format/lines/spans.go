package lines

import "strings"

// Spans returns where each line of a text lies, without its end, which is LF, CRLF or CR.
func Spans(text string) (spans []Span) {
	for from := 0; from < len(text); {
		length := strings.IndexAny(text[from:], "\r\n")
		if length < 0 {
			return append(spans, Span{from, len(text)})
		}
		spans = append(spans, Span{from, from + length})
		from += length + 1
		if strings.HasPrefix(text[from-1:], "\r\n") {
			from++
		}
	}
	return spans
}
