package parallel

import (
	"slices"
	"sync/atomic"
	"testing"
)

func TestRangesCoverEachItemOnce(t *testing.T) {
	seen := make([]int, 1001)
	Ranges(len(seen), 10, func(from, to int) {
		for i := from; i < to; i++ {
			seen[i]++
		}
	})
	if slices.Min(seen) != 1 || slices.Max(seen) != 1 {
		t.Error(seen)
	}
}

func TestMapKeepsOrderAndStops(t *testing.T) {
	var calls atomic.Int64
	next := 0
	for square := range Map(Count(1_000_000), func(_ *struct{}, i int) int { calls.Add(1); return i * i }) {
		if square != next*next {
			t.Fatalf("result %d is %d", next, square)
		}
		next++
		if next == 500 {
			break
		}
	}
	if ahead := int(calls.Load()) - next; ahead > 4*Workers()+1 {
		t.Errorf("it worked %d inputs ahead", ahead)
	}
}
