package bitext

import (
	"maps"
	"slices"
	"strings"

	"github.com/targum-mt/targum/internal/text/langtag"
)

// A matcher finds the source and target among a file's language tags, and remembers those it has met.
type matcher struct {
	wanted [2]string
	met    map[string][2]langtag.Closeness
	least  langtag.Closeness // that counts as a match
}

func newMatcher(o Options) *matcher {
	return &matcher{wanted: [2]string{o.Source, o.Target}, met: map[string][2]langtag.Closeness{}}
}

// rate gives a tag's closeness to each side. When the sides are kin, as en-US
// and en-GB are, a tag serves only the nearer, and a third region serves neither.
func (m *matcher) rate(tag string) [2]langtag.Closeness {
	c, ok := m.met[tag]
	if ok || tag == "" {
		return c
	}
	for side, wanted := range m.wanted {
		if closeness := langtag.Compare(wanted, tag); closeness >= m.least {
			c[side] = closeness
		}
	}
	switch {
	case c[0] > c[1]:
		c[1] = langtag.Unrelated
	case c[0] < c[1]:
		c[0] = langtag.Unrelated
	case c[0] == langtag.OtherRegion:
		c = [2]langtag.Closeness{}
	}
	m.met[tag] = c
	return c
}

func (m *matcher) knows(tag string) bool { return m.rate(tag) != [2]langtag.Closeness{} }

// pick returns the places of the tags that are closest to the source and the target; of equals, the first.
func (m *matcher) pick(tags []string) (source, target int, ok bool) {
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

func (m *matcher) closest(tags []string, side, taken int) (place int, best langtag.Closeness) {
	place = -1
	for i, tag := range tags {
		if c := m.rate(tag)[side]; c > best && i != taken {
			place, best = i, c
		}
	}
	return place, best
}

// orient says whether a text in language from with a translation in language to
// is wanted, and if so whether backwards. An empty tag is unstated and fits either side.
func (m *matcher) orient(from, to string) (backwards, ok bool) {
	fits := func(tag string, side int) bool { return tag == "" || m.rate(tag)[side] != langtag.Unrelated }
	m.rate(to) // so that a mismatch can name it
	if fits(from, 0) && fits(to, 1) {
		return false, true
	}
	return true, fits(from, 1) && fits(to, 0)
}

// missing lists the wanted languages that no tag so far has answered to.
func (m *matcher) missing() (wanted []string) {
	for side, name := range m.wanted {
		if place, _ := m.closest(slices.Collect(maps.Keys(m.met)), side, -1); place < 0 {
			wanted = append(wanted, name)
		}
	}
	return wanted
}

// mismatch says why the tags so far gave no pair.
func (m *matcher) mismatch() string {
	tags := slices.Sorted(maps.Keys(m.met))
	if len(tags) == 0 {
		return "it names no language"
	}
	has := "it has " + tags[len(tags)-1]
	if len(tags) > 1 {
		has = "it has " + strings.Join(tags[:len(tags)-1], ", ") + " and " + tags[len(tags)-1]
	}
	if missing := m.missing(); missing != nil {
		return has + ", but no " + strings.Join(missing, " or ")
	}
	return has + ", but no translation between " + m.wanted[0] + " and " + m.wanted[1]
}

// giveOriented gives a text and its translation in the wanted order.
func (f *File) giveOriented(backwards bool, original, translation string) error {
	if backwards {
		return f.give(translation, original)
	}
	return f.give(original, translation)
}
