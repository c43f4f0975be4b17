package text

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// quoteCounts are how often each pair of quotation marks was used, with its inner spaces.
type quoteCounts map[[2]string]int

// add counts the quotations of a line that have no role but those in roles.
func (c quoteCounts) add(line string, tokens []Token, roles Quote) {
	for from, to := range Pairs(tokens) {
		opener, closer := &tokens[from], &tokens[to]
		if opener.Quote&^roles == Opening && to > from+1 {
			left, right := line[opener.Start:tokens[from+1].Start], line[tokens[to-1].End:closer.End]
			c[[2]string{strings.Clone(left), strings.Clone(right)}]++
		}
	}
}

// commonest returns otherwise if there are none.
func (c quoteCounts) commonest(otherwise [2]string) [2]string {
	if len(c) == 0 {
		return otherwise
	}
	return slices.MaxFunc(slices.Collect(maps.Keys(c)), func(a, b [2]string) int {
		return cmp.Or(c[a]-c[b], slices.Compare(b[:], a[:]))
	})
}

func (c quoteCounts) total() (n int) {
	for _, count := range c {
		n += count
	}
	return n
}

// chosen returns the commonest marks outside a family if most quotations have left it,
// and else the commonest within it.
func (c quoteCounts) chosen(family string) [2]string {
	kept, changed := quoteCounts{}, quoteCounts{}
	for marks, count := range c {
		if familyOf(strings.TrimSpace(marks[0])) == family {
			kept[marks] = count
		} else {
			changed[marks] = count
		}
	}
	if changed.total() > kept.total() {
		return changed.commonest([2]string{})
	}
	return kept.commonest([2]string{})
}
