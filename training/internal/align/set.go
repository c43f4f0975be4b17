package align

import "math/bits"

// A set holds positions or cepts below 128. It is two fields, not an array, so that it stays in registers.
type set struct{ low, high uint64 }

func only(i int) set { return set{1 << uint(i), 1 << uint(i-64)} }

// upTo is the set of all below i.
func upTo(i int) set { return set{1<<uint(i) - 1, 1<<uint(max(i-64, 0)) - 1} }

func (s set) with(t set) set    { return set{s.low | t.low, s.high | t.high} }
func (s set) within(t set) set  { return set{s.low & t.low, s.high & t.high} }
func (s set) without(t set) set { return set{s.low &^ t.low, s.high &^ t.high} }
func (s set) len() int          { return bits.OnesCount64(s.low) + bits.OnesCount64(s.high) }
func (s set) empty() bool       { return s.low|s.high == 0 }

func (s set) first() int {
	if s.low == 0 {
		return 64 + bits.TrailingZeros64(s.high)
	}
	return bits.TrailingZeros64(s.low)
}

// rest is all but the first.
func (s set) rest() set {
	if s.low == 0 {
		return set{0, s.high & (s.high - 1)}
	}
	return set{s.low & (s.low - 1), s.high}
}

// last is the greatest member, or 0.
func (s set) last() int {
	if s.high != 0 {
		return 63 + bits.Len64(s.high)
	}
	return bits.Len64(s.low|1) - 1
}
