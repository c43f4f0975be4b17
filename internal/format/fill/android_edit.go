package fill

import (
	"cmp"
	"html"
	"regexp"
	"strings"

	"github.com/targum-mt/targum/internal/format/lines"
)

type androidEditor struct {
	*document
	root, language *entry
	// Namespaces by prefix: those that the root declares, and those of the file that added entries come from.
	declared, offered map[string]string
}

var (
	namespacePattern = regexp.MustCompile(`\sxmlns:([\w.-]+)\s*=\s*(?:"[^"]*"|'[^']*')`)
	prefixPattern    = regexp.MustCompile(`[<\s]([\w.-]+):[\w.-]+[\s=/>]`)
)

var usualNamespaces = namespacesOf(` xmlns:xliff="urn:oasis:names:tc:xliff:document:1.2"`)

const androidIndent = "    "

func (*androidEditor) escape(text string) string { return escapeAndroid(text) }

func (a *androidEditor) set(e *entry, value string) error {
	if e == a.language {
		return a.replaceXML(e.line, e.value, html.EscapeString(value))
	}
	if e.empty() {
		return a.setContent(e, a.laidOut(e, value))
	}
	return a.replaceXML(e.line, e.value, a.laidOut(e, value))
}

// laidOut writes a value as an element's original content was.
func (a *androidEditor) laidOut(e *entry, value string) string {
	original := e.value.Of(e.raw)
	value = withAndroidEdges(withMarkedVerbs(value, original))
	if lines.Blank(original) {
		return value
	}
	// In another charset, only references could write some characters, and CDATA has none.
	if strings.Contains(original, "<![CDATA[") && !strings.Contains(value, "<") && a.charset.IsUTF8() {
		value = "<![CDATA[" + strings.ReplaceAll(html.UnescapeString(value), "]]>", `]]\u003E`) + "]]>"
	}
	before := original[:len(original)-len(strings.TrimLeft(original, androidSpace))]
	after := original[len(strings.TrimRight(original, androidSpace)):]
	if strings.HasSuffix(strings.TrimRight(original, androidSpace), `\`) { // which made the space text
		after = ""
	}
	return before + value + after
}

// setContent fills an element that was empty.
func (a *androidEditor) setContent(e *entry, content string) error {
	if e.afterValue() != "" {
		return a.write(e.line, e.value, content)
	}
	slash := lines.Span{From: e.span.To - len("/>"), To: e.span.To}
	return a.write(e.line, slash, ">"+content+"</"+elementName(e)+">")
}

// namespacesOf returns the declarations in some XML, by prefix.
func namespacesOf(text string) map[string]string {
	declarations := map[string]string{}
	for _, match := range namespacePattern.FindAllStringSubmatch(text, -1) {
		declarations[match[1]] = " " + strings.TrimSpace(match[0])
	}
	return declarations
}

// write replaces a span, and declares the namespaces that the new text needs.
func (a *androidEditor) write(line int, s lines.Span, text string) error {
	end := a.root.span.From + len(elementName(a.root)) + len("<")
	for _, match := range prefixPattern.FindAllStringSubmatch(text, -1) {
		prefix := match[1]
		declaration := cmp.Or(a.offered[prefix], usualNamespaces[prefix])
		if declaration == "" || a.declared[prefix] != "" {
			continue
		}
		a.declared[prefix] = declaration
		if err := a.replaceXML(line, lines.Span{From: end, To: end}, declaration); err != nil {
			return err
		}
	}
	return a.replaceXML(line, s, a.withOwnLineEnds(text))
}

func elementName(e *entry) string {
	tag := e.beforeValue()
	return tag[1:strings.IndexAny(tag, androidSpace+"/>")]
}

// spaceBefore returns the white space that sets an element apart: at most a line break and an indent.
func (a *androidEditor) spaceBefore(e *entry) string {
	before := a.content[:e.span.From]
	space := before[len(strings.TrimRight(before, androidSpace)):]
	if at := strings.LastIndexByte(space, '\n'); at >= 0 {
		return a.newline + space[at+1:]
	}
	return space
}

func (a *androidEditor) rearrange(c rearrangement) error {
	closing := cmp.Or(a.spaceBefore(c.parent), a.newline)
	space := closing + androidIndent
	if len(c.parent.children) > 0 {
		space = a.spaceBefore(c.parent.children[0])
	}
	var added strings.Builder
	for _, e := range c.added {
		if a.offered == nil {
			a.offered = namespacesOf(e.raw)
		}
		added.WriteString(space + a.element(e, space))
	}
	if c.parent.afterValue() == "" {
		return a.setContent(c.parent, added.String()+closing)
	}
	at := c.parent.value.From
	if c.after != nil {
		at = c.after.span.To + trailingCommentLength(a.content[c.after.span.To:])
	}
	if err := a.write(c.parent.line, lines.Span{From: at, To: at}, added.String()); err != nil {
		return err
	}
	for _, e := range c.removed {
		before := strings.TrimRight(a.content[:e.span.From], androidSpace)
		if err := a.replaceXML(e.line, lines.Span{From: len(before), To: e.span.To}, ""); err != nil {
			return err
		}
	}
	return nil
}

// trailingCommentLength measures a comment on the same line at the start of rest, with the space before it.
func trailingCommentLength(rest string) int {
	comment, ok := strings.CutPrefix(strings.TrimLeft(rest, " \t"), "<!--")
	if !ok {
		return 0
	}
	_, after, _ := strings.Cut(comment, "-->")
	return len(rest) - len(after)
}

// element writes an entry that is being added. space is what sets it apart from its siblings.
func (a *androidEditor) element(e *entry, space string) string {
	start := e.beforeValue()
	if e.class != "" {
		start = withAttribute(start, "quantity", e.class)
	}
	switch {
	case e.kind == groupEntry:
		inner := space + strings.TrimLeft(space, "\r\n")
		var items strings.Builder
		for _, item := range e.children {
			items.WriteString(inner + a.element(item, inner))
		}
		return start + items.String() + space + e.afterValue()
	case e.kind == fixedEntry || e.empty():
		return start + e.value.Of(e.raw) + e.afterValue()
	}
	return start + a.laidOut(e, e.translation) + e.afterValue()
}
