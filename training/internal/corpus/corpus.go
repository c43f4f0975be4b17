// Package corpus reads training text into cleaned, integer-coded sentences.
package corpus

import (
	"fmt"

	"github.com/targum-mt/targum/internal/format/bitext"
	"github.com/targum-mt/targum/internal/format/lines"
	"github.com/targum-mt/targum/internal/run/parallel"
	"github.com/targum-mt/targum/internal/run/progress"
	"github.com/targum-mt/targum/internal/text"
	"github.com/targum-mt/targum/internal/text/tree"
	"github.com/targum-mt/targum/store/vocab"
)

// A pair is skipped if a side has more than MaxLength words, or more than MaxRatio times the other's.
// In a script without spaces a word is several tokens, of which a side may have MaxTokens.
const (
	MaxLength = 100
	MaxRatio  = 9
	MaxTokens = 250
)

// A Corpus is sentence pairs. Its Target may go on with sentences that have no source.
type Corpus struct {
	Source, Target *Side
	// Sample is some evenly spread pairs as a translator would get them, and SampleIndexes says which they are.
	Sample        []Pair
	SampleIndexes []int

	// With trees: the names of their labels, the number of pairs that were given,
	// and the index among those of each pair that was used.
	Labels []string
	Given  int
	Places []int
}

// Pairs is the number of sentence pairs.
func (c *Corpus) Pairs() int { return c.Source.Len() }

// Without returns c less the sentences in a sorted list, with the same vocabularies.
func (c *Corpus) Without(drop []int) *Corpus {
	return &Corpus{Source: c.Source.without(drop), Target: c.Target.without(drop), Labels: c.Labels}
}

// Options say how to read a corpus.
type Options struct {
	bitext.Options
	Tokenized bool
	// Trees is how many sides have trees beside them: none, the source, or both.
	Trees        int
	Binarization tree.Binarization
}

// Read makes a corpus of the pairs under paths, then the target-language text in mono.
func Read(o Options, paths, mono []string, log progress.Log) (*Corpus, error) {
	o.Teaching = !o.Tokenized && o.Trees == 0
	return newReader(o, limits{MaxLength, MaxRatio}).read(paths, mono, log)
}

func newReader(o Options, limits limits) *reader {
	r := &reader{Options: o, limits: limits, labels: vocab.NewBuilder(), sampler: sampler{stride: 1}}
	r.projector = tree.Projector{Binarization: o.Binarization, ID: r.labels.Add}
	for i, language := range [...]string{o.Source, o.Target} {
		splitter := text.Splitter{Language: language, Tokenized: o.Tokenized, IsTarget: i == 1, Counted: o.Target}
		r.sides[i] = newSideBuilder(splitter)
	}
	return r
}

func (r *reader) read(paths, mono []string, log progress.Log) (*Corpus, error) {
	report := func(line string) { log.Printf("%s", line) }
	add := func(file *bitext.File) error { return r.addPairs(file, log) }
	for _, path := range bitext.Distinct(paths, r.Options.Options) {
		if err := bitext.Read(path, r.Options.Options, add, report); err != nil {
			return nil, err
		}
	}
	for _, path := range mono {
		if err := r.sides[1].addFile(path, log); err != nil {
			return nil, err
		}
	}
	return r.finish(), nil
}

func (r *reader) finish() *Corpus {
	var sides [2]*Side
	parallel.Each(2, func(i int) { sides[i] = r.sides[i].finish() })
	c := &Corpus{Source: sides[0], Target: sides[1], Labels: r.labels.Words, Given: r.given, Places: r.places}
	if !r.verbatim && !r.Tokenized && !text.CapitalizesNouns(r.Target) {
		c.Target.lowerInitials(c.Source)
	}
	if !r.verbatim {
		c.Sample, c.SampleIndexes = r.sampler.take(c.Pairs())
	}
	return c
}

func (b *sideBuilder) addFile(path string, log progress.Log) error {
	r, err := lines.Open(path)
	if err != nil {
		return err
	}
	defer r.Close()
	stage, before := log.Start("read", 0), b.Len()
	defer stage.Close()
	if err := b.addLines(r, stage); err != nil {
		return err
	}
	stage.Done("%s: %d sentences for the language model", path, b.Len()-before)
	return nil
}

func (b *sideBuilder) addLines(r *lines.Reader, stage *progress.Stage) error {
	before := b.Len()
	for batch := range r.Batches(1 << 20) {
		for _, line := range batch.Lines {
			b.tokens = b.splitter.Split(b.tokens, line)
			if len(b.tokens) > 0 {
				b.add(line, b.tokens)
			}
		}
		stage.Add(len(batch.Lines))
	}
	if r.Err() == nil && b.Len() == before {
		return fmt.Errorf("%s: it holds no text", r.Name)
	}
	return r.Err()
}

type reader struct {
	limits
	Options
	verbatim  bool
	labels    *vocab.Builder
	projector tree.Projector
	given     int
	places    []int
	sides     [2]*sideBuilder
	sampler   sampler
	pairs     [batchSize]text.Pair
}

const batchSize = 2048

func (r *reader) addPairs(file *bitext.File, log progress.Log) error {
	stage := log.Start("read", 0)
	defer stage.Close()
	tally := tally{limits: r.limits}
	var batch []parsed
	for pair, err := range withTrees(file, r.Trees, r.Tokenized) {
		if err != nil {
			return err
		}
		batch = append(batch, pair)
		if len(batch) == batchSize {
			r.addBatch(batch, &tally)
			stage.Add(len(batch))
			batch = batch[:0]
		}
	}
	r.addBatch(batch, &tally)
	if tally.used == 0 {
		return fmt.Errorf("%s: %w: %s%s", file.Name, bitext.ErrNoPairs, tally.skipped(), file.Remarks())
	}
	stage.Done("%s: %d pairs used; %s%s", file.Name, tally.used, tally.skipped(), file.Remarks())
	return nil
}

func (r *reader) addBatch(batch []parsed, tally *tally) {
	parallel.Ranges(len(batch), 64, func(from, to int) {
		for i := from; i < to; i++ {
			r.split(&r.pairs[i], batch[i])
		}
	})
	var used []*text.Pair
	for i, given := range batch {
		p := &r.pairs[i]
		switch {
		case tally.admit(r.lengthOf(p.Tokens[0]), r.lengthOf(p.Tokens[1]), given.place):
			r.sampler.offer(r.sides[0].Len()+len(used), Pair{Source: given.input, Target: given.Target})
			if r.Trees > 0 {
				r.places = append(r.places, r.given+i)
			}
			for side := range r.Trees {
				r.addTree(side, given.parses[side], p.Tokens[side])
			}
		case r.verbatim:
			p.Tokens = [2][]text.Token{}
		default:
			continue
		}
		used = append(used, p)
	}
	r.given += len(batch)
	parallel.Each(2, func(side int) {
		for _, p := range used {
			r.sides[side].addPair(p, side)
		}
	})
}

// split finds the tokens of a pair.
func (r *reader) split(p *text.Pair, given parsed) {
	p.Lines, p.Keys = [2]string{given.Source, given.Target}, [2]text.Key{}
	switch {
	case r.verbatim || r.Tokenized:
	case given.parses[0] != nil: // the tree is all that translating will see
		p.Lines[0] = given.parses[0].Spell(nil)
	default:
		p.Clean()
	}
	p.Split([2]text.Splitter{r.sides[0].splitter, r.sides[1].splitter})
	switch {
	case r.verbatim:
		asWritten(p.Tokens[0], p.Lines[0])
		asWritten(p.Tokens[1], p.Lines[1])
	case max(len(p.Tokens[0]), len(p.Tokens[1])) <= MaxTokens:
		text.MatchIdentifiers(p.Tokens[0], p.Tokens[1])
	}
}

// lengthOf is the length that the limits apply to.
func (r *reader) lengthOf(tokens []text.Token) int {
	if r.verbatim || len(tokens) > MaxTokens {
		return len(tokens)
	}
	return text.Words(tokens)
}
