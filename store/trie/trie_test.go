package trie

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func randomEdges(random *rand.Rand, n, parents, words int) (edges []Edge, values map[[2]uint32]uint32) {
	values = map[[2]uint32]uint32{}
	for range n {
		// Low ids are the more frequent, as in text.
		skewed := func(n int) uint32 { return uint32(random.IntN(random.IntN(n) + 1)) }
		e := Edge{skewed(parents), skewed(words), random.Uint32()}
		if _, seen := values[[2]uint32{e.Parent, e.Word}]; !seen {
			edges = append(edges, e)
			values[[2]uint32{e.Parent, e.Word}] = e.Value
		}
	}
	return edges, values
}

func TestLevelEqualsAMap(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, size := range [][3]int{ // edges, parents, words
		{0, 1, 1}, {1, 5, 5}, {60, 10, 10}, {5000, 1, 5000}, {5000, 5000, 1},
		{50_000, 300, 300}, {200, 1 << 24, 1 << 20}, {50_000, 1 << 20, 50_000},
	} {
		edges, values := randomEdges(random, size[0], size[1], size[2])
		l, nodes, err := Build(edges, size[1], size[2])
		if err != nil {
			t.Fatal(err)
		}
		for i, e := range edges {
			node, value, found := l.Find(l.Locate(e.Parent, e.Word))
			if !found || node != nodes[i] || value != e.Value || !l.Used(node) || l.Edge(node) != e {
				t.Fatalf("%v: edge %v gives node %d with %d", size, e, node, value)
			}
		}
		others, _ := randomEdges(random, 5000, size[1], size[2])
		for _, e := range others {
			_, present := values[[2]uint32{e.Parent, e.Word}]
			if node, _, found := l.Find(l.Locate(e.Parent, e.Word)); found != present {
				t.Fatalf("%v: edge %v is present: %v, but gives node %d", size, e, present, node)
			}
		}
		slices.Reverse(edges)
		if again, _, _ := Build(edges, size[1], size[2]); !slices.Equal(again.buckets, l.buckets) {
			t.Errorf("%v: the layout depends on the order of edges", size)
		}
	}
}

func BenchmarkFind(b *testing.B) {
	edges, _ := randomEdges(rand.New(rand.NewPCG(1, 2)), 1<<20, 1<<20, 50_000)
	l, _, _ := Build(edges, 1<<20, 50_000)
	for i := 0; b.Loop(); i++ {
		e := edges[i%len(edges)]
		l.Find(l.Locate(e.Parent, e.Word))
	}
}
