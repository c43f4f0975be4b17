package fill

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"github.com/targum-mt/targum/internal/format/gettext"
	"github.com/targum-mt/targum/internal/format/lines"
)

func init() {
	register(format{
		name:        "po",
		bilingual:   true,
		extensions:  []string{".po", ".pot"},
		declaration: gettext.PODeclaration,
		check:       func(t lines.Text) error { return gettext.ParsePO(t, func(*gettext.Entry) error { return nil }) },
		segments:    poSegments,
	})
}

var pluralCount = regexp.MustCompile(`nplurals\s*=\s*([1-9]\d?)\b`)

func poSegments(d *document) (segments []segment, err error) {
	plurals := 0 // a template's header has no number, so its entries show it
	err = gettext.ParsePO(d.text(), func(e *gettext.Entry) error {
		switch {
		case e.Obsolete:
		case e.IsHeader():
			header := gettext.Header(e.Translations[0])
			if match := pluralCount.FindStringSubmatch(header.Field("Plural-Forms")); match != nil {
				plurals, _ = strconv.Atoi(match[1]) // the pattern admits only digits
			}
			from, to := header.Languages()
			return d.checkLanguages(e.Line, from, to)
		case e.Untranslated() && !lines.Blank(e.Originals[0]):
			splice := func(translations []string) error {
				return d.fillPOEntry(e, gettext.Message{Originals: translations}, cmp.Or(plurals, len(e.Translations)))
			}
			segments = append(segments, segment{texts: e.Originals, splice: splice})
		}
		return nil
	})
	return segments, err
}

// fillPOEntry takes the translations of an entry's singular and plural as the originals of translated.
func (d *document) fillPOEntry(e *gettext.Entry, translated gettext.Message, forms int) error {
	fields := gettext.QuotePO("msgstr", translated.Originals[0])
	if len(e.Originals) > 1 {
		fields = nil
		for form := range forms {
			keyword := "msgstr[" + strconv.Itoa(form) + "]"
			fields = append(fields, gettext.QuotePO(keyword, translated.Original(form, forms))...)
		}
	}
	at, flag := e.BodyAt, "#, fuzzy"+d.newline
	if e.Fuzzy {
		flag = ""
	} else if e.FlagsAt > 0 {
		at, flag = e.FlagsAt, " fuzzy,"
	}
	return cmp.Or(d.replace(e.Line, lines.Span{From: at, To: at}, flag, d.encoder()),
		d.replace(e.Line, e.MsgstrAt, strings.Join(fields, d.newline), d.encoder()))
}
