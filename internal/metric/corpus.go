package metric

import "github.com/targum-mt/targum/internal/parallel"

// TokenizerFor returns BLEU's tokeniser for text that is already tokenised, or for raw text.
func TokenizerFor(tokenized bool) Tokenizer {
	if tokenized {
		return SplitSpaces
	}
	return Tokenize13a
}

// Corpus sums the statistics of hypotheses, each against its own references.
func Corpus(hypotheses []string, references [][]string, tokenize Tokenizer) (bleu BLEUStats, chrF ChrFStats) {
	type sums struct {
		bleu BLEUStats
		chrF ChrFStats
	}
	for _, s := range parallel.For(len(hypotheses), func(s *sums, i int) {
		bleu, chrF := NewBLEUReference(tokenize, references[i]...).Stats(hypotheses[i]), NewChrFStats(hypotheses[i], references[i]...)
		s.bleu.Add(&bleu)
		s.chrF.Add(&chrF)
	}) {
		bleu.Add(&s.bleu)
		chrF.Add(&s.chrF)
	}
	return bleu, chrF
}
