package xliff

import (
	"slices"

	"github.com/targum-mt/targum/internal/format/inline"
	"github.com/targum-mt/targum/internal/format/lines"
)

// A Segment is a text to translate by itself: a whole unit, or what a <mrk mtype="seg"> holds.
type Segment struct {
	// For a whole unit only their pieces are set. A target that is not there has no span.
	Source, Target inline.Marked
	Status         Status
	Excluded       bool       // by translate="no"
	Locked         bool       // in Trados or memoQ
	TradosTag      lines.Span // of its <sdl:seg>, if it has one
}

// Untranslated reports whether the target is blank and not meant to be, or is a copy that is marked as not done.
func (s *Segment) Untranslated() bool {
	target := inline.Plain(s.Target.Pieces)
	switch {
	case !lines.Blank(target):
		return (s.Status == Initial || s.Status == Pending) && target == inline.Plain(s.Source.Pieces)
	case inline.HasCodes(s.Target.Pieces):
		return s.Status < Draft
	}
	return s.Status != Confirmed
}

// A Layout says how a unit's target answers to its segments.
type Layout int

// The layouts.
const (
	Whole    Layout = iota // the unit is one segment
	Mirrored               // the target has marks of its own, which may be filled in one by one
	Unmarked               // only the source has marks, and a target has to be made in its image
)

// Segments divides a unit. A target that was translated without the marks of its source stays whole.
func (u *Unit) Segments() ([]Segment, Layout) {
	whole := u.segment(inline.Marked{Pieces: u.Model().Pieces}, inline.Marked{Pieces: u.Target.Pieces})
	sources := inline.Segments(u.segmented.Pieces)
	if sources == nil {
		return []Segment{whole}, Whole
	}
	targets := map[string][]inline.Marked{} // ids may be missing or repeated
	for _, m := range inline.Segments(u.Target.Pieces) {
		targets[m.ID] = append(targets[m.ID], m)
	}
	var segments, mirrored []Segment
	for _, source := range sources {
		s := u.segment(source, inline.Marked{})
		if same := targets[source.ID]; len(same) > 0 {
			s.Target, targets[source.ID] = same[0], same[1:]
			mirrored = append(mirrored, s)
		}
		segments = append(segments, s)
	}
	blank := lines.Blank(inline.Plain(u.Target.Pieces))
	switch {
	case len(mirrored) == len(segments):
		return mirrored, Mirrored
	case mirrored == nil && !whole.Untranslated():
		return []Segment{whole}, Whole
	case mirrored == nil || blank && !slices.ContainsFunc(mirrored, func(s Segment) bool { return !s.Untranslated() }):
		return segments, Unmarked
	}
	return mirrored, Mirrored // a translator may have merged the others into these
}

func (u *Unit) segment(source, target inline.Marked) Segment {
	s := Segment{Source: source, Target: target, Status: u.status(), Locked: u.memoQLocked}
	s.Excluded = u.excluded && !inline.Translatable(source.Pieces)
	if t, ok := u.trados[source.ID]; ok {
		s.Status, s.Locked, s.TradosTag = t.status, t.locked, t.tag
	}
	return s
}
