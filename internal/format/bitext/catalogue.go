package bitext

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/targum-mt/targum/internal/format/gettext"
	"github.com/targum-mt/targum/internal/format/lines"
	"github.com/targum-mt/targum/internal/text/langtag"
)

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
func (c *catalogue) orient(header gettext.Header) error {
	from, to := header.Languages()
	to = cmp.Or(to, languageOfPath(c.Name))
	assumed := from == "" && (to != "" || newMatcher(c.options).Knows("en"))
	if assumed {
		from = "en"
	}
	c.backwards, c.oriented = c.languages.Orient(from, to)
	if !c.oriented {
		cause := c.languages.Mismatch()
		if assumed && c.languages.Knows(to) && !c.languages.Knows(from) {
			cause += "; if its msgids are not English, name their language in an X-Source-Language header"
		}
		return noPairs(c.Name, cause)
	}
	if to == "" {
		sides := c.languages.Wanted
		if c.backwards {
			slices.Reverse(sides[:])
		}
		c.guess = fmt.Sprintf("it states no language, so msgid is taken as %s and msgstr as %s", sides[0], sides[1])
	}
	return nil
}

// credits are the msgids under which translators list their names.
var credits = []string{"translator-credits", "translator_credits", "Your names", "Your emails"}

func (c *catalogue) add(m *gettext.Message) error {
	switch {
	case m.Obsolete:
		c.skip("obsolete")
	case m.IsHeader() && (!c.oriented || !m.Untranslated()): // some tools leave an empty entry at the end
		return c.orient(gettext.Header(m.Translations[0]))
	case m.Untranslated():
		c.skip(untranslated)
	case m.Fuzzy:
		c.skip("fuzzy")
	case slices.Contains(credits, m.Originals[0]):
		c.skip("translators' credits")
	default:
		return c.giveForms(m)
	}
	return nil
}

func (c *catalogue) giveForms(m *gettext.Message) error {
	if !c.oriented {
		if err := c.orient(""); err != nil {
			return err
		}
	}
	for form, translation := range m.Translations {
		if translation == "" {
			c.skip(untranslated)
		} else if err := c.giveOriented(c.backwards, m.Original(form, len(m.Translations)), translation); err != nil {
			return err
		}
	}
	return nil
}
