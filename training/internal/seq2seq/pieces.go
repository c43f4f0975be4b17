package seq2seq

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/targum-mt/targum/internal/model/network"
	"github.com/targum-mt/targum/store/vocab"
	"github.com/targum-mt/targum/training/internal/corpus"
)

// rarePair is the count below which two pieces are not merged. The network could not learn the result.
const rarePair = 4

// learnPieces finds about limit pieces by byte-pair encoding (Sennrich et al. 2016).
// The form of a protected item is one piece.
func learnPieces(side *corpus.Side, sentences, limit int) network.Pieces {
	counts := make([]int, len(side.Words))
	for i := range sentences {
		for _, word := range side.Sentence(i) {
			counts[word]++
		}
	}
	known, words := vocab.NewBuilder(), make([][]uint32, len(counts))
	for id, word := range side.Words {
		switch {
		case counts[id] == 0:
		case side.Styles[id].IsItem() && len(word) <= network.MaxPiece:
			words[id] = []uint32{known.Add(word)}
		default:
			for at, letter := range word {
				words[id] = append(words[id], known.Add(strings.Repeat(network.Inner, min(at, 1))+string(letter)))
			}
		}
	}
	letters := len(known.Words)
	for more := true; more && len(known.Words) < limit; {
		more = mergeFrequent(known, words, counts, limit-len(known.Words))
	}

	// Pieces that only led to longer ones are left out.
	all, uses := network.Pieces{Vocab: vocab.New(known.Words)}, make([]int, len(known.Words))
	for id, word := range side.Words {
		for _, piece := range all.Append(nil, word) {
			uses[piece] += counts[id]
		}
	}
	kept := slices.Clone(known.Words[:letters])
	for id := letters; id < len(uses); id++ {
		if uses[id] > 0 {
			kept = append(kept, known.Words[id])
		}
	}
	slices.SortStableFunc(kept[vocab.Reserved:], func(a, b string) int { return uses[known.ID(b)] - uses[known.ID(a)] })
	return network.Pieces{Vocab: vocab.New(kept)}
}

// mergeFrequent merges at most so many frequent pairs at once, of those that cannot overlap.
// It says whether there were any.
func mergeFrequent(known *vocab.Builder, words [][]uint32, counts []int, most int) bool {
	type pair = [2]uint32
	frequencies := map[pair]int{}
	for id, word := range words {
		for i := 1; i < len(word); i++ {
			frequencies[pair{word[i-1], word[i]}] += counts[id]
		}
	}
	maps.DeleteFunc(frequencies, func(p pair, n int) bool {
		return n < rarePair || len(known.Words[p[0]])+len(known.Words[p[1]]) > network.MaxPiece
	})
	pairs := slices.SortedFunc(maps.Keys(frequencies), func(a, b pair) int {
		return cmp.Or(frequencies[b]-frequencies[a], slices.Compare(a[:], b[:]))
	})
	merged, first, second := map[pair]uint32{}, map[uint32]bool{}, map[uint32]bool{}
	for _, p := range pairs {
		if len(merged) == most || 3*frequencies[p] < 2*frequencies[pairs[0]] {
			break
		}
		if !second[p[0]] && !first[p[1]] {
			merged[p] = known.Add(known.Words[p[0]] + known.Words[p[1]][len(network.Inner):])
			first[p[0]], second[p[1]] = true, true
		}
	}
	for id, word := range words {
		for i := 1; i < len(word); i++ {
			if piece, ok := merged[pair{word[i-1], word[i]}]; ok {
				word = slices.Replace(word, i-1, i+1, piece)
			}
		}
		words[id] = word
	}
	return len(merged) > 0
}
