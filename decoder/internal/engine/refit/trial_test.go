package main

import (
	"math"
	"testing"
)

func TestACurveIsLinearInTheLogarithmOfWork(t *testing.T) {
	c := curve{{work: 10, score: -8}, {work: 40, score: -4}, {work: 160, score: -3}}
	for work, want := range map[float64]float64{5: -10, 10: -8, 20: -6, 40: -4, 80: -3.5, 320: -2.5} {
		if got := c.scoreAt(work); math.Abs(got-want) > 1e-9 {
			t.Errorf("the score at %v is %v, not %v", work, got, want)
		}
	}
}
