// Package gettext parses gettext's message catalogues: PO files, and the MO files that are compiled from them.
package gettext

import (
	"cmp"
	"strings"

	"github.com/targum-mt/targum/internal/text/langtag"
)

// A Message is an entry of a gettext catalogue, PO or MO.
type Message struct {
	Originals                   []string // the singular, then any plural
	Translations                []string
	hasContext, Fuzzy, Obsolete bool
}

// IsHeader reports whether the translation is the catalogue's Header.
func (m *Message) IsHeader() bool { return !m.Obsolete && !m.hasContext && m.Originals[0] == "" }

// Untranslated reports whether every form is empty.
func (m *Message) Untranslated() bool { return strings.Join(m.Translations, "") == "" }

// Original is the text that a plural form translates. A language's only form serves as the plural.
func (m *Message) Original(form, forms int) string {
	if form == 0 && forms > 1 {
		return m.Originals[0]
	}
	return m.Originals[len(m.Originals)-1]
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

// Languages returns those that the header states.
func (h Header) Languages() (from, to string) {
	to, _, _ = strings.Cut(h.Field("Language"), ".") // as in de_DE.UTF-8
	if _, isTag := langtag.Parse(to); !isTag {
		to = cmp.Or(langtag.Named(to), to)
	}
	return h.Field("X-Source-Language"), to
}
