package score

import (
	"slices"

	"github.com/RoaringBitmap/roaring/v2"

	"github.com/targum-mt/targum/decoder"
	"github.com/targum-mt/targum/internal/parallel"
	"github.com/targum-mt/targum/store/rules"
)

// Rank returns the model with its rules prepared and ranked under its weights.
// Search needs this after any change of weights.
func Rank(model decoder.Parts) (decoder.Parts, error) { return rebuild(model, nil) }

// Filter is Rank with only the rules that can apply to some line of input.
func Filter(model decoder.Parts, input []string) (decoder.Parts, error) {
	var sentences [][]uint32
	holding := make([]*roaring.Bitmap, model.SourceWords.Len()) // the sentences that hold each word
	translator := decoder.New(model).NewTranslator()
	for i, line := range input {
		_, words := translator.Encode(line)
		sentence := make([]uint32, len(words))
		for at, w := range words {
			if sentence[at] = w.Source; holding[w.Source] == nil {
				holding[w.Source] = roaring.New()
			}
			holding[w.Source].Add(uint32(i))
		}
		sentences = append(sentences, sentence)
	}
	return rebuild(model, func(source []uint32) (found bool) {
		var buffer [MaxPhrase]*roaring.Bitmap
		sets := buffer[:0]
		for _, word := range source {
			if sets = append(sets, holding[word]); holding[word] == nil {
				return false
			}
		}
		roaring.FastAnd(sets...).Iterate(func(i uint32) bool {
			found = contains(sentences[i], source)
			return !found
		})
		return found
	})
}

func contains(sentence, phrase []uint32) bool {
	for ; len(sentence) >= len(phrase); sentence = sentence[1:] {
		if slices.Equal(sentence[:len(phrase)], phrase) {
			return true
		}
	}
	return false
}

func rebuild(model decoder.Parts, keep func(source []uint32) bool) (decoder.Parts, error) {
	search, table := model.Phrases(), model.Rules
	builder := rules.NewBuilder(model.SourceWords.Len())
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
