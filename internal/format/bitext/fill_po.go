package bitext

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var pluralCount = regexp.MustCompile(`nplurals\s*=\s*([1-9]\d?)\b`)

func (d *document) fillPO() (filled int, err error) {
	var entries []*poEntry
	var originals []string
	plurals := 0 // as in a template, whose entries show the number
	err = parsePO(d.text(), func(e *poEntry) error {
		switch {
		case e.obsolete:
		case e.isHeader():
			header := catalogueHeader(e.translations[0])
			if match := pluralCount.FindStringSubmatch(header.field("Plural-Forms")); match != nil {
				plurals, _ = strconv.Atoi(match[1]) // the pattern admits only digits
			}
			from, to := header.languages()
			return d.checkLanguages(e.line, from, to)
		case e.untranslated() && !blank(e.originals[0]):
			entries, originals = append(entries, e), append(originals, e.originals...)
		}
		return nil
	})
	if err != nil {
		return 0, err
	}
	translations, err := d.translate(originals, false)
	if err != nil {
		return 0, err
	}
	for _, e := range entries {
		n := len(e.originals)
		if err := d.fillPOEntry(e, message{originals: translations[:n]}, cmp.Or(plurals, len(e.translations))); err != nil {
			return 0, err
		}
		translations = translations[n:]
	}
	return len(entries), nil
}

// fillPOEntry takes the translations of an entry's singular and plural as the originals of translated.
func (d *document) fillPOEntry(e *poEntry, translated message, forms int) error {
	lines := quotePO("msgstr", translated.originals[0])
	if len(e.originals) > 1 {
		lines = nil
		for form := range forms {
			lines = append(lines, quotePO("msgstr["+strconv.Itoa(form)+"]", translated.original(form, forms))...)
		}
	}
	at, flag := e.bodyAt, "#, fuzzy"+d.newline
	if e.fuzzy {
		flag = ""
	} else if e.flagsAt > 0 {
		at, flag = e.flagsAt, " fuzzy,"
	}
	return cmp.Or(d.replace(e.line, span{at, at}, flag, d.encoder()),
		d.replace(e.line, e.msgstrAt, strings.Join(lines, d.newline), d.encoder()))
}

var poEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`, "\t", `\t`, "\a", `\a`, "\b", `\b`, "\f", `\f`, "\v", `\v`)

// quotePO writes a field as gettext does without wrapping: a text of several lines starts on a line of its own.
func quotePO(keyword, value string) []string {
	lines := slices.Collect(strings.Lines(value))
	if len(lines) != 1 {
		lines = slices.Insert(lines, 0, "")
	}
	for i, line := range lines {
		lines[i] = `"` + poEscapes.Replace(line) + `"`
	}
	lines[0] = keyword + " " + lines[0]
	return lines
}
