package bitext

import (
	"bytes"
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/targum-mt/targum/internal/format/fill"
	"github.com/targum-mt/targum/internal/format/gettext"
	"github.com/targum-mt/targum/internal/format/lines"
	"github.com/targum-mt/targum/internal/format/qt"
	"github.com/targum-mt/targum/internal/format/xmlscan"
)

func init() {
	register(format{name: "Qt", extensions: fill.ExtensionsOf("qt"), read: readQt})
}

func readQt(f *File) error {
	return f.blobs[0].WithText(xmlscan.Declaration, f.options.Encoding, func(t lines.Text) error {
		if start, _ := t.Peek(256); !bytes.HasPrefix(bytes.TrimSpace(start), []byte("<")) {
			return noPairs(f.Name, "it is not XML, so not a Qt translation file")
		}
		c := qtCatalogue{catalogue: catalogue{File: f}}
		return qt.Parse(t, c.orientQt, c.addQt)
	})
}

// A qtCatalogue turns Qt's messages into gettext's, and those into pairs.
type qtCatalogue struct {
	catalogue
	forms int // that Qt's rule gives the language
}

// qtLocaleInName matches the language in a name like app_pt_BR.ts.
var qtLocaleInName = regexp.MustCompile(`(?:^|[_./\\-])([a-z]{2}(?:_[A-Z]{2})?)\.ts$`)

// orientQt settles the direction. Sources are English, as Qt has it, unless the file says otherwise.
func (c *qtCatalogue) orientQt(file qt.File) error {
	from, to := file.From, file.To
	if match := qtLocaleInName.FindStringSubmatch(lines.PlainName(c.Name)); match != nil {
		to = cmp.Or(to, match[1])
	}
	if from == "" && (to != "" || newMatcher(c.options).Knows("en")) {
		from = "en"
	}
	if c.backwards, c.oriented = c.languages.Orient(from, to); !c.oriented {
		return noPairs(c.Name, c.languages.Mismatch())
	}
	c.language = cmp.Or(to, c.options.Target)
	if to == "" {
		if c.backwards {
			c.language = c.options.Source
		}
		c.guess = fmt.Sprintf("it states no language, so its translations are taken as %s", c.language)
	}
	rule, err := qt.Rule(c.language)
	if err != nil {
		return err
	}
	c.forms = len(rule.Samples)
	c.rules = map[int]*gettext.Rule{c.forms: rule}
	return nil
}

func (c *qtCatalogue) addQt(m *qt.Message) error {
	c.line = m.Line
	switch {
	case m.Type != "" && m.Type != qt.Unfinished:
		c.skip("obsolete")
	case m.Translation.Blank():
		c.skip(untranslated)
	case m.Type == qt.Unfinished:
		c.skip(awaitingReview)
	default:
		return c.giveMessage(c.asGettext(m))
	}
	return nil
}

// asGettext keeps only the longest of length variants. Like lrelease, it drops the forms that Qt has no use for,
// such as the one for fractions that some tools add.
func (c *qtCatalogue) asGettext(m *qt.Message) *gettext.Message {
	longest := func(text string) string { return strings.SplitN(text, qt.VariantSeparator, 2)[0] }
	message := &gettext.Message{Context: m.Disambiguation()}
	for _, original := range m.Originals() {
		message.Originals = append(message.Originals, longest(original))
	}
	for _, form := range m.Translation.Forms {
		message.Translations = append(message.Translations, longest(form.Value))
	}
	if message.Translations == nil {
		message.Translations = []string{longest(m.Translation.Value)}
	}
	if m.Numerus {
		message.Translations = append(message.Translations, make([]string, c.forms)...)[:c.forms]
	}
	return message
}
