package forest

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// addRandomNode adds a node, and returns the best score of each of its yields by brute force.
func addRandomNode(f *Forest, random *rand.Rand, below []map[string]float64) map[string]float64 {
	best := map[string]float64{}
	for range 1 + random.IntN(3) {
		tails, symbols := []Node{}, []uint32{'a' + random.Uint32N(2)}
		for i := 0; i < min(len(below), 3) && random.IntN(3) > 0; i++ {
			tails = append(tails, Node(random.IntN(len(below))))
			symbols = append(symbols, Tail)
		}
		random.Shuffle(len(symbols), func(i, j int) { symbols[i], symbols[j] = symbols[j], symbols[i] })
		score := random.Float32()
		f.AddEdge(tails, score, symbols)
		partial := map[string]float64{"": float64(score)}
		for _, symbol := range symbols {
			parts := map[string]float64{string(rune(symbol % 256)): 0}
			if symbol == Tail {
				parts, tails = below[tails[0]], tails[1:]
			}
			longer := map[string]float64{}
			for a, x := range partial {
				for b, y := range parts {
					longer[a+b] = max(longer[a+b], x+y)
				}
			}
			partial = longer
		}
		for words, score := range partial {
			best[words] = max(best[words], score)
		}
	}
	f.AddNode()
	return best
}

func TestKBestIsCompleteOrderedAndDistinct(t *testing.T) {
	var f Forest
	for seed := range uint64(300) {
		f.Reset()
		random := rand.New(rand.NewPCG(seed, 0))
		var yields []map[string]float64
		for range 4 {
			yields = append(yields, addRandomNode(&f, random, yields))
		}
		want := slices.Sorted(maps.Values(yields[3]))
		slices.Reverse(want)
		for rank := range want {
			if got, ok := f.Best(3, rank); !ok || math.Abs(got-want[rank]) > 1e-9 {
				t.Fatalf("seed %d: rank %d scores %v, not %v", seed, rank, got, want[rank])
			}
		}
		if _, ok := f.Best(3, len(want)); ok {
			t.Fatalf("seed %d: more than %d yields", seed, len(want))
		}
	}
}
