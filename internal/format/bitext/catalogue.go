package bitext

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/targum-mt/targum/internal/format/lines"
	"github.com/targum-mt/targum/internal/text/langtag"
)

// A message is an entry of a gettext catalogue, PO or MO.
type message struct {
	originals                   []string // the singular, then any plural
	translations                []string
	hasContext, fuzzy, obsolete bool
}

func (m *message) isHeader() bool { return !m.obsolete && !m.hasContext && m.originals[0] == "" }

func (m *message) untranslated() bool { return strings.Join(m.translations, "") == "" }

// original is the text that a plural form translates. A language's only form serves as the plural.
func (m *message) original(form, forms int) string {
	if form == 0 && forms > 1 {
		return m.originals[0]
	}
	return m.originals[len(m.originals)-1]
}

// A catalogueHeader is lines of the form "Name: value".
type catalogueHeader string

func (h catalogueHeader) field(name string) string {
	for line := range strings.Lines(string(h)) {
		if key, value, _ := strings.Cut(line, ":"); strings.EqualFold(key, name) {
			return strings.TrimSpace(value)
		}
	}
	return ""
}

// languages returns those that the header states.
func (h catalogueHeader) languages() (from, to string) {
	to, _, _ = strings.Cut(h.field("Language"), ".") // as in de_DE.UTF-8
	if _, isTag := langtag.Parse(to); !isTag {
		to = cmp.Or(languageNamed(to), to)
	}
	return h.field("X-Source-Language"), to
}

// localeInPath matches the two places where gettext's conventions put a catalogue's language.
var localeInPath = regexp.MustCompile(`([^/]+)/LC_MESSAGES/[^/]+$|(?:^|/)([a-z]{2}(?:_[A-Z]{2})?)\.[a-z]+$`)

func languageOfPath(path string) string {
	match := localeInPath.FindStringSubmatch(filepath.ToSlash(lines.PlainName(path)))
	if match == nil {
		return ""
	}
	if _, ok := langtag.Parse(match[1] + match[2]); !ok {
		return ""
	}
	return match[1] + match[2]
}

// A catalogue turns messages into a file's pairs.
type catalogue struct {
	*File
	oriented, backwards bool
}

// orient settles the direction. Originals are English, as gettext has it, unless the header says otherwise.
func (c *catalogue) orient(header catalogueHeader) error {
	from, to := header.languages()
	to = cmp.Or(to, languageOfPath(c.Name))
	assumed := from == "" && (to != "" || newMatcher(c.options).knows("en"))
	if assumed {
		from = "en"
	}
	if c.backwards, c.oriented = c.languages.orient(from, to); !c.oriented {
		cause := c.languages.mismatch()
		if assumed && c.languages.knows(to) && !c.languages.knows(from) {
			cause += "; if its msgids are not English, name their language in an X-Source-Language header"
		}
		return noPairs(c.Name, cause)
	}
	if sides := c.languages.wanted; to == "" {
		if c.backwards {
			slices.Reverse(sides[:])
		}
		c.guess = fmt.Sprintf("it states no language, so msgid is taken as %s and msgstr as %s", sides[0], sides[1])
	}
	return nil
}

// credits are the msgids under which translators list their names.
var credits = []string{"translator-credits", "translator_credits", "Your names", "Your emails"}

func (c *catalogue) add(m *message) error {
	switch {
	case m.obsolete:
		c.skipped["obsolete"]++
	case m.isHeader() && (!c.oriented || !m.untranslated()): // some tools leave an empty entry at the end
		return c.orient(catalogueHeader(m.translations[0]))
	case m.untranslated():
		c.skipped[untranslated]++
	case m.fuzzy:
		c.skipped["fuzzy"]++
	case slices.Contains(credits, m.originals[0]):
		c.skipped["translators' credits"]++
	default:
		return c.giveForms(m)
	}
	return nil
}

func (c *catalogue) giveForms(m *message) error {
	if !c.oriented {
		if err := c.orient(""); err != nil {
			return err
		}
	}
	for form, translation := range m.translations {
		if translation == "" {
			c.skipped[untranslated]++
		} else if err := c.giveOriented(c.backwards, m.original(form, len(m.translations)), translation); err != nil {
			return err
		}
	}
	return nil
}
