package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func randomVector(random *rand.Rand, n int) []float32 {
	v := make([]float32, n)
	for i := range v {
		v[i] = float32(random.NormFloat64())
	}
	return v
}

func TestAssemblyGivesTheBitsOfTheFallback(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for n := Lanes; n <= 13*Lanes; n += Lanes {
		got, want := make([]float32, n), make([]float32, n)
		weights, rows := randomVector(random, 1+random.IntN(20)), randomVector(random, 22*n+20)
		for _, stride := range []int{-1, 1, n} {
			Combine(got, weights, rows, 20, stride)
			combine(want, weights, rows, 20, stride)
			if !slices.Equal(got, want) {
				t.Errorf("Combine differs at length %d, stride %d", n, stride)
			}
		}
		a, b, c := rows[:n], rows[n:], rows[2*n:]
		if Blend(got, 0.3, a, b, -1.7, c) != blend(want, 0.3, a, b, -1.7, c) || !slices.Equal(got, want) {
			t.Errorf("Blend differs at length %d", n)
		}
	}
}

func BenchmarkCombine(b *testing.B) {
	random := rand.New(rand.NewPCG(7, 8))
	dst, weights, rows := make([]float32, 40), randomVector(random, 33), randomVector(random, 80)
	for b.Loop() {
		Combine(dst, weights, rows, 40, -1)
	}
}
