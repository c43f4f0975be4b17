package docx

import (
	"encoding/xml"
	"regexp"
	"strings"

	"golang.org/x/text/language"

	"github.com/targum-mt/targum/internal/format/inline"
	"github.com/targum-mt/targum/internal/format/lines"
	"github.com/targum-mt/targum/internal/text/langtag"
)

// Translate gives the paragraph a translation of its HTML. It is false if that lost, repeated or crossed a code.
func (p *Paragraph) Translate(fragment string) (ok bool) {
	if p.translation, ok = inline.Translated(p.tokens, fragment); !ok {
		return false
	}
	// The marks take their places in their old order, so that no range ends before it starts.
	next := 0
	for i, t := range p.translation {
		if t.Code.isMark {
			for !p.tokens[next].Code.isMark {
				next++
			}
			p.translation[i] = p.tokens[next]
			next++
		}
	}
	return true
}

// Write returns the content of a part with the translations of its paragraphs.
func Write(content string, paragraphs []*Paragraph) string {
	w := writer{content: content}
	w.copy(piece{Span: lines.Span{To: len(content)}, boxed: paragraphs})
	return w.String()
}

type writer struct {
	strings.Builder
	content string
}

func (w *writer) copy(p piece) {
	for _, paragraph := range p.boxed {
		w.WriteString(w.content[p.From:paragraph.From])
		w.paragraph(paragraph)
		p.From = paragraph.To
	}
	w.WriteString(p.Of(w.content))
}

func (w *writer) paragraph(p *Paragraph) {
	if p.translation == nil {
		w.copy(piece{Span: p.Span, boxed: p.boxed})
		return
	}
	prefix, styles := p.part.prefix, []string{p.style}
	for _, t := range p.translation {
		switch t.Type {
		case inline.Text:
			w.run(prefix, styles[len(styles)-1], func() { w.text(prefix, t.Text) })
		case inline.Open:
			styles = append(styles, t.Code.style)
		case inline.Close:
			styles = styles[:len(styles)-1]
		}
		for _, piece := range t.Code.pieces {
			if piece.inRun {
				w.run(prefix, piece.style, func() { w.copy(piece) })
			} else {
				w.copy(piece)
			}
		}
	}
}

func (w *writer) run(prefix, style string, writeContent func()) {
	w.WriteString("<" + prefix + "r>" + style)
	writeContent()
	w.WriteString("</" + prefix + "r>")
}

func (w *writer) text(prefix, text string) {
	for i, part := range strings.Split(text, noBreakHyphen) {
		if i > 0 {
			w.WriteString("<" + prefix + "noBreakHyphen/>")
		}
		w.WriteString("<" + prefix + `t xml:space="preserve">`)
		_ = xml.EscapeText(w, []byte(part)) // a Builder does not fail
		w.WriteString("</" + prefix + "t>")
	}
}

var languageElement = regexp.MustCompile(`<\w+:lang\s(?:[^<>]*\s)?\w+:val\s*=\s*["']([\w-]+)`)

// Relabel has Word check the spelling of a part in the target language, wherever it did so in the source.
func Relabel(content, source, target string) string {
	tag, ok := langtag.Parse(target)
	if !ok {
		return content
	}
	if region, confidence := tag.Region(); confidence != language.No { // Word knows de-DE, but not de
		tag, _ = language.Compose(tag, region) // both are valid
	}
	var out strings.Builder
	done := 0
	for _, at := range languageElement.FindAllStringSubmatchIndex(content, -1) {
		if langtag.Compare(source, content[at[2]:at[3]]) != langtag.Unrelated {
			out.WriteString(content[done:at[2]] + tag.String())
			done = at[3]
		}
	}
	return out.String() + content[done:]
}
