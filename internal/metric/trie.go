package metric

// An ngramTrie holds the n-grams of some references, up to an order. Its
// symbols are word ids, or characters for chrF.
type ngramTrie struct {
	order    int
	children map[uint64]int32
	limits   []int32 // by node: the n-gram's highest count in any one reference
}

// edge packs a key into one word, which a map hashes faster than a struct.
func edge(parent, symbol int32) uint64 { return uint64(parent)<<32 | uint64(symbol) }

// root is the empty n-gram. It is no node's child, so it also means "absent".
const root = 0

func newNgramTrie(order int, references ...[]int32) ngramTrie {
	size := 0
	for _, reference := range references {
		size = max(size, order*len(reference))
	}
	t := ngramTrie{order, make(map[uint64]int32, size), make([]int32, 1, 1+size)}
	for _, reference := range references {
		t.add(reference)
	}
	return t
}

func (t *ngramTrie) add(reference []int32) {
	counts := make([]int32, len(t.limits)+t.order*len(reference))
	for i := range reference {
		node := int32(root)
		for _, symbol := range reference[i:min(i+t.order, len(reference))] {
			e := edge(node, symbol)
			node = t.children[e]
			if node == root {
				node = int32(len(t.limits))
				t.children[e] = node
				t.limits = append(t.limits, 0)
			}
			counts[node]++
			t.limits[node] = max(t.limits[node], counts[node])
		}
	}
}

// match calls credit with the start and order of the hypothesis's n-grams that the
// references hold, each no more often than its limit. It only reads the trie.
func (t *ngramTrie) match(hypothesis []int32, credit func(from, n int)) {
	// The constant capacity keeps an ordinary sentence off the heap.
	left := append(make([]int32, 0, 256), t.limits...)
	for i := range hypothesis {
		node := int32(root)
		for n, symbol := range hypothesis[i:min(i+t.order, len(hypothesis))] {
			node = t.children[edge(node, symbol)]
			if node == root {
				break
			}
			if left[node] > 0 {
				left[node]--
				credit(i, n+1)
			}
		}
	}
}

// ngramCount is the number of n-grams in a sequence of the given length.
func ngramCount(length, n int) int { return max(length-n+1, 0) }
