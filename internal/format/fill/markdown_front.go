package fill

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/targum-mt/targum/internal/format/lines"
)

// frontMatterPattern captures the YAML or the TOML that starts a page. Without a key, its fences are Markdown.
var frontMatterPattern = regexp.MustCompile(`\A\s*(?:---[ \t]*[\r\n]+` +
	`((?:#[^\r\n]*[\r\n]+)*["']?[\pL_$][\pL\d_.: -]*["']?:(?:[ \t][^\r\n]*)?[\r\n](?s:.*?[\r\n])??)(?:---|\.\.\.)|` +
	`\+\+\+[ \t]*[\r\n]+((?s:.*?[\r\n])??)\+\+\+)[ \t]*(?:[\r\n]|\z)`)

// fieldsForPeople are in lower case, and without the marks between their words.
var fieldsForPeople = strings.Fields(`title subtitle shorttitle linktitle sidebarlabel description summary excerpt
	abstract intro lead tagline caption`)

func isFieldForPeople(key string) bool {
	words := strings.FieldsFunc(strings.ToLower(key), func(r rune) bool { return r == '_' || r == '-' })
	return slices.Contains(fieldsForPeople, strings.Join(words, ""))
}

// frontMatter returns the segments of a page's front matter, and where that ends.
func (d *document) frontMatter() (segments []segment, end int, err error) {
	at := frontMatterPattern.FindStringSubmatchIndex(d.content)
	switch {
	case at == nil:
		return nil, 0, nil
	case at[2] < 0:
		return d.tomlFields(lines.Span{From: at[4], To: at[5]}), at[1], nil
	}
	segments, err = d.yamlFields(at[3])
	return segments, at[1], err
}

// yamlFields reads the start of a page as a file of its own, with the same offsets and lines.
func (d *document) yamlFields(end int) (segments []segment, err error) {
	front := new(*d)
	front.content = d.content[:end]
	r, err := readYAML(front)
	if err != nil {
		return nil, err
	}
	for _, top := range r.root.children {
		for _, e := range top.children {
			if e.kind == messageEntry && !e.empty() && isFieldForPeople(e.key) {
				splice := func(translations []string) error { return r.editor.set(e, translations[0]) }
				segments = append(segments, segment{texts: []string{e.text}, splice: splice})
			}
		}
	}
	d.finish = func() error {
		d.edits = append(d.edits, front.edits...)
		return nil
	}
	return segments, nil
}

// tomlField captures a key and its string. It also matches what may hide one: a long string, and all from a table on.
var tomlField = regexp.MustCompile(`(?s:""".*?"""|'''.*?'''|(?m:^)\[.*)|` +
	`(?m:^)([\w-]+)[ \t]*=[ \t]*("(?:[^"\\\r\n]|\\.)+"|'[^'\r\n]+')`)

var tomlEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`)

// tomlFields finds the strings of one line that come before any table.
func (d *document) tomlFields(front lines.Span) (segments []segment) {
	matter := d.at(front)
	for _, at := range tomlField.FindAllStringSubmatchIndex(matter, -1) {
		if at[2] < 0 || !isFieldForPeople(matter[at[2]:at[3]]) {
			continue
		}
		value := lines.Span{From: front.From + at[4], To: front.From + at[5]}
		text := strings.Trim(d.at(value), "'")
		if unquoted, err := strconv.Unquote(d.at(value)); err == nil {
			text = unquoted
		}
		splice := func(translations []string) error {
			return d.replace(0, value, `"`+tomlEscapes.Replace(translations[0])+`"`, d.encoder())
		}
		segments = append(segments, segment{texts: []string{text}, splice: splice})
	}
	return segments
}
