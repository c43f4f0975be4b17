package score

import (
	"slices"

	"github.com/targum-mt/targum/store/rules"
	"github.com/targum-mt/targum/training/internal/corpus"
)

// items numbers the forms of protected items, alike in both vocabularies; other words are 0.
// A rule must have the same items in the same order on both sides. Then no derivation can
// lose, repeat or invent one, and the n-th on one side stands for the n-th on the other.
type items struct{ source, target []uint32 }

func newItems(c *corpus.Corpus) items {
	numbers := map[string]uint32{}
	number := func(side *corpus.Side) []uint32 {
		byWord := make([]uint32, len(side.Words))
		for id, style := range side.Styles {
			form := side.Words[id]
			if style.IsItem() {
				if numbers[form] == 0 {
					numbers[form] = uint32(len(numbers) + 1)
				}
				byWord[id] = numbers[form]
			}
		}
		return byWord
	}
	return items{number(c.Source), number(c.Target)}
}

func (x items) none(source, target []uint32) bool {
	return !slices.ContainsFunc(source, func(word uint32) bool { return x.source[word] != 0 }) &&
		!slices.ContainsFunc(target, func(word uint32) bool { return x.target[word] != 0 })
}

// match says whether the two sides of a rule have the same items.
func (x items) match(source, target []uint32) bool {
	list := func(symbols, numbers []uint32) (hash uint64) {
		for _, symbol := range symbols {
			if rules.IsWord(symbol) && numbers[symbol] != 0 {
				hash = (hash + uint64(numbers[symbol])) * 0x9E3779B97F4A7C15
			}
		}
		return hash
	}
	return list(source, x.source) == list(target, x.target)
}
