// Package xliff parses XLIFF 1 and 2 into segments that know where their parts lie.
package xliff

import (
	"cmp"
	"strings"

	"github.com/targum-mt/targum/internal/format/inline"
	"github.com/targum-mt/targum/internal/format/lines"
	"github.com/targum-mt/targum/internal/format/xmlscan"
)

// A Segment is a trans-unit of XLIFF 1, or a segment of XLIFF 2.
type Segment struct {
	Scope
	Tag            lines.Span // its own start tag
	Line           int
	Source, Target Text
	segmented      Text // XLIFF 1's seg-source, which a target must mirror
	State          string
	Approved       bool
}

// A Scope is what a segment inherits from the elements around it.
type Scope struct {
	Root     lines.Span // the start tag of <xliff>
	Version2 bool
	From, To string // languages
	Locked   bool   // by translate="no"
}

// A Text is a source or target element. It is absent if its name is empty.
type Text struct {
	lines.Span
	Name   string // with any prefix
	Tag    lines.Span
	Pieces []inline.Piece
}

// Untranslated reports whether the target is blank, or is a copy of the source that is marked as not done.
func (s *Segment) Untranslated() bool {
	target := inline.Plain(s.Target.Pieces)
	pending := s.AwaitsTranslation() || s.State == "initial"
	return lines.Blank(target) || pending && target == inline.Plain(s.Source.Pieces)
}

// AwaitsTranslation goes by the state, whatever the target holds.
func (s *Segment) AwaitsTranslation() bool {
	return s.State == "new" || s.State == "needs-translation"
}

// Parse calls use on each segment in order.
func Parse(t lines.Text, use func(*Segment) error) error {
	x := xmlscan.New(t)
	return x.Roots("xliff", func() error {
		scope := Scope{Root: x.Span, From: x.Attribute("srcLang"), To: x.Attribute("trgLang")}
		scope.Version2 = strings.HasPrefix(x.Attribute("version"), "2")
		return parseGroup(x, scope, use)
	})
}

// maxDepth bounds the recursion over groups.
const maxDepth = 1000

func parseGroup(x *xmlscan.Scanner, outer Scope, use func(*Segment) error) (err error) {
	if x.Depth() > maxDepth {
		x.Fail("groups are nested too deeply")
	}
	for range x.Children {
		scope := outer
		if translate := x.Attribute("translate"); translate != "" {
			scope.Locked = translate == "no"
		}
		switch string(x.Name()) {
		case "file":
			scope.From = cmp.Or(x.Attribute("source-language"), scope.From)
			scope.To = cmp.Or(x.Attribute("target-language"), scope.To)
			fallthrough
		case "body", "group", "unit":
			err = parseGroup(x, scope, use)
		case "trans-unit", "segment":
			s := parseSegment(x, scope)
			if x.Err == nil {
				err = use(s)
			}
		}
		if err != nil {
			return err
		}
	}
	return x.Err
}

func parseSegment(x *xmlscan.Scanner, scope Scope) *Segment {
	x.StartUnit()
	defer x.EndUnit()
	s := &Segment{Scope: scope, Tag: x.Span, Line: x.Line, Approved: x.Attribute("approved") == "yes"}
	s.State = x.Attribute("state")
	if x.Attribute("subState") == ReviewSubState && s.State == "translated" {
		s.State = ReviewState
	}
	for range x.Children {
		var part *Text
		switch string(x.Name()) {
		case "source":
			part, s.From = &s.Source, cmp.Or(x.Attribute("xml:lang"), s.From)
		case "target":
			part = &s.Target
			s.To = cmp.Or(x.Attribute("xml:lang"), s.To)
			s.State = cmp.Or(x.Attribute("state"), s.State)
		case "seg-source":
			part = &s.segmented
		default:
			continue
		}
		part.Name, part.Tag = string(x.QualifiedName()), x.Span
		part.Pieces = inline.Read(x, nil)
		part.Span = lines.Span{From: part.Tag.From, To: x.To}
	}
	return s
}

// The marks for review in XLIFF 1 and 2. The latter has no such state, and leaves sub-states to each tool.
const (
	ReviewState    = "needs-review-translation"
	ReviewSubState = "targum:mt-needs-review"
)

// Model is the text that a target mirrors and follows.
func (s *Segment) Model() *Text {
	if s.segmented.Name != "" {
		return &s.segmented
	}
	return &s.Source
}
