package markup

import (
	"cmp"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// A startTag is the name and attributes of an HTML tag, with all names in lower case.
type startTag struct {
	name       string
	attributes map[string]string
}

// labels says, for each attribute that can be for people to read, whether it is so in a tag.
var labels = map[string]func(startTag) bool{
	"alt":                  always,
	"aria-description":     always,
	"aria-label":           always,
	"aria-placeholder":     always,
	"aria-roledescription": always,
	"aria-valuetext":       always,
	"placeholder":          always,
	"abbr":                 only("td", "th"),
	"label":                only("optgroup", "option", "track"),
	"summary":              only("table"),
	"content":              startTag.describesPage,
	"title":                startTag.hasTooltip,
	"value":                startTag.isButton,
}

func always(startTag) bool { return true }

func only(names ...string) func(startTag) bool {
	return func(t startTag) bool { return slices.Contains(names, t.name) }
}

var descriptionPattern = regexp.MustCompile(`(?i)^(?:(?:og|twitter):)?(?:description|keywords|title|image:alt)$`)

func (t startTag) describesPage() bool {
	return t.name == "meta" && descriptionPattern.MatchString(cmp.Or(t.attributes["name"], t.attributes["property"]))
}

// isButton leaves out the buttons whose value is sent with the form.
func (t startTag) isButton() bool {
	kind := strings.ToLower(t.attributes["type"])
	return t.name == "input" && (kind == "button" || kind == "reset" || kind == "submit" && t.attributes["name"] == "")
}

// hasTooltip is false where the title is a name: that of a style sheet, or of the page that a link leads to.
func (t startTag) hasTooltip() bool {
	return t.name != "link" && t.name != "style" && !namesPage(t.attributes["title"], t.attributes["href"])
}

// namesPage reports whether an address spells out a title, short words aside.
func namesPage(title, address string) bool {
	const short, longest = 3, 2000
	if unescaped, err := url.PathUnescape(address); err == nil {
		address = unescaped
	}
	wordsOf := func(text string) []string {
		return strings.FieldsFunc(strings.ToLower(head(text, longest)), func(r rune) bool { return !isAlphanumeric(r) })
	}
	spelled, found := wordsOf(address), false
	for _, word := range wordsOf(title) {
		if slices.Contains(spelled, word) {
			found = true
		} else if utf8.RuneCountInString(word) > short {
			return false
		}
	}
	return found
}

// findLabels returns the values of the attributes that are for people, but for those that are to be left alone.
func findLabels(document string, nodes []node) []Inset {
	var insets []Inset
	for i := 0; i < len(nodes); i++ {
		n := nodes[i]
		if n.kind != endNode && n.traits&(labelled|optedOut) == labelled {
			insets = appendLabels(insets, document, n.Span)
		}
		if n.traits&untranslated != 0 {
			i = n.last
		}
	}
	return insets
}

// The tokeniser does not say where an attribute lies, so this follows the standard's rules for them.
var htmlAttributePattern = regexp.MustCompile(`([^\s/>][^\s/>=]*)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]*)))?`)

func appendLabels(insets []Inset, document string, s Span) []Inset {
	text := s.of(document)
	nameEnd := strings.IndexAny(text, htmlSpace+"/>")
	tag := startTag{name: strings.ToLower(text[1:nameEnd]), attributes: map[string]string{}}
	s.Start += nameEnd
	values := map[string]Span{}
	for _, match := range htmlAttributePattern.FindAllStringSubmatchIndex(s.of(document), -1) {
		name := strings.ToLower(Span{match[2], match[3]}.shifted(s.Start).of(document))
		value := Span{max(match[4], match[6], match[8]), max(match[5], match[7], match[9])}
		if _, repeated := values[name]; !repeated && value.len() > 0 {
			values[name] = value.shifted(s.Start)
			tag.attributes[name] = values[name].of(document)
		}
	}
	for name, value := range values {
		if isLabel := labels[name]; isLabel != nil && isLabel(tag) {
			insets = appendInset(insets, attributeDialect(lastRune(document[:value.Start])), document, value)
		}
	}
	return insets
}
