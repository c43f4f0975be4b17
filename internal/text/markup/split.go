package markup

import (
	"iter"
	"regexp"
	"strings"

	"github.com/targum-mt/targum/internal/format/lines"
)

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

// WholeElements joins the lines that one HTML element spans. It yields what is
// complete at once, but looks at a long document again only when that has doubled.
func WholeElements(batches iter.Seq[lines.Batch]) iter.Seq[lines.Batch] {
	const small = 16 << 10
	const probe = "." // text after the last line is a part of its own only if every element has ended
	return func(yield func(lines.Batch) bool) {
		var pending []byte
		first, tried := 1, 0
		for batch := range batches {
			pending = append(append(pending, strings.Join(batch.Lines, "\n")...), '\n')
			if len(pending) > small && len(pending) < 2*tried {
				continue
			}
			parts := SplitHTML(string(pending) + probe)
			whole, rest := parts[:len(parts)-1], parts[len(parts)-1]
			if len(whole) > 0 && !yield(lines.Batch{First: first, Lines: whole}) {
				return
			}
			pending = append(pending[:0], strings.TrimSuffix(rest, probe)...)
			first, tried = first+len(whole), len(pending)
		}
		if len(pending) > 0 {
			yield(lines.Batch{First: first, Lines: SplitHTML(string(pending))})
		}
	}
}

// WholeSentences joins the parts of a page across which a sentence is wrapped. It holds each back until the next comes.
func WholeSentences(batches iter.Seq[lines.Batch]) iter.Seq[lines.Batch] {
	return func(yield func(lines.Batch) bool) {
		var pending []string
		first := 1
		for batch := range batches {
			var whole []string
			for _, part := range batch.Lines {
				if n := len(pending); n > 0 && !wrapsInMarkup(withoutTags(pending[n-1]), part) {
					whole, pending = append(whole, strings.Join(pending, "\n")), nil
				}
				pending = append(pending, part)
			}
			if len(whole) > 0 && !yield(lines.Batch{First: first, Lines: whole}) {
				return
			}
			first += len(whole)
		}
		if len(pending) > 0 {
			yield(lines.Batch{First: first, Lines: []string{strings.Join(pending, "\n")}})
		}
	}
}

var metaCharset = regexp.MustCompile(`(?i)(<meta\s[^<>]*\bcharset\s*=\s*["']?)[\w.:-]+`)

// DeclareUTF8 corrects the encoding that a page declares, for a page that is to be written in UTF-8.
func DeclareUTF8(page string) string { return metaCharset.ReplaceAllString(page, "${1}utf-8") }
