package markup

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/net/html"
)

// A Term is a span of a run's Plain whose translation is given.
type Term struct {
	Span
	Translation string
}

const xmlAttribute = `\s+(` + xmlName + `)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"'<>]+))`

var (
	attributePattern = regexp.MustCompile(xmlAttribute)
	startTagPattern  = regexp.MustCompile(`<(` + xmlName + `)(?:` + xmlAttribute + `)+\s*/?>`)
)

// attributeValue reads a match of attributePattern, in which only one way of quoting matched.
func attributeValue(match []string) string { return strings.Join(match[2:], "") }

// A mosesTag is a start tag that gives a translation.
type mosesTag struct {
	Span
	name, translation string
}

// ParseMoses takes Moses's input markup, <name translation="…">words</name>,
// out of a line. All other text is literal. A tag that is unclosed, nested or
// has no words is an error. Only Plain and Source of the run are of use.
func ParseMoses(line string) (run *Run, terms []Term, err error) {
	run = &Run{}
	var plain strings.Builder
	keep := func(s Span) {
		plain.WriteString(s.of(line))
		run.source.add(s.len(), s)
	}
	offset := 0
	for _, tag := range mosesTags(line) {
		if tag.Start < offset {
			return nil, nil, fmt.Errorf("%s lies inside another tag that gives a translation", tag.of(line))
		}
		endTag := "</" + tag.name + ">"
		words, _, closed := strings.Cut(line[tag.End:], endTag)
		if strings.HasSuffix(tag.of(line), "/>") || closed && strings.TrimSpace(words) == "" {
			return nil, nil, fmt.Errorf("%s has no words to translate", tag.of(line))
		}
		if !closed {
			return nil, nil, fmt.Errorf("%s has no %s", tag.of(line), endTag)
		}
		keep(Span{offset, tag.Start})
		start := plain.Len()
		keep(Span{tag.End, tag.End + len(words)})
		span := trim(plain.String(), Span{start, plain.Len()}, unicode.IsSpace)
		terms = append(terms, Term{span, tag.translation})
		offset = tag.End + len(words) + len(endTag)
	}
	keep(Span{offset, len(line)})
	run.Plain = plain.String()
	return run, terms, nil
}

func mosesTags(line string) []mosesTag {
	var tags []mosesTag
	for _, match := range startTagPattern.FindAllStringSubmatchIndex(line, -1) {
		tag, name := Span{match[0], match[1]}, line[match[2]:match[3]]
		for _, attribute := range attributePattern.FindAllStringSubmatch(tag.of(line), -1) {
			if key := attribute[1]; key == "translation" || key == "english" {
				first, _, _ := strings.Cut(attributeValue(attribute), "||")
				tags = append(tags, mosesTag{tag, name, html.UnescapeString(strings.TrimSpace(first))})
				break
			}
		}
	}
	return tags
}

// Moses's tokeniser writes as XML entities the characters that its formats reserve.
var (
	mosesEscaper = strings.NewReplacer(
		"&", "&amp;", "|", "&#124;", "<", "&lt;", ">", "&gt;", "'", "&apos;", `"`, "&quot;", "[", "&#91;", "]", "&#93;")
	mosesUnescaper = strings.NewReplacer(
		"&amp;", "&", "&#124;", "|", "&lt;", "<", "&gt;", ">", "&apos;", "'", "&quot;", `"`, "&#91;", "[", "&#93;", "]")
)

// EscapeMoses spells text as Moses's tokeniser does.
func EscapeMoses(text string) string { return mosesEscaper.Replace(text) }

// UnescapeMoses undoes EscapeMoses.
func UnescapeMoses(text string) string { return mosesUnescaper.Replace(text) }
