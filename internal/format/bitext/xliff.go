package bitext

import (
	"cmp"
	"strings"

	"github.com/targum-mt/targum/internal/format/lines"
)

// An xliffSegment is a trans-unit of XLIFF 1, or a segment of XLIFF 2.
type xliffSegment struct {
	xliffScope
	tag            span // its own start tag
	line           int
	source, target xliffText
	segmented      xliffText // XLIFF 1's seg-source, which a target must mirror
	state          string
	approved       bool
}

// An xliffScope is what a segment inherits from the elements around it.
type xliffScope struct {
	root     span // the start tag of <xliff>
	version2 bool
	from, to string // languages
	locked   bool   // by translate="no"
}

// An xliffText is a source or target element. It is absent if its name is empty.
type xliffText struct {
	span
	name   string // with any prefix
	tag    span
	pieces []piece
}

// untranslated is true without a target, and of a copy of the source that is marked as yet to be done.
func (s *xliffSegment) untranslated() bool {
	target := plain(s.target.pieces)
	return blank(target) || target == plain(s.source.pieces) && (s.awaitsTranslation() || s.state == "initial")
}

func (s *xliffSegment) awaitsTranslation() bool {
	return s.state == "new" || s.state == "needs-translation"
}

// parseXLIFF calls use on each segment in order.
func parseXLIFF(t lines.Text, use func(*xliffSegment) error) error {
	x := newXMLScanner(t)
	return x.roots("xliff", func() error {
		scope := xliffScope{root: x.span, from: x.attribute("srcLang"), to: x.attribute("trgLang")}
		scope.version2 = strings.HasPrefix(x.attribute("version"), "2")
		return parseXLIFFGroup(x, scope, use)
	})
}

// maxXLIFFDepth bounds the recursion over groups.
const maxXLIFFDepth = 1000

func parseXLIFFGroup(x *xmlScanner, outer xliffScope, use func(*xliffSegment) error) (err error) {
	if len(x.open) > maxXLIFFDepth {
		x.fail("groups are nested too deeply")
	}
	for range x.children {
		scope := outer
		if translate := x.attribute("translate"); translate != "" {
			scope.locked = translate == "no"
		}
		switch string(x.name()) {
		case "file":
			scope.from, scope.to = cmp.Or(x.attribute("source-language"), scope.from), cmp.Or(x.attribute("target-language"), scope.to)
			fallthrough
		case "body", "group", "unit":
			err = parseXLIFFGroup(x, scope, use)
		case "trans-unit", "segment":
			if s := parseXLIFFSegment(x, scope); x.err == nil {
				err = use(s)
			}
		}
		if err != nil {
			return err
		}
	}
	return x.err
}

func parseXLIFFSegment(x *xmlScanner, scope xliffScope) *xliffSegment {
	x.startUnit()
	defer x.endUnit()
	s := &xliffSegment{xliffScope: scope, tag: x.span, line: x.line, approved: x.attribute("approved") == "yes"}
	if s.state = x.attribute("state"); x.attribute("subState") == reviewSubState && s.state == "translated" {
		s.state = reviewState
	}
	for range x.children {
		var part *xliffText
		switch string(x.name()) {
		case "source":
			part, s.from = &s.source, cmp.Or(x.attribute("xml:lang"), s.from)
		case "target":
			part, s.to, s.state = &s.target, cmp.Or(x.attribute("xml:lang"), s.to), cmp.Or(x.attribute("state"), s.state)
		case "seg-source":
			part = &s.segmented
		default:
			continue
		}
		part.name, part.tag = string(x.qualifiedName()), x.span
		part.pieces = x.inline(nil)
		part.span = span{part.tag.from, x.to}
	}
	return s
}

func readXLIFF(f *File) error {
	return f.blobs[0].withText(xmlDeclaration, f.options.Encoding, func(t lines.Text) error {
		return parseXLIFF(t, func(s *xliffSegment) error {
			f.line = s.line
			switch backwards, wanted := f.languages.orient(s.from, s.to); {
			case s.locked:
				f.skipped[`marked translate="no"`]++
			case s.untranslated() || s.awaitsTranslation():
				f.skipped[untranslated]++
			case !wanted:
				f.skipped[otherLanguages]++
			case strings.HasPrefix(s.state, "needs-") && !s.approved:
				f.skipped["awaiting review"]++
			default:
				if s.from == "" || s.to == "" {
					f.guess = "it does not state both its languages, so they are taken on trust"
				}
				return f.giveOriented(backwards, plain(s.source.pieces), plain(s.target.pieces))
			}
			return nil
		})
	})
}
