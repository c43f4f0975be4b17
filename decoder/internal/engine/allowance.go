package engine

import (
	"cmp"
	"math"
	"slices"
)

// An Allowance spreads the candidates that fit in a search's memory over the parts of that search.
// An ordinary sentence never reaches it. It narrows the beams of a very long one at a high
// effort, and holds where so many candidates score alike that no threshold parts them.
type Allowance struct {
	left  int
	parts float32 // the sum of the shares that are still to come
}

// NewAllowance is for candidates that cost so many bytes each, and parts with shares that sum to parts.
func NewAllowance(o *Options, cost int, parts float32) Allowance {
	if o.PopLimit >= Exhaustive {
		return Allowance{left: math.MaxInt, parts: parts}
	}
	return Allowance{left: o.Memory / cost, parts: parts}
}

// Next returns the most candidates that the next part may have. That is twice its even share,
// because most parts use far less than they may.
func (a *Allowance) Next(share float32) int {
	even := float64(a.left) * float64(share/max(a.parts, share))
	a.parts -= share
	return int(max(1, min(2*even, float64(a.left), math.MaxInt32)))
}

// Spend records the candidates that a part has had.
func (a *Allowance) Spend(candidates int) { a.left = max(0, a.left-candidates) }

// Cut returns the best n of some candidates, in the same memory.
func Cut[C any](candidates []C, n int, estimate func(C) float32) []C {
	if len(candidates) <= n {
		return candidates
	}
	slices.SortFunc(candidates, func(a, b C) int { return cmp.Compare(estimate(b), estimate(a)) })
	return candidates[:n]
}
