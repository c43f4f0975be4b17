package score

import (
	"errors"
	"fmt"
	"slices"

	"github.com/RoaringBitmap/roaring/v2"

	"github.com/targum-mt/targum/decoder"
	"github.com/targum-mt/targum/internal/parallel"
	"github.com/targum-mt/targum/store/rules"
	"github.com/targum-mt/targum/store/vocab"
)

// Rank returns the model with its rules prepared and ranked under its weights.
// Search needs this after any change of weights.
func Rank(model decoder.Parts) (decoder.Parts, error) { return rebuild(model, nil) }

// Filter is Rank with only the rules that can apply to some line of input.
func Filter(model decoder.Parts, input []string) (decoder.Parts, error) {
	if model.Rules == nil {
		return model, errors.New("a neural model has no rules to filter")
	}
	var sentences [][]uint32
	holding := make([]*roaring.Bitmap, model.SourceWords.Len()) // the sentences that hold each word
	translator := decoder.New(model).NewTranslator()
	for i, line := range input {
		_, words, err := translator.Encode(line)
		if err != nil {
			return model, fmt.Errorf("text %d: %w", i+1, err)
		}
		sentence := make([]uint32, len(words))
		for at, w := range words {
			if sentence[at] = w.Source; holding[w.Source] == nil {
				holding[w.Source] = roaring.New()
			}
			holding[w.Source].Add(uint32(i))
		}
		sentences = append(sentences, sentence)
	}
	isWord := func(symbol uint32) bool { return symbol >= vocab.Reserved && int(symbol) < len(holding) }
	return rebuild(model, func(source []uint32) (found bool) {
		var buffer [8]*roaring.Bitmap
		sets := buffer[:0]
		for _, word := range source {
			if !isWord(word) {
				continue
			}
			if sets = append(sets, holding[word]); holding[word] == nil {
				return false
			}
		}
		roaring.FastAnd(sets...).Iterate(func(i uint32) bool {
			found = matches(sentences[i], source, isWord)
			return !found
		})
		return found || len(sets) == 0
	})
}

// matches says whether a sentence has the runs of words of a source side, in their order.
func matches(sentence, source []uint32, isWord func(uint32) bool) bool {
	for len(source) > 0 {
		n := 0
		for n < len(source) && isWord(source[n]) {
			n++
		}
		for len(sentence) >= n && !slices.Equal(sentence[:n], source[:n]) {
			sentence = sentence[1:]
		}
		if len(sentence) < n {
			return false
		}
		sentence, source = sentence[n:], source[min(n+1, len(source)):]
	}
	return true
}

func rebuild(model decoder.Parts, keep func(source []uint32) bool) (decoder.Parts, error) {
	search, table := model.Search(), model.Rules
	builder := rules.NewBuilder(table.Symbols())
	for groups := range parallel.Map(parallel.Count(table.Parts()), func(_ *struct{}, part int) []rules.Group {
		groups := table.Groups(part, keep)
		search.Prepare(groups)
		return groups
	}) {
		for _, g := range groups {
			builder.Add(g)
		}
	}
	var err error
	model.Rules, err = builder.Table()
	return model, err
}
