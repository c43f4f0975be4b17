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
	"github.com/targum-mt/targum/internal/text/plural"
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

// A Message is a pair with what tells it from others of the same source.
type Message struct {
	Source, Target string
	Context        string
	Counts         func(n int) bool // says which numbers a plural form is for; nil if it is none
}

// A catalogue turns messages into a file's pairs.
type catalogue struct {
	*File
	oriented, backwards bool
	language            string                // of the translations
	rules               map[int]*gettext.Rule // by their number of forms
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
	sides := c.languages.Wanted
	if c.backwards {
		slices.Reverse(sides[:])
	}
	c.language, c.rules = sides[1], map[int]*gettext.Rule{}
	if rule, _ := gettext.ParseRule(header.Field("Plural-Forms")); rule != nil { // a faulty one is guessed instead
		c.rules[len(rule.Samples)] = rule
	}
	if to == "" {
		c.guess = fmt.Sprintf("it states no language, so msgid is taken as %s and msgstr as %s", sides[0], sides[1])
	}
	return nil
}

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
	case m.IsCredits():
		c.skip("translators' credits")
	default:
		return c.giveMessage(m)
	}
	return nil
}

func (c *catalogue) giveMessage(m *gettext.Message) error {
	if !c.oriented {
		if err := c.orient(""); err != nil {
			return err
		}
	}
	if len(m.Originals) > 1 {
		return c.giveForms(m)
	}
	c.tell(Message{Source: m.Originals[0], Target: m.Translations[0], Context: m.Context})
	return c.giveOriented(c.backwards, m.Originals[0], m.Translations[0])
}

// tell passes on a message whose Source is the original.
func (c *catalogue) tell(m Message) {
	if c.backwards {
		m.Source, m.Target = m.Target, m.Source
	}
	if c.options.Messages != nil {
		c.options.Messages(m)
	}
}

func (c *catalogue) ruleFor(forms int) *gettext.Rule {
	if c.rules[forms] == nil {
		c.rules[forms] = gettext.GuessRule(c.language, forms)
	}
	return c.rules[forms]
}

// giveForms gives the form of most numbers last, since a memory keeps the last translation of a text.
func (c *catalogue) giveForms(m *gettext.Message) error {
	rule := c.ruleFor(len(m.Translations))
	usual := rule.Form(plural.Usual)
	for i := range rule.Samples {
		form := (usual + 1 + i) % len(rule.Samples)
		if m.Translations[form] == "" {
			c.skip(untranslated)
			continue
		}
		if !c.backwards {
			for _, original := range m.Originals {
				c.tell(Message{original, m.Translations[form], m.Context, rule.Counts(form)})
			}
		}
		for _, p := range c.pairsOfForm(m, rule, form) {
			if err := c.giveOriented(c.backwards, p.Source, p.Target); err != nil {
				return err
			}
		}
	}
	return nil
}

// pairsOfForm returns originals and their translations.
func (c *catalogue) pairsOfForm(m *gettext.Message, rule *gettext.Rule, form int) (pairs []Pair) {
	singular, general := m.Originals[0], m.Originals[1]
	original, translation := m.Original(rule, form), m.Translations[form]
	if form == rule.Form(1) && original != singular && !c.backwards {
		pairs = append(pairs, Pair{singular, forOne(m, translation)})
	}
	if !c.options.Teaching {
		return append(pairs, Pair{original, translation})
	}
	numbered := len(pairs)
	for _, text := range slices.Compact([]string{original, general}) { // Russian's first form is for "21 files" too
		if text != original && rule.Samples[form] == 1 {
			continue
		}
		if counted, ok := plural.Insert(text, rule.Samples[form]); ok {
			if target, ok := counted.InsertIn(translation); ok {
				pairs = append(pairs, Pair{counted.Text, target})
			}
		}
	}
	// A placeholder outside a plural message is best followed by the form of most numbers.
	if len(pairs) == numbered || original == singular || form == rule.Form(plural.Usual) {
		pairs = append(pairs, Pair{original, translation})
	}
	return pairs
}

// forOne makes a form that shows its count the translation of a singular that does not.
func forOne(m *gettext.Message, translation string) string {
	counted, ok := plural.Insert(m.Originals[1], 1)
	if !ok || plural.SamePlaceholders(m.Originals[0], translation) {
		return translation
	}
	one, _ := counted.InsertIn(translation)
	return cmp.Or(one, translation)
}
