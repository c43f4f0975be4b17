package bitext

import (
	"cmp"
	"html"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
)

// The marks for review in XLIFF 1 and 2. The latter has no such state, and leaves sub-states to each tool.
const (
	reviewState    = "needs-review-translation"
	reviewSubState = "targum:mt-needs-review"
)

func (d *document) fillXLIFF() (filled int, err error) {
	var plainSegments, codedSegments []*xliffSegment
	unstated := map[span]bool{} // roots that need a trgLang
	err = parseXLIFF(d.text(), func(s *xliffSegment) error {
		if s.locked {
			return nil
		}
		if s.untranslated() && !blank(plain(s.source.pieces)) {
			if slices.ContainsFunc(s.model().pieces, func(p piece) bool { return p.kind != words }) {
				codedSegments = append(codedSegments, s)
			} else {
				plainSegments = append(plainSegments, s)
			}
			if s.version2 && !strings.Contains(d.at(s.root), "trgLang") {
				unstated[s.root] = true
			}
		}
		return d.checkLanguages(s.line, s.from, s.to)
	})
	if err != nil {
		return 0, err
	}
	for root := range unstated {
		language := html.EscapeString(strings.ReplaceAll(d.options.Target, "_", "-"))
		if err := d.replaceXML(1, root, withAttribute(d.at(root), "trgLang", language)); err != nil {
			return 0, err
		}
	}
	if err := d.fillPlainSegments(plainSegments); err != nil {
		return 0, err
	}
	return len(plainSegments) + len(codedSegments), d.fillCodedSegments(codedSegments)
}

// model is the text that a target mirrors and follows.
func (s *xliffSegment) model() *xliffText {
	if s.segmented.name != "" {
		return &s.segmented
	}
	return &s.source
}

func (d *document) fillPlainSegments(segments []*xliffSegment) error {
	texts := make([]string, len(segments))
	for i, s := range segments {
		texts[i] = plain(s.model().pieces)
	}
	translations, err := d.translate(texts, false)
	for i := 0; err == nil && i < len(segments); i++ {
		err = d.setTarget(segments[i], d.escapeXML(translations[i]))
	}
	return err
}

func (d *document) fillCodedSegments(segments []*xliffSegment) error {
	texts, codes := make([]string, len(segments)), make([][]code, len(segments))
	for i, s := range segments {
		texts[i], codes[i] = toHTML(s.model().pieces)
	}
	translations, err := d.translate(texts, true)
	if err != nil {
		return err
	}
	for i, s := range segments {
		content, ok := d.fromHTML(translations[i], codes[i])
		if !ok {
			return lineError(d.name, s.line, "its translation lost, repeated or crossed an inline code")
		}
		if err := d.setTarget(s, content); err != nil {
			return err
		}
	}
	return nil
}

// setTarget writes a target that is marked for review, keeping the other attributes of one that was there.
func (d *document) setTarget(s *xliffSegment, content string) error {
	name, at, indent := s.target.name, s.target.span, ""
	tag := strings.TrimSuffix(strings.TrimSuffix(d.at(s.target.tag), ">"), "/") + ">"
	if name == "" {
		before := d.content[:s.source.from]
		name, at = strings.TrimSuffix(s.source.name, "source")+"target", span{s.model().to, s.model().to}
		tag, indent = "<"+name+">", before[len(strings.TrimRight(before, " \t\r\n")):]
		if value, ok := findAttribute(d.at(s.source.tag), "xml:space"); ok {
			tag = withAttribute(tag, "xml:space", d.at(s.source.tag)[value.from+1:value.to-1])
		}
	}
	var err error
	if s.version2 {
		err = d.replaceXML(s.line, s.tag, withAttribute(withAttribute(d.at(s.tag), "state", "translated"), "subState", reviewSubState))
	} else {
		tag = withAttribute(withAttribute(tag, "state", reviewState), "state-qualifier", "mt-suggestion")
		if s.approved { // which would tell other tools that the review is done
			err = d.replaceXML(s.line, s.tag, withAttribute(d.at(s.tag), "approved", "no"))
		}
	}
	return cmp.Or(err, d.replaceXML(s.line, at, indent+tag+content+"</"+name+">"))
}

func (d *document) replaceXML(line int, s span, with string) error {
	return d.replace(line, s, with, encoding.HTMLEscapeUnsupported(d.encoder()))
}

var xmlEscapes = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", "\r", "&#13;")

func (d *document) escapeXML(text string) string {
	return strings.ReplaceAll(xmlEscapes.Replace(text), "\n", d.newline)
}

var attributePattern = regexp.MustCompile(`\s([^\s=]+)\s*=\s*("[^"]*"|'[^']*')`)

// findAttribute returns where an attribute's quoted value lies in a start tag.
func findAttribute(tag, key string) (value span, ok bool) {
	for _, at := range attributePattern.FindAllStringSubmatchIndex(tag, -1) {
		if tag[at[2]:at[3]] == key {
			return span{at[4], at[5]}, true
		}
	}
	return span{}, false
}

// withAttribute changes or adds an attribute of a start tag.
func withAttribute(tag, key, value string) string {
	if at, ok := findAttribute(tag, key); ok {
		return tag[:at.from+1] + value + tag[at.to-1:]
	}
	return strings.TrimSuffix(tag, ">") + " " + key + `="` + value + `">`
}
