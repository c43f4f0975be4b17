// Package gettext parses gettext's message catalogues: PO files, and the MO files that are compiled from them.
package gettext

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/targum-mt/targum/internal/text/langtag"
	"github.com/targum-mt/targum/internal/text/plural"
)

// A Message is an entry of a gettext catalogue, PO or MO.
type Message struct {
	Originals                   []string // the singular, then any plural
	Translations                []string
	Context                     string
	hasContext, Fuzzy, Obsolete bool
}

// IsHeader reports whether the translation is the catalogue's Header.
func (m *Message) IsHeader() bool { return !m.Obsolete && !m.hasContext && m.Originals[0] == "" }

// Untranslated reports whether every form is empty.
func (m *Message) Untranslated() bool { return strings.Join(m.Translations, "") == "" }

// Original is the text that a plural form translates.
func (m *Message) Original(rule *Rule, form int) string {
	singular, general := m.Originals[0], m.Originals[len(m.Originals)-1]
	if plural.TakesSingular(rule.Counts(form), plural.SamePlaceholders(singular, general)) {
		return singular
	}
	return general
}

// credits matches the msgids and contexts under which translators list their names.
var credits = regexp.MustCompile(
	`^(?:translators?[-_ ]credits$|(?i:translators?[-_]credits)$|(?:_: )?[A-Z]+[ _](?:OF|FOR)[ _]TRANSLATORS\b)`)

// IsCredits reports whether the translation is to be the translators' names or addresses.
func (m *Message) IsCredits() bool {
	original := m.Originals[0]
	return credits.MatchString(m.Context) || credits.MatchString(original) ||
		original == "Your names" || original == "Your emails"
}

// A Header is lines of the form "Name: value".
type Header string

// Field returns the value for a name in any letter case, or nothing.
func (h Header) Field(name string) string {
	for line := range strings.Lines(string(h)) {
		if key, value, _ := strings.Cut(line, ":"); strings.EqualFold(key, name) {
			return strings.TrimSpace(value)
		}
	}
	return ""
}

// With returns the header with a value for a name.
func (h Header) With(name, value string) Header {
	fields := strings.FieldsFunc(string(h), func(r rune) bool { return r == '\n' })
	at := slices.IndexFunc(fields, func(field string) bool {
		key, _, _ := strings.Cut(field, ":")
		return strings.EqualFold(key, name)
	})
	if at < 0 {
		at, fields = len(fields), append(fields, "")
	}
	fields[at] = name + ": " + value
	return Header(strings.Join(fields, "\n") + "\n")
}

// Languages returns those that the header states.
func (h Header) Languages() (from, to string) {
	to, _, _ = strings.Cut(h.Field("Language"), ".") // as in de_DE.UTF-8
	if _, isTag := langtag.Parse(to); !isTag {
		to = cmp.Or(langtag.Named(to), to)
	}
	if from = h.Field("X-Source-Language"); from == "C" { // the locale of untranslated programs
		from = ""
	}
	return from, to
}
