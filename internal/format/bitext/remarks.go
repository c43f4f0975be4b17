package bitext

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Reasons for skipping that several formats share.
const (
	otherLanguages = "not in both languages"
	untranslated   = "untranslated"
)

// Skips are the entries that were left out for one reason.
type Skips struct {
	count  int
	places []string // of the first few
}

const namedSkips = 5

// Add counts an entry. Its place is empty if it is not known.
func (s *Skips) Add(place string) {
	s.count++
	if place != "" && s.count <= namedSkips {
		s.places = append(s.places, place)
	}
}

// Describe gives the count, the reason and the first few places.
func (s Skips) Describe(reason string) string {
	places := strings.Join(slices.Compact(slices.Clone(s.places)), ", ") // entries may share a line
	switch {
	case places == "":
		return fmt.Sprintf("%d %s", s.count, reason)
	case s.count > len(s.places):
		places += ", ..."
	}
	return fmt.Sprintf("%d %s (%s)", s.count, reason, places)
}

// skip leaves out the entry in hand.
func (f *File) skip(reason string) {
	if f.skipped == nil {
		f.skipped = map[string]Skips{}
	}
	skips, place := f.skipped[reason], ""
	if f.line > 0 && skips.count < namedSkips {
		place = f.Place()
	}
	skips.Add(place)
	f.skipped[reason] = skips
}

// Remarks says what Pairs left out or assumed, in clauses that each start with a semicolon.
func (f *File) Remarks() string {
	var counts []string
	for _, reason := range slices.Sorted(maps.Keys(f.skipped)) {
		counts = append(counts, f.skipped[reason].Describe(reason))
	}
	remarks := ""
	if counts != nil {
		remarks = "; left out " + strings.Join(counts, ", ")
	}
	if f.guess != "" {
		remarks += "; " + f.guess
	}
	return remarks
}

func (f *File) whyNone() string {
	switch {
	case len(f.skipped) == 0:
		return "it holds no entries"
	case f.skipped[otherLanguages].count > 0:
		return f.languages.Mismatch() + f.Remarks()
	}
	return strings.TrimPrefix(f.Remarks(), "; ")
}
