package fill

import (
	"cmp"
	"html"
	"slices"
	"strings"

	"github.com/targum-mt/targum/internal/format/inline"
	"github.com/targum-mt/targum/internal/format/lines"
	"github.com/targum-mt/targum/internal/format/xliff"
	"github.com/targum-mt/targum/internal/format/xmlscan"
)

func init() {
	register(format{
		name:        "xliff",
		bilingual:   true,
		extensions:  []string{".xlf", ".xliff", ".sdlxliff", ".mqxliff"},
		declaration: xmlscan.Declaration,
		check:       func(t lines.Text) error { return xliff.Parse(t, func(*xliff.Unit) error { return nil }) },
		segments:    xliffSegments,
	})
}

func xliffSegments(d *document) (segments []segment, err error) {
	roots := map[lines.Span]bool{} // of XLIFF 2, which needs a trgLang once it has a target
	err = xliff.Parse(d.text(), func(u *xliff.Unit) error {
		unit := &xliffUnit{Unit: u, d: d, contents: map[int]string{}}
		unit.segments, unit.layout = u.Segments()
		if !slices.ContainsFunc(unit.segments, func(s xliff.Segment) bool { return !s.Excluded }) {
			return nil
		}
		segments = append(segments, unit.untranslated()...)
		if u.Version2 && unit.wanted > 0 {
			roots[u.Root] = true
		}
		return d.checkLanguages(u.Line, u.From, u.To)
	})
	if err != nil {
		return nil, err
	}
	language := html.EscapeString(strings.ReplaceAll(d.options.Target, "_", "-"))
	for root := range roots {
		if _, stated := findAttribute(d.at(root), "trgLang"); stated {
			continue
		}
		if err := d.replaceXML(1, root, withAttribute(d.at(root), "trgLang", language)); err != nil {
			return nil, err
		}
	}
	return segments, nil
}

// An xliffUnit gathers the translations of a unit's segments, and writes them once it has them all.
type xliffUnit struct {
	*xliff.Unit
	d        *document
	segments []xliff.Segment
	layout   xliff.Layout
	wanted   int
	contents map[int]string // as XML, by index into segments
}

func (u *xliffUnit) untranslated() (segments []segment) {
	for i, s := range u.segments {
		if s.Excluded || s.Locked || !s.Untranslated() || lines.Blank(inline.Plain(s.Source.Pieces)) {
			continue
		}
		u.wanted++
		segments = append(segments, u.segmentOf(s.Source.Pieces, func(content string) error {
			u.contents[i] = content
			if len(u.contents) < u.wanted {
				return nil
			}
			return cmp.Or(u.writeTarget(), u.markUnit(), u.markTradosSegments())
		}))
	}
	return segments
}

func (u *xliffUnit) segmentOf(pieces []inline.Piece, write func(content string) error) segment {
	if !inline.HasCodes(pieces) && inline.Translatable(pieces) {
		splice := func(translations []string) error { return write(u.d.escapeXML(translations[0])) }
		return segment{texts: []string{inline.Plain(pieces)}, splice: splice}
	}
	if message := inline.NewMessage(pieces, u.d.content); message != nil && !u.Version2 { // which repeats no code
		splice := func(translations []string) error { return write(message.Restore(u.d.escapeXML(translations[0]))) }
		return segment{texts: []string{message.Text}, splice: splice}
	}
	template := inline.NewTemplate(pieces, u.d.content)
	splice := func(translations []string) error {
		content, ok := template.Fill(translations, u.d.escapeXML)
		if !ok {
			return codesDamaged(u.d.name, u.Line)
		}
		return write(content)
	}
	return segment{texts: template.Texts, html: true, splice: splice}
}

// writeTarget keeps the attributes of a target that was there.
func (u *xliffUnit) writeTarget() error {
	d, at, tag, indent := u.d, u.Target.Span, u.d.at(u.Target.Tag), ""
	if u.Target.Name == "" {
		at = lines.Span{From: u.Model().To, To: u.Model().To}
		prefix := u.Model().Name[:strings.Index(u.Model().Name, ":")+1]
		tag, indent = "<"+prefix+"target>", d.spaceBefore(u.Model().From)
		if value, ok := findAttribute(d.at(u.Source.Tag), "xml:space"); ok {
			tag = withAttribute(tag, "xml:space", d.at(u.Source.Tag)[value.From+1:value.To-1])
		}
	}
	if u.statusIsOnTarget() {
		tag = withAttribute(openedTag(tag), "state", xliff.ReviewState)
		tag = withAttribute(tag, "state-qualifier", "mt-suggestion")
	}
	return d.replaceXML(u.Line, at, indent+xmlElement(tag, u.targetContent()))
}

// statusIsOnTarget is false where a tool has a place of its own for it, unless the target has a state as well.
func (u *xliffUnit) statusIsOnTarget() bool {
	inTrados := u.segments[0].TradosTag != lines.Span{}
	return !u.Version2 && (u.State != "" || u.MemoQStatus == "" && !inTrados)
}

// targetContent is the old target, or else the segmented source, with the translations inside its marks.
func (u *xliffUnit) targetContent() string {
	if u.layout == xliff.Whole {
		return u.contents[0]
	}
	type change struct {
		mark    inline.Marked
		content string
	}
	var changes []change
	frame := u.Model()
	if u.layout == xliff.Mirrored {
		frame = &u.Target
	}
	for i, s := range u.segments {
		switch content, filled := u.contents[i]; {
		case filled && u.layout == xliff.Mirrored:
			changes = append(changes, change{s.Target, content})
		case u.layout == xliff.Unmarked && (filled || !lines.Blank(inline.Plain(s.Source.Pieces))):
			changes = append(changes, change{s.Source, content}) // a locked segment stays empty
		}
	}
	slices.SortFunc(changes, func(a, b change) int { return a.mark.From - b.mark.From })
	var out strings.Builder
	done := frame.Tag.To
	for _, c := range changes {
		out.WriteString(u.d.content[done:c.mark.From])
		out.WriteString(xmlElement(u.d.at(c.mark.Tag), c.content))
		done = c.mark.To
	}
	endTag := frame.From + strings.LastIndex(u.d.at(frame.Span), "</")
	out.WriteString(u.d.content[done:endTag])
	return out.String()
}

// markUnit marks the unit's own tag for review.
func (u *xliffUnit) markUnit() error {
	tag := u.d.at(u.Tag)
	if u.Version2 {
		tag = withAttribute(withAttribute(tag, "state", "translated"), "subState", xliff.ReviewSubState)
	}
	if u.Approved { // which would tell other tools that the review is done
		tag = withAttribute(tag, "approved", "no")
	}
	if u.MemoQStatus != "" {
		tag = withAttribute(tag, "mq:status", "MachineTranslated")
	}
	return u.d.replaceXML(u.Line, u.Tag, tag)
}

func (u *xliffUnit) markTradosSegments() error {
	marked := map[lines.Span]bool{{}: true} // segments with one id share a tag
	for i := range u.contents {
		at := u.segments[i].TradosTag
		if marked[at] {
			continue
		}
		marked[at] = true
		tag := withoutAttributes(u.d.at(at), "percent", "text-match", "struct-match") // of an earlier match
		tag = withAttribute(withAttribute(tag, "conf", "Draft"), "origin", "mt")
		if err := u.d.replaceXML(u.Line, at, withAttribute(tag, "origin-system", "Targum")); err != nil {
			return err
		}
	}
	return nil
}
