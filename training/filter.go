package training

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/RoaringBitmap/roaring/v2"

	"github.com/targum-mt/targum/decoder"
	"github.com/targum-mt/targum/internal/model"
	"github.com/targum-mt/targum/store/vocab"
)

// Filter returns a model with only the rules that can apply to some text of input, which it then translates as before.
// The result shares memory with m: save it before closing m.
func Filter(m *decoder.Model, input []string) (*decoder.Model, error) {
	return derive(m, func(parts model.Parts) (model.Parts, error) { return filter(parts, input) })
}

// derive returns a model that is made of the parts of another.
func derive(m *decoder.Model, change func(model.Parts) (model.Parts, error)) (*decoder.Model, error) {
	parts, err := model.Load(m.File())
	if err != nil {
		return nil, err
	}
	changed, err := change(*parts)
	if err := cmp.Or(err, m.Check()); err != nil {
		return nil, err
	}
	return open(changed)
}

// open makes a model that can translate. It shares the parts' memory.
func open(parts model.Parts) (*decoder.Model, error) {
	file, err := parts.File()
	if err != nil {
		return nil, err
	}
	return decoder.Load(file)
}

func filter(parts model.Parts, input []string) (model.Parts, error) {
	if parts.Tables == nil {
		return parts, errors.New("a neural model has no rules to filter")
	}
	index, err := indexOf(parts, input)
	if err != nil {
		return parts, err
	}
	return parts.Ranked(index.has)
}

// A textIndex finds the source sides that some texts hold.
type textIndex struct {
	texts   [][]uint32
	holding []*roaring.Bitmap // the texts that hold each word
}

func indexOf(parts model.Parts, input []string) (*textIndex, error) {
	m, err := open(parts)
	if err != nil {
		return nil, err
	}
	index, translator := &textIndex{holding: make([]*roaring.Bitmap, parts.SourceWords.Len())}, m.NewTranslator()
	for i, text := range input {
		sentences, err := translator.Tokenize(text)
		if err != nil {
			return nil, fmt.Errorf("text %d: %w", i+1, err)
		}
		var words []uint32
		for _, token := range slices.Concat(sentences...) {
			word := parts.SourceWords.ID(token)
			if index.holding[word] == nil {
				index.holding[word] = roaring.New()
			}
			index.holding[word].Add(uint32(i))
			words = append(words, word)
		}
		index.texts = append(index.texts, words)
	}
	return index, nil
}

func (x *textIndex) isWord(symbol uint32) bool {
	return symbol >= vocab.Reserved && int(symbol) < len(x.holding)
}

func (x *textIndex) has(source []uint32) (found bool) {
	var buffer [8]*roaring.Bitmap
	sets := buffer[:0]
	for _, word := range source {
		if !x.isWord(word) {
			continue
		}
		if x.holding[word] == nil {
			return false
		}
		sets = append(sets, x.holding[word])
	}
	roaring.FastAnd(sets...).Iterate(func(i uint32) bool {
		found = x.matches(x.texts[i], source)
		return !found
	})
	return found || len(sets) == 0
}

// matches says whether a sentence has the runs of words of a source side, in their order.
func (x *textIndex) matches(sentence, source []uint32) bool {
	for len(source) > 0 {
		n := 0
		for n < len(source) && x.isWord(source[n]) {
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
