package langtag

import (
	"maps"
	"slices"
	"strings"
)

// A Matcher finds the source and target among a file's language tags, and remembers those it has met.
type Matcher struct {
	Wanted [2]string
	met    map[string][2]Closeness
	Least  Closeness // that counts as a match
}

// A Pair is the languages that a user wants.
type Pair struct{ Source, Target string }

// NewMatcher returns a Matcher that has met no tag.
func NewMatcher(o Pair) *Matcher {
	return &Matcher{Wanted: [2]string{o.Source, o.Target}, met: map[string][2]Closeness{}}
}

// Rate gives a tag's closeness to each side. When the sides are kin, as en-US
// and en-GB are, a tag serves only the nearer, and a third region serves neither.
func (m *Matcher) Rate(tag string) [2]Closeness {
	c, ok := m.met[tag]
	if ok || tag == "" {
		return c
	}
	for side, wanted := range m.Wanted {
		if closeness := Compare(wanted, tag); closeness >= m.Least {
			c[side] = closeness
		}
	}
	switch {
	case c[0] > c[1]:
		c[1] = Unrelated
	case c[0] < c[1]:
		c[0] = Unrelated
	case c[0] == OtherRegion:
		c = [2]Closeness{}
	}
	m.met[tag] = c
	return c
}

// Knows reports whether a tag serves either side.
func (m *Matcher) Knows(tag string) bool { return m.Rate(tag) != [2]Closeness{} }

// Pick returns the places of the tags that are closest to the source and the target; of equals, the first.
func (m *Matcher) Pick(tags []string) (source, target int, ok bool) {
	// A tag may serve both sides, so the side with the closer match chooses first.
	source, sourceRate := m.closest(tags, 0, -1)
	target, targetRate := m.closest(tags, 1, -1)
	if source == target && sourceRate >= targetRate {
		target, _ = m.closest(tags, 1, source)
	} else if source == target {
		source, _ = m.closest(tags, 0, target)
	}
	return source, target, source >= 0 && target >= 0
}

func (m *Matcher) closest(tags []string, side, taken int) (place int, best Closeness) {
	place = -1
	for i, tag := range tags {
		if c := m.Rate(tag)[side]; c > best && i != taken {
			place, best = i, c
		}
	}
	return place, best
}

// Orient says whether a text in language from with a translation in language to
// is wanted, and if so whether backwards. An empty tag is unstated and fits either side.
func (m *Matcher) Orient(from, to string) (backwards, ok bool) {
	fits := func(tag string, side int) bool { return tag == "" || m.Rate(tag)[side] != Unrelated }
	m.Rate(to) // so that a mismatch can name it
	if fits(from, 0) && fits(to, 1) {
		return false, true
	}
	return true, fits(from, 1) && fits(to, 0)
}

// Missing lists the wanted languages that no tag so far has answered to.
func (m *Matcher) Missing() (wanted []string) {
	for side, name := range m.Wanted {
		if place, _ := m.closest(m.Tags(), side, -1); place < 0 {
			wanted = append(wanted, name)
		}
	}
	return wanted
}

// Mismatch says why the tags so far gave no pair.
func (m *Matcher) Mismatch() string {
	tags := m.Tags()
	if len(tags) == 0 {
		return "it names no language"
	}
	has := "it has " + tags[len(tags)-1]
	if len(tags) > 1 {
		has = "it has " + strings.Join(tags[:len(tags)-1], ", ") + " and " + tags[len(tags)-1]
	}
	if missing := m.Missing(); missing != nil {
		return has + ", but no " + strings.Join(missing, " or ")
	}
	return has + ", but no translation between " + m.Wanted[0] + " and " + m.Wanted[1]
}

// Tags lists those that it has met, in order.
func (m *Matcher) Tags() []string { return slices.Sorted(maps.Keys(m.met)) }
