package text

import (
	"cmp"
	"slices"

	"github.com/targum-mt/targum/store/vocab"
)

// NumberByFrequency gives the most frequent words of text the lowest ids, which keeps the busy parts of every table
// together. The reserved ids stay, and words that do not occur get none. It returns the old id of each new one.
func NumberByFrequency(text []uint32, words int) (old []uint32) {
	counts := make([]int, words)
	for _, id := range text {
		counts[id]++
	}
	for id := range uint32(words) {
		if id < vocab.Reserved || counts[id] > 0 {
			old = append(old, id)
		}
	}
	slices.SortStableFunc(old[vocab.Reserved:], func(x, y uint32) int { return cmp.Compare(counts[y], counts[x]) })
	renumbered := make([]uint32, words)
	for rank, id := range old {
		renumbered[id] = uint32(rank)
	}
	for i, id := range text {
		text[i] = renumbered[id]
	}
	return old
}
