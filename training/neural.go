package training

import (
	"github.com/targum-mt/targum/internal/model"
	"github.com/targum-mt/targum/internal/text"
	"github.com/targum-mt/targum/store/vocab"
	"github.com/targum-mt/targum/training/internal/corpus"
	"github.com/targum-mt/targum/training/internal/seq2seq"
)

// spell gives pairs the words of a model.
func spell(pairs []corpus.Pair, parts *model.Parts) (spelled []seq2seq.Pair) {
	for _, pair := range pairs {
		spelled = append(spelled, seq2seq.Pair{
			Source: wordsOf(pair.Source, parts.SourceSplitter(), parts.SourceWords),
			Target: wordsOf(pair.Target, parts.TargetSplitter(), parts.TargetWords),
		})
	}
	return spelled
}

// wordsOf spells a line as the corpus would have it.
func wordsOf(line string, splitter text.Splitter, lexicon model.Lexicon) (words []string) {
	for _, token := range splitter.Split(nil, line) {
		word := token.Form()
		if id := lexicon.Lookup(&token, splitter.Tokenized); id != vocab.Unknown {
			word = string(lexicon.Word(id))
		}
		words = append(words, word)
	}
	return words
}
