package fill

import (
	"regexp"
	"strings"

	"golang.org/x/text/encoding"

	"github.com/targum-mt/targum/internal/format/lines"
)

func (d *document) replaceXML(line int, s lines.Span, with string) error {
	return d.replace(line, s, with, encoding.HTMLEscapeUnsupported(d.encoder()))
}

var xmlEscapes = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", "\r", "&#13;")

func (d *document) escapeXML(text string) string {
	return strings.ReplaceAll(xmlEscapes.Replace(text), "\n", d.newline)
}

var attributePattern = regexp.MustCompile(`\s([^\s=]+)\s*=\s*("[^"]*"|'[^']*')`)

// findAttribute returns where an attribute's quoted value lies in a start tag.
func findAttribute(tag, key string) (value lines.Span, ok bool) {
	for _, at := range attributePattern.FindAllStringSubmatchIndex(tag, -1) {
		if tag[at[2]:at[3]] == key {
			return lines.Span{From: at[4], To: at[5]}, true
		}
	}
	return lines.Span{}, false
}

// withAttribute changes or adds an attribute of a start tag.
func withAttribute(tag, key, value string) string {
	if at, ok := findAttribute(tag, key); ok {
		return tag[:at.From+1] + value + tag[at.To-1:]
	}
	return strings.TrimSuffix(tag, ">") + " " + key + `="` + value + `">`
}
