package fill

import (
	"cmp"
	"fmt"
	"html"
	"regexp"
	"slices"
	"strings"

	"github.com/targum-mt/targum/internal/format/gettext"
	"github.com/targum-mt/targum/internal/format/lines"
	"github.com/targum-mt/targum/internal/format/qt"
	"github.com/targum-mt/targum/internal/format/xmlscan"
)

func init() {
	register(format{
		name:        "qt",
		bilingual:   true,
		extensions:  []string{".ts"},
		root:        qt.Root,
		declaration: xmlscan.Declaration,
		segments:    qtSegments,
	})
}

func qtSegments(d *document) (segments []segment, err error) {
	var file qt.File
	var rule *gettext.Rule
	start := func(f qt.File) (err error) {
		file = f
		rule, err = qt.Rule(cmp.Or(f.To, d.options.Target))
		return cmp.Or(err, d.checkLanguages(f.Line, f.From, f.To))
	}
	err = qt.Parse(d.text(), start, func(m *qt.Message) error {
		if m.Type != qt.Unfinished || lines.Blank(m.Source) {
			return nil
		}
		if forms := emptyQtForms(m, rule); forms != nil {
			segments = append(segments, d.qtSegment(m, rule, forms))
		}
		return nil
	})
	if err != nil || segments == nil || file.To != "" {
		return segments, err
	}
	language := html.EscapeString(strings.ReplaceAll(d.options.Target, "-", "_"))
	return segments, d.replaceXML(file.Line, file.Tag, withAttribute(d.at(file.Tag), "language", language))
}

// emptyQtForms lists the forms to fill in. A message that is not numerus has only form 0.
func emptyQtForms(m *qt.Message, rule *gettext.Rule) (forms []int) {
	have := m.Translation.Forms
	if !m.Numerus || have == nil && !m.Translation.Blank() {
		if m.Translation.Blank() {
			return []int{0}
		}
		return nil
	}
	for form := range rule.Samples {
		if form >= len(have) || have[form].Blank() {
			forms = append(forms, form)
		}
	}
	return forms
}

// qtControls matches the characters that <byte> stands for, and the separator of length variants.
var qtControls = regexp.MustCompile(`[\x00-\x08\x0b\x0c\x0e-\x1f\x{9c}\x{fffe}\x{ffff}]`)

// qtRichText matches a tag that makes Qt show a text as HTML, unlike the <none> of a plain one.
var qtRichText = regexp.MustCompile(`(?i)<(?:!DOCTYPE|(?:html|qt|body|p|div|span|font|a|b|i|u|s|em|strong|code|tt|` +
	`pre|small|big|sub|sup|br|hr|img|h[1-6]|ul|ol|li|dl|table|center|blockquote|nobr)(?:\s[^<>]*)?/?>)`)

var entityReference = regexp.MustCompile(`&#?\w+;`)

// isQtHTML leaves out rich text with an access key or &&, whose & would come back from HTML as &amp;.
func isQtHTML(source string) bool {
	return qtRichText.MatchString(source) && !strings.Contains(entityReference.ReplaceAllString(source, ""), "&")
}

// qtSegment has a text for each stretch between control characters, in each of the forms.
func (d *document) qtSegment(m *qt.Message, rule *gettext.Rule, forms []int) segment {
	message := gettext.Message{Originals: m.Originals()}
	controls := qtControls.FindAllString(m.Source, -1)
	s := segment{html: isQtHTML(m.Source), context: m.Disambiguation()}
	for _, form := range forms {
		stretches := qtControls.Split(message.Original(rule, form), -1)
		s.texts = append(s.texts, stretches...)
		if m.Numerus {
			s.counts = append(s.counts, slices.Repeat([]int{rule.Samples[form]}, len(stretches))...)
		}
	}
	s.splice = func(translations []string) error {
		values := map[int]string{}
		for _, form := range forms {
			var value strings.Builder
			for i, control := range controls {
				value.WriteString(translations[i] + control)
			}
			values[form] = value.String() + translations[len(controls)]
			translations = translations[len(controls)+1:]
		}
		return d.fillQtMessage(m, values, len(rule.Samples))
	}
	return s
}

// fillQtMessage writes the values of some forms, and keeps the others that have words.
func (d *document) fillQtMessage(m *qt.Message, values map[int]string, count int) error {
	t := m.Translation
	if !m.Numerus {
		return d.replaceXML(m.Line, t.Span, d.qtText(d.at(t.Tag), values[0]))
	}
	outer := d.spaceBefore(t.From)
	inner := outer
	if t.Forms != nil {
		inner = d.spaceBefore(t.Forms[0].From)
	} else if outer != "" {
		inner += "    "
	}
	var content strings.Builder
	for form := range max(count, len(t.Forms)) {
		switch value, filled := values[form]; {
		case filled && form < len(t.Forms):
			content.WriteString(inner + d.qtText(d.at(t.Forms[form].Tag), value))
		case filled:
			content.WriteString(inner + d.qtText("<numerusform>", value))
		case !t.Forms[form].Blank():
			content.WriteString(inner + d.at(t.Forms[form].Span))
		}
	}
	return d.replaceXML(m.Line, t.Span, xmlElement(d.at(t.Tag), content.String()+outer))
}

// qtText writes an element whose value may have length variants.
func (d *document) qtText(tag, value string) string {
	variants := strings.Split(value, qt.VariantSeparator)
	for i, variant := range variants {
		variants[i] = qtControls.ReplaceAllStringFunc(d.escapeXML(variant), func(c string) string {
			return fmt.Sprintf(`<byte value="x%x"/>`, []rune(c)[0])
		})
	}
	at, stated := findAttribute(tag, "variants")
	if len(variants) == 1 && (!stated || tag[at.From+1:at.To-1] != "yes") {
		return xmlElement(tag, variants[0])
	}
	content := "<lengthvariant>" + strings.Join(variants, "</lengthvariant><lengthvariant>") + "</lengthvariant>"
	return xmlElement(withAttribute(tag, "variants", "yes"), content)
}
