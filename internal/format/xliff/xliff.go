// Package xliff parses XLIFF 1 and 2, with the dialects of Trados and memoQ, into segments that know where they lie.
package xliff

import (
	"cmp"
	"strings"

	"github.com/targum-mt/targum/internal/format/inline"
	"github.com/targum-mt/targum/internal/format/lines"
	"github.com/targum-mt/targum/internal/format/xmlscan"
)

// A Unit has one source and one target: it is a trans-unit of XLIFF 1, or a segment of XLIFF 2.
type Unit struct {
	Scope
	Tag            lines.Span // its own start tag
	Line           int
	Source, Target Text
	segmented      Text // XLIFF 1's seg-source, which a target must mirror
	State          string
	Approved       bool
	MemoQStatus    string

	memoQLocked bool
	trados      map[string]tradosSegment // by id
}

// A Scope is what a unit inherits from the elements around it.
type Scope struct {
	Root     lines.Span // the start tag of <xliff>
	Version2 bool
	From, To string // languages
	excluded bool   // by translate="no"
}

// A Text is a source or target element. It is absent if its name is empty.
type Text struct {
	lines.Span
	Name   string // with any prefix
	Tag    lines.Span
	Pieces []inline.Piece
}

// Model is the text that a target mirrors and follows.
func (u *Unit) Model() *Text {
	if u.segmented.Name != "" {
		return &u.segmented
	}
	return &u.Source
}

// Parse calls use on each unit in order.
func Parse(t lines.Text, use func(*Unit) error) error {
	x := xmlscan.New(t)
	return x.Roots("xliff", func() error {
		scope := Scope{Root: x.Span, From: x.Attribute("srcLang"), To: x.Attribute("trgLang")}
		scope.Version2 = strings.HasPrefix(x.Attribute("version"), "2")
		return parseGroup(x, scope, use)
	})
}

// maxDepth bounds the recursion over groups.
const maxDepth = 1000

func parseGroup(x *xmlscan.Scanner, outer Scope, use func(*Unit) error) (err error) {
	if x.Depth() > maxDepth {
		x.Fail("groups are nested too deeply")
	}
	shared := &inline.Protection{Default: outer.excluded} // by the segments of an XLIFF 2 unit
	for range x.Children {
		scope := outer
		if translate := x.Attribute("translate"); translate != "" {
			scope.excluded = translate == "no"
		}
		switch name := string(x.Name()); name {
		case "file":
			scope.From = cmp.Or(x.Attribute("source-language"), scope.From)
			scope.To = cmp.Or(x.Attribute("target-language"), scope.To)
			fallthrough
		case "body", "group", "unit":
			err = parseGroup(x, scope, use)
		case "trans-unit", "segment", "ignorable":
			protection := shared
			if name == "trans-unit" {
				protection = &inline.Protection{Default: scope.excluded}
			}
			u := parseUnit(x, scope)
			if x.Err != nil {
				break
			}
			protection.Apply(u.Model().Pieces)
			if name != "ignorable" {
				err = use(u)
			}
		}
		if err != nil {
			return err
		}
	}
	return x.Err
}

func parseUnit(x *xmlscan.Scanner, scope Scope) *Unit {
	x.StartUnit()
	defer x.EndUnit()
	u := &Unit{Scope: scope, Tag: x.Span, Line: x.Line, Approved: x.Attribute("approved") == "yes"}
	u.MemoQStatus, u.memoQLocked = x.Attribute("mq:status"), x.Attribute("mq:locked") == "locked"
	u.State = x.Attribute("state")
	if x.Attribute("subState") == ReviewSubState && u.State == "translated" {
		u.State = ReviewState
	}
	for range x.Children {
		switch string(x.Name()) {
		case "source":
			u.From = cmp.Or(x.Attribute("xml:lang"), u.From)
			u.Source = readText(x)
		case "target":
			u.To = cmp.Or(x.Attribute("xml:lang"), u.To)
			u.State = cmp.Or(x.Attribute("state"), u.State)
			u.Target = readText(x)
		case "seg-source":
			u.segmented = readText(x)
		case "seg-defs":
			u.trados = readTradosSegments(x)
		}
	}
	return u
}

func readText(x *xmlscan.Scanner) Text {
	t := Text{Name: string(x.QualifiedName()), Tag: x.Span}
	t.Pieces = inline.Read(x, nil)
	t.Span = lines.Span{From: t.Tag.From, To: x.To}
	return t
}
