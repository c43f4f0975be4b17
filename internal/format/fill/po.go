package fill

import (
	"cmp"
	"slices"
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

// A poFile is what filling needs to know of a catalogue.
type poFile struct {
	header *gettext.Entry   // or nil
	empty  []*gettext.Entry // those to fill in
	forms  int              // that its translated plural entries have, or 0
}

// textDirection is the msgid whose translation is a setting of GTK's.
const textDirection = "default:LTR"

func (d *document) readPO() (f poFile, err error) {
	err = gettext.ParsePO(d.text(), func(e *gettext.Entry) error {
		switch {
		case e.Obsolete:
		case e.IsHeader():
			f.header = cmp.Or(f.header, e)
			from, to := gettext.Header(e.Translations[0]).Languages()
			return d.checkLanguages(e.Line, from, to)
		case !e.Untranslated():
			if len(e.Originals) > 1 {
				f.forms = len(e.Translations)
			}
		case !lines.Blank(e.Originals[0]) && !e.IsCredits() && e.Originals[0] != textDirection:
			f.empty = append(f.empty, e)
		}
		return nil
	})
	return f, err
}

func poSegments(d *document) (segments []segment, err error) {
	f, err := d.readPO()
	if err != nil || f.empty == nil {
		return nil, err
	}
	rule, err := d.settlePORule(f)
	if err != nil {
		return nil, err
	}
	for _, e := range f.empty {
		segments = append(segments, d.poSegment(e, rule))
	}
	return segments, nil
}

// settlePORule returns the catalogue's plural rule. A template is given the target's, and the target's name.
func (d *document) settlePORule(f poFile) (*gettext.Rule, error) {
	var header gettext.Header
	if f.header != nil {
		header = gettext.Header(f.header.Translations[0])
	}
	stated := header.Field("Plural-Forms")
	needed := slices.ContainsFunc(f.empty, func(e *gettext.Entry) bool { return len(e.Originals) > 1 })
	isTemplate := strings.Contains(stated, "INTEGER") || hasNoCharset(header)
	if !needed && !isTemplate {
		return nil, nil
	}
	rule, err := gettext.ParseRule(stated)
	switch {
	case err != nil:
		return nil, lines.ErrorAt(d.name, f.header.Line, err.Error())
	case rule != nil && !isTemplate:
		return rule, nil
	case rule != nil:
	case f.forms > 0:
		rule = gettext.GuessRule(d.options.Target, f.forms)
	default:
		rule = gettext.UsualRule(d.options.Target)
	}
	return rule, d.completePOHeader(f.header, header.With("Plural-Forms", rule.Text))
}

func hasNoCharset(h gettext.Header) bool {
	return strings.HasSuffix(h.Field("Content-Type"), "=CHARSET")
}

// completePOHeader writes a header in the place of old, or first if that is nil.
func (d *document) completePOHeader(old *gettext.Entry, header gettext.Header) error {
	if header.Field("Language") == "" {
		header = header.With("Language", strings.ReplaceAll(d.options.Target, "-", "_"))
	}
	if old == nil || hasNoCharset(header) {
		header = header.With("Content-Type", "text/plain; charset="+strings.ToUpper(d.charset.Name))
	}
	msgstr := strings.Join(gettext.QuotePO("msgstr", string(header)), d.newline)
	if old == nil {
		return d.replace(1, lines.Span{}, `msgid ""`+d.newline+msgstr+d.newline+d.newline, d.encoder())
	}
	return d.replace(old.Line, old.MsgstrAt, msgstr, d.encoder())
}

// poSegment leaves its entry untranslated unless every form passes msgfmt's checks.
func (d *document) poSegment(e *gettext.Entry, rule *gettext.Rule) segment {
	s := segment{texts: e.Originals, context: e.Context, syntaxes: e.Syntaxes()}
	general, isPlural := e.Originals[len(e.Originals)-1], len(e.Originals) > 1
	s.accepts = func(form int, translation string) bool {
		if isPlural && rule.Rare[form] {
			return s.syntaxes.Within(general, translation)
		}
		return s.syntaxes.Agree(general, translation)
	}
	if isPlural {
		s.texts, s.counts = slices.Repeat([]string{general}, len(rule.Samples)), rule.Samples
		for form := range s.texts {
			if original := e.Original(rule, form); s.accepts(form, original) {
				s.texts[form] = original
			}
		}
	}
	s.splice = func(translations []string) error {
		for form, translation := range translations {
			if !s.accepts(form, translation) {
				d.refused = append(d.refused, e.Line)
				return nil
			}
		}
		return d.fillPOEntry(e, translations)
	}
	return s
}

func (d *document) fillPOEntry(e *gettext.Entry, translations []string) error {
	var fields []string
	for form, translation := range translations {
		keyword := "msgstr"
		if len(e.Originals) > 1 {
			keyword += "[" + strconv.Itoa(form) + "]"
		}
		fields = append(fields, gettext.QuotePO(keyword, translation)...)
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
