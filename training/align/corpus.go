package align

import (
	"fmt"
	"io"

	"github.com/targum-mt/targum/internal/run/progress"
	"github.com/targum-mt/targum/training/internal/align"
	"github.com/targum-mt/targum/training/internal/corpus"
)

// MaxLength is the most tokens in a sentence. Time grows with its cube.
const MaxLength = align.MaxLength

// A Corpus is sentence pairs, split into tokens. Every pair keeps its place, and every token its spelling.
// A pair with an empty side, or with more than MaxLength tokens on one, has no tokens and gets no links.
type Corpus struct {
	text   *corpus.Corpus
	format Format
}

// A Format says how to read text.
type Format struct {
	Source, Target string // the languages' codes, which choose the tokenisers, and the files of a corpus
	Tokenized      bool   // split on spaces only
	Encoding       string // of the files that declare none; UTF-8 if empty
}

func (f Format) languages() corpus.Languages {
	return corpus.Languages{Source: f.Source, Target: f.Target}
}

// A Pair is a sentence and its translation.
type Pair struct{ Source, Target string }

// FromPairs splits sentences into tokens.
func FromPairs(pairs []Pair, format Format) (*Corpus, error) {
	own := make([]corpus.Pair, len(pairs))
	for i, pair := range pairs {
		own[i] = corpus.Pair{Source: pair.Source, Target: pair.Target}
	}
	text, err := corpus.FromPairs(format.languages(), format.Tokenized, own, MaxLength)
	if err != nil {
		return nil, err
	}
	return &Corpus{text, format}, nil
}

// FromTokens takes sentences that are already split: targets[i] translates sources[i]. A token may hold spaces.
func FromTokens(sources, targets [][]string) (*Corpus, error) {
	if len(sources) != len(targets) {
		return nil, fmt.Errorf("there are %d source sentences, but %d target sentences", len(sources), len(targets))
	}
	text, err := corpus.FromTokens(sources, targets, MaxLength)
	if err != nil {
		return nil, err
	}
	return &Corpus{text, Format{Tokenized: true}}, nil
}

// ReadCorpus reads a stem of paired text, a bilingual file, a zip or a folder. It reports to log, if that is not nil.
func ReadCorpus(path string, format Format, log io.Writer) (*Corpus, error) {
	files := format.languages().In(format.Encoding)
	text, err := corpus.ReadVerbatim(files, format.Tokenized, path, MaxLength, progress.Log{Out: log})
	if err != nil {
		return nil, err
	}
	return &Corpus{text, format}, nil
}

// Len is the number of pairs.
func (c *Corpus) Len() int { return c.text.Pairs() }

// Tokens returns those of a pair, which its links count.
func (c *Corpus) Tokens(pair int) (source, target []string) {
	return spell(c.text.Source, pair), spell(c.text.Target, pair)
}

func spell(side *corpus.Side, sentence int) (words []string) {
	for _, id := range side.Sentence(sentence) {
		words = append(words, side.Words[id])
	}
	return words
}
