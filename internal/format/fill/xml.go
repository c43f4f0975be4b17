package fill

import (
	"regexp"
	"slices"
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
	end := len(strings.TrimSuffix(tag, ">"))
	if strings.HasSuffix(tag, "/>") {
		end = len(strings.TrimRight(tag[:end-1], xmlSpace))
	}
	return tag[:end] + " " + key + `="` + value + `"` + tag[end:]
}

// withoutAttributes removes some attributes from a start tag.
func withoutAttributes(tag string, keys ...string) string {
	return attributePattern.ReplaceAllStringFunc(tag, func(attribute string) string {
		if slices.Contains(keys, attributePattern.FindStringSubmatch(attribute)[1]) {
			return ""
		}
		return attribute
	})
}

const xmlSpace = " \t\r\n"

// openedTag turns a tag like <a/> into <a>.
func openedTag(tag string) string {
	if name, empty := strings.CutSuffix(tag, "/>"); empty {
		return strings.TrimRight(name, xmlSpace) + ">"
	}
	return tag
}

// xmlElement puts content between a start tag, which may be empty, and its end tag.
func xmlElement(tag, content string) string {
	return openedTag(tag) + content + "</" + tag[1:1+strings.IndexAny(tag[1:], xmlSpace+"/>")] + ">"
}

// spaceBefore returns the white space that ends at an offset.
func (d *document) spaceBefore(offset int) string {
	return d.content[len(strings.TrimRight(d.content[:offset], xmlSpace)):offset]
}
