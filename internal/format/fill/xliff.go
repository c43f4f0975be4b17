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
		extensions:  []string{".xlf", ".xliff"},
		declaration: xmlscan.Declaration,
		check:       func(t lines.Text) error { return xliff.Parse(t, func(*xliff.Segment) error { return nil }) },
		segments:    xliffSegments,
	})
}

func xliffSegments(d *document) (segments []segment, err error) {
	unstated := map[lines.Span]bool{} // roots that need a trgLang
	err = xliff.Parse(d.text(), func(s *xliff.Segment) error {
		if s.Locked {
			return nil
		}
		if s.Untranslated() && !lines.Blank(inline.Plain(s.Source.Pieces)) {
			segments = append(segments, d.xliffSegment(s))
			if s.Version2 && !strings.Contains(d.at(s.Root), "trgLang") {
				unstated[s.Root] = true
			}
		}
		return d.checkLanguages(s.Line, s.From, s.To)
	})
	if err != nil {
		return nil, err
	}
	language := html.EscapeString(strings.ReplaceAll(d.options.Target, "_", "-"))
	for root := range unstated {
		if err := d.replaceXML(1, root, withAttribute(d.at(root), "trgLang", language)); err != nil {
			return nil, err
		}
	}
	return segments, nil
}

func (d *document) xliffSegment(s *xliff.Segment) segment {
	pieces := s.Model().Pieces
	if !slices.ContainsFunc(pieces, func(p inline.Piece) bool { return p.Role != inline.Words }) {
		splice := func(translations []string) error { return d.setTarget(s, d.escapeXML(translations[0])) }
		return segment{texts: []string{inline.Plain(pieces)}, splice: splice}
	}
	codes := inline.Build(pieces, d.content)
	splice := func(translations []string) error {
		content, ok := codes.Restore(translations[0], d.escapeXML)
		if !ok {
			return lines.ErrorAt(d.name, s.Line, "its translation lost, repeated or crossed an inline code")
		}
		return d.setTarget(s, content)
	}
	return segment{texts: []string{codes.HTML()}, html: true, splice: splice}
}

// setTarget writes a target that is marked for review, keeping the other attributes of one that was there.
func (d *document) setTarget(s *xliff.Segment, content string) error {
	name, at, indent := s.Target.Name, s.Target.Span, ""
	tag := strings.TrimSuffix(strings.TrimSuffix(d.at(s.Target.Tag), ">"), "/") + ">"
	if name == "" {
		before := d.content[:s.Source.From]
		name = strings.TrimSuffix(s.Source.Name, "source") + "target"
		at = lines.Span{From: s.Model().To, To: s.Model().To}
		tag, indent = "<"+name+">", before[len(strings.TrimRight(before, " \t\r\n")):]
		if value, ok := findAttribute(d.at(s.Source.Tag), "xml:space"); ok {
			tag = withAttribute(tag, "xml:space", d.at(s.Source.Tag)[value.From+1:value.To-1])
		}
	}
	var err error
	if s.Version2 {
		translated := withAttribute(d.at(s.Tag), "state", "translated")
		err = d.replaceXML(s.Line, s.Tag, withAttribute(translated, "subState", xliff.ReviewSubState))
	} else {
		tag = withAttribute(withAttribute(tag, "state", xliff.ReviewState), "state-qualifier", "mt-suggestion")
		if s.Approved { // which would tell other tools that the review is done
			err = d.replaceXML(s.Line, s.Tag, withAttribute(d.at(s.Tag), "approved", "no"))
		}
	}
	return cmp.Or(err, d.replaceXML(s.Line, at, indent+tag+content+"</"+name+">"))
}
