package kernel

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func noise(random *rand.Rand, n int, scale float64) []float32 {
	values := make([]float32, n)
	for i := range values {
		values[i] = float32(scale * random.NormFloat64())
	}
	return values
}

func randomMatrix(random *rand.Rand, rows, columns int) Matrix {
	return Matrix{rows, columns, columns + 3, noise(random, rows*(columns+3), 1)}
}

func checkClose(t *testing.T, what string, got, want []float32, tolerance float64) {
	t.Helper()
	for i := range want {
		if !(math.Abs(float64(got[i]-want[i])) <= tolerance*max(1, math.Abs(float64(want[i])))) {
			t.Fatalf("%s: element %d is %v, not %v", what, i, got[i], want[i])
		}
	}
}

func TestProductsEqualTheirDefinition(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, m := range append(machines(), &plain) {
		for rows := 1; rows < 15; rows++ {
			depth, columns := 32*(1+random.IntN(20)), Panel*(1+random.IntN(14))
			a, b := randomMatrix(random, rows, depth), randomMatrix(random, columns, depth)
			start := randomMatrix(random, rows, columns)
			transposed, want := randomMatrix(random, depth, rows), start
			want.Data = slices.Clone(start.Data)
			var panels Panels
			var ints IntPanels
			panels.Resize(depth, columns)
			ints.Resize(depth, columns)
			for j := range columns {
				pairs := make([]uint16, depth/2)
				ints.SetColumn(j, pairs, Quantize(pairs, b.Row(j)))
				Dequantize(b.Row(j), pairs, ints.Scales[j])
				panels.SetColumn(j, b.Row(j))
				for i := range rows {
					for k, x := range a.Row(i) {
						want.Row(i)[j], transposed.Row(k)[i] = want.Row(i)[j]+x*b.Row(j)[k], x
					}
				}
			}
			for name, run := range map[string]func(c Matrix){
				"product":    func(c Matrix) { m.multiplyAdd(c, a.Data, a.Stride, 1, &panels) },
				"transposed": func(c Matrix) { m.multiplyAdd(c, transposed.Data, 1, transposed.Stride, &panels) },
				"int":        func(c Matrix) { m.intMultiplyAdd(new(IntMultiplier), c, a, &ints) },
			} {
				got := start
				got.Data = slices.Clone(start.Data)
				run(got)
				tolerance := 2e-4
				if name == "int" {
					tolerance = 2e-2
				}
				checkClose(t, m.name+" "+name, got.Data, want.Data, tolerance)
			}
		}
	}
}

func TestVectorKernelsEqualThePlainOnes(t *testing.T) {
	for _, n := range []int{Wide, 3 * Wide, 40 * Wide} {
		results := func(m *machine) []float32 {
			random := rand.New(rand.NewPCG(3, 4))
			x, y, out := noise(random, n, 1), noise(random, n, 50), make([]float32, 4*n)
			m.mix(out[:n], x, y, 2, 0.03, -4)
			m.logistic(out[n:2*n], y, -2, 2, -1)
			m.logistic(out[2*n:3*n], x, -1, 1, 0)
			low, high := m.extremes(y)
			out = append(out, low, high, m.exps(out[3*n:], x, -1))
			pairs := make([]uint32, n)
			m.pairUp(pairs, x, y, 100)
			for _, pair := range pairs {
				out = append(out, float32(int16(pair)), float32(int16(pair>>16)))
			}
			mean, square := noise(random, n, 1), slices.Repeat([]float32{0.5}, n)
			m.adam(x, y, mean, square, 0.01, 0.9, 0.98, 0.1, 0.001, 0.99)
			return slices.Concat(out, x, y, mean, square)
		}
		for _, m := range machines() {
			checkClose(t, m.name, results(m), results(&plain), 1e-5)
		}
	}
}

// BenchmarkProducts has the shapes of a decoder step, of an output layer, and of one tile that fits the L1 cache.
func BenchmarkProducts(b *testing.B) {
	for _, shape := range [][3]int{{16, 256, 1024}, {224, 256, 4096}, {224, 4096, 256}, {6, 128, 32}} {
		random, rows, depth, columns := rand.New(rand.NewPCG(5, 6)), shape[0], shape[1], shape[2]
		a, c := randomMatrix(random, rows, depth), randomMatrix(random, rows, columns)
		c.Resize(rows, columns)
		floats, ints, x := Panels{depth, columns, noise(random, depth*columns, 1)}, IntPanels{}, IntMultiplier{}
		ints.Resize(depth, columns)
		for name, run := range map[string]func(){
			"float": func() { MultiplyAdd(c, a, &floats) },
			"int":   func() { x.MultiplyAdd(c, a, &ints) },
		} {
			b.Run(fmt.Sprint(name, shape), func(b *testing.B) {
				for b.Loop() {
					run()
				}
				b.ReportMetric(2*float64(rows*depth*columns*b.N)/float64(b.Elapsed().Nanoseconds()), "GFLOP/s")
			})
		}
	}
}
