package phrase

import "github.com/targum-mt/targum/decoder/internal/source"

// opener is where the innermost zone that holds a position starts, or -1. A zone's first word lies outside it.
func (s *search) opener(position int) int {
	if distance := s.words[position].ToOpener; distance > 0 {
		return position - distance
	}
	return -1
}

// openZone is where the innermost zone starts that c has entered but not finished, or -1.
// The next move must start directly within it.
func (s *search) openZone(c coverage) int {
	zone := -1
	for start := range c.gaps(len(s.words)) {
		if opener := s.opener(start); opener > zone && c.covers(opener) {
			zone = opener
		}
	}
	return zone
}

// mayTake says whether a move may extend over the word at position. skipped is
// the last untranslated position before the move, or -1, and gap is the first.
func (s *search) mayTake(position, skipped, gap int) bool {
	switch toCloser := s.words[position].ToCloser; {
	case toCloser == source.Closing:
		return skipped < s.opener(position)
	case toCloser > 0 && skipped >= 0: // its end must stay within reach
		return position+toCloser < gap+s.limit
	}
	return true
}
