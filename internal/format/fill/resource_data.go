package fill

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/targum-mt/targum/internal/format/lines"
)

// JSON and YAML say nothing of what their strings mean. This file has the conventions of the libraries that use them.

// maxNesting bounds the recursion over a file's groups.
const maxNesting = 100

func (d *document) errTooDeep(line int) error {
	return lines.ErrorAt(d.name, line, fmt.Sprintf("its values are nested over %d deep", maxNesting))
}

// interpret finds the plural forms and inline codes among a file's strings, and fixes those that are not for people.
func interpret(top *entry, language string) {
	if isWebExtension(top) {
		for _, e := range top.children {
			keepOnly(e, "message")
		}
	}
	interpretEntry(&entry{}, top, sourceClasses(language))
}

func interpretEntry(parent, e *entry, classes []string) {
	switch {
	case e.kind == fixedEntry:
	case isMetadata(parent, e):
		fix(e)
	case e.kind == groupEntry:
		interpretRecord(e)
		markForms(e, classes)
		for _, child := range e.children {
			interpretEntry(e, child, classes)
		}
		keyByID(e)
	case e.class == "" && !e.empty() && !forPeople(e.key, e.text):
		fix(e)
	default:
		findCodes(e)
	}
}

// fix keeps an entry from being translated. A group stays one, so that it can be copied.
func fix(e *entry) {
	if e.kind == messageEntry {
		e.kind = fixedEntry
	}
	for _, child := range e.children {
		fix(child)
	}
}

func (e *entry) child(key string) *entry {
	if at := slices.IndexFunc(e.children, func(c *entry) bool { return c.key == key }); at >= 0 {
		return e.children[at]
	}
	return nil
}

// notes are the keys with which a message's record speaks to translators and tools.
var notes = []string{
	"description", "placeholders", "id", "hash", "comment", "context", "meaning", "developer_comment", "example",
}

// isRecordOf says whether a group holds one text under a key, and otherwise only notes.
func isRecordOf(e *entry, key string) bool {
	isOther := func(c *entry) bool { return c.key != key && !slices.Contains(notes, c.key) }
	return e.child(key) != nil && !slices.ContainsFunc(e.children, isOther)
}

// isWebExtension looks at the whole file, since another application may show the description of its message.
func isWebExtension(top *entry) bool {
	records := 0
	for _, e := range top.children {
		if isRecordOf(e, "message") {
			records++
		}
	}
	return records*10 > len(top.children)*9
}

// interpretRecord knows the records of FormatJS and of go-i18n, which Hugo uses.
func interpretRecord(e *entry) {
	switch {
	case e.child("defaultMessage") != nil && (e.child("id") != nil || isRecordOf(e, "defaultMessage")):
		keepOnly(e, "defaultMessage")
	case e.child("id") != nil && isRecordOf(e, "translation"):
		keepOnly(e, "translation")
	}
}

// keepOnly leaves one child of a record to be translated.
func keepOnly(record *entry, key string) {
	record.whole = true
	for _, e := range record.children {
		if e.key != key {
			fix(e)
		}
	}
}

// flattenLike puts the text of each record in its place, if the translation has only texts, as FormatJS's do.
func flattenLike(source, target *entry) {
	isGroup := func(e *entry) bool { return e.kind == groupEntry }
	if source.list || len(target.children) == 0 || slices.ContainsFunc(target.children, isGroup) {
		return
	}
	for i, record := range source.children {
		if text := record.child("defaultMessage"); text != nil && record.whole {
			source.children[i] = new(*text)
			source.children[i].key = record.key
		}
	}
}

// keyByID lets the records of a list be found by their ids, in whatever order a translation has them.
func keyByID(list *entry) {
	for _, e := range list.children {
		if id := e.child("id"); list.list && id != nil && id.kind == fixedEntry && id.text != "" {
			e.key = "id " + id.text
		}
	}
}

var (
	metadataKey = regexp.MustCompile(`^(?:\$(?:schema|id|ref|comment)|@metadata|@@\w+|//.*|_+comments?_*|<<)$`)
	// railsSettings are groups and keys under which Rails keeps a locale's settings.
	railsSettings = map[[2]string]bool{
		{"date", "formats"}: true, {"time", "formats"}: true, {"date", "order"}: true,
		{"i18n", "plural"}: true, {"i18n", "transliterate"}: true,
	}
)

func isMetadata(parent, e *entry) bool {
	return metadataKey.MatchString(e.key) || railsSettings[[2]string{parent.key, e.key}]
}

const datePart = `(?:[Yy]{2,4}|M{1,4}|D{1,2}o?|d{1,4}|E{1,4}|[Hh]{1,2}|mm|ss|[Aa])`

var (
	// technicalWord matches an address, a file's name, a colour, a locale, a symbol or an identifier.
	technicalWord = regexp.MustCompile(`^(?:(?:[a-z][a-z0-9+.-]*://|mailto:|tel:|data:|www\.|\.{0,2}/\w+/)\S+|` +
		`[\w.+-]+@[\w-]+\.[\w.]+|[\w./-]+\.(?:png|jpe?g|gif|svg|webp|ico|html?|css|js|json|md|pdf|mp[34])|` +
		`#[[:xdigit:]]{3,8}|[a-z]{2,3}(?:[-_](?:[A-Z]{2}|Latn|Cyrl|Arab|Han[st]))+|ltr|rtl|:\w+|\w+_\w+)$`)
	colourFunction = regexp.MustCompile(`^(?:rgb|hsl)a?\([\d\s.,%/]+\)$`)
	dateFormat     = regexp.MustCompile(`^` + datePart + `(?:[\s,./:-]+` + datePart + `)+$`)
	directive      = regexp.MustCompile(`%[-_^0]?[A-Za-z]`)
	dateDirective  = regexp.MustCompile(`%[-_^0]?[YyHMBb]\b`)

	// A setting's key may also be that of a label, but a label is seldom one word in lower case.
	settingKeys = []string{
		"id", "key", "type", "icon", "slug", "code", "locale", "lang", "language", "color", "colour", "round_mode",
	}
	settingValue = regexp.MustCompile(`^[a-z][\w.:/-]*$`)
)

func forPeople(key, text string) bool {
	switch {
	case !strings.ContainsFunc(text, unicode.IsLetter):
		return false
	case strings.Contains(text, "%"):
		isDate := dateDirective.MatchString(text) && len(directive.FindAllString(text, 2)) == 2
		if isDate || !strings.ContainsFunc(directive.ReplaceAllString(text, ""), unicode.IsLetter) {
			return false
		}
	case slices.Contains(settingKeys, key) && settingValue.MatchString(text):
		return false
	}
	isTechnical := !strings.Contains(text, " ") && technicalWord.MatchString(text)
	return !isTechnical && !colourFunction.MatchString(text) && !dateFormat.MatchString(text)
}
