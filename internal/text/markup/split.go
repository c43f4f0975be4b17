package markup

import "strings"

// SplitHTML cuts a document at the line breaks that lie outside every element,
// tag and comment, so a file of one snippet a line gives its lines and a page
// stays whole. The parts have no line ending, and a final one makes no empty part.
func SplitHTML(document string) []string {
	if document == "" {
		return nil
	}
	document = trimLineEnding(document)
	var parts []string
	start := 0
	for _, n := range scanHTML(document, Rules{}) {
		if n.kind != textNode || n.enclosed {
			continue
		}
		end := n.Start
		for line := range strings.Lines(n.of(document)) {
			end += len(line)
			if strings.HasSuffix(line, "\n") {
				parts = append(parts, trimLineEnding(document[start:end]))
				start = end
			}
		}
	}
	return append(parts, document[start:])
}

func trimLineEnding(line string) string {
	if text, ok := strings.CutSuffix(line, "\n"); ok {
		return strings.TrimSuffix(text, "\r")
	}
	return line
}
