package training

import (
	"fmt"
	"slices"

	"github.com/targum-mt/targum/internal/format/bitext"
	"github.com/targum-mt/targum/internal/model"
	"github.com/targum-mt/targum/internal/run/progress"
	"github.com/targum-mt/targum/internal/text"
	"github.com/targum-mt/targum/internal/text/tree"
	"github.com/targum-mt/targum/store/vocab"
	"github.com/targum-mt/targum/training/internal/corpus"
)

// This file decides which pairs to tune on.

// A devPair is a pair of a development set, as it was written and in tokens.
type devPair struct {
	corpus.Pair
	tokens corpus.Tokenized
	seen   bool // in the training text
}

type devPairs []devPair

func readDev(path string, o bitext.Options, parsed bool, log progress.Log) ([]corpus.Pair, error) {
	read := bitext.Collect
	if parsed {
		read = corpus.ReadParsed
	}
	return read(path, o, func(line string) { log.Printf("development set: %s", line) })
}

// cleaned returns pairs as a model sees them. Where a translation puts its access key is no measure of it.
func cleaned(pairs []corpus.Pair, s *model.Settings) []corpus.Pair {
	if s.Tokenized || s.SourceTrees {
		return pairs
	}
	pairs = slices.Clone(pairs)
	for i, pair := range pairs {
		p := text.Pair{Lines: [2]string{pair.Source, pair.Target}}
		p.Clean()
		pairs[i].Source, pairs[i].Target = p.Lines[0], p.Lines[1]
	}
	return pairs
}

func splitPairs(pairs []corpus.Pair, s *model.Settings) (devPairs, error) {
	dev := make(devPairs, len(pairs))
	for i, pair := range cleaned(pairs, s) {
		p := text.Pair{Lines: [2]string{pair.Source, pair.Target}}
		if s.SourceTrees {
			var parse tree.Parse
			if err := parse.Read(pair.Source); err != nil {
				return nil, err
			}
			p.Lines[0] = parse.Spell(func(string) bool { return true })
		}
		p.Split([2]text.Splitter{s.SourceSplitter(), s.TargetSplitter()})
		dev[i] = devPair{Pair: pair, tokens: corpus.Tokenized{Source: p.Tokens[0], Target: p.Tokens[1]}}
	}
	return dev, nil
}

func (dev devPairs) written() (pairs []corpus.Pair) {
	for _, pair := range dev {
		pairs = append(pairs, pair.Pair)
	}
	return pairs
}

func (dev devPairs) tokenized() (pairs []corpus.Tokenized) {
	for _, pair := range dev {
		pairs = append(pairs, pair.tokens)
	}
	return pairs
}

func (dev devPairs) unseen() devPairs {
	return slices.DeleteFunc(slices.Clone(dev), func(pair devPair) bool { return pair.seen })
}

// words is the length of the targets.
func (dev devPairs) words() (words int) {
	for _, pair := range dev {
		words += len(pair.tokens.Target)
	}
	return words
}

// A set needs minDev pairs, or minDevWords words, to say more about weights than the defaults do.
const minDev, minDevWords = 50, 500

func (dev devPairs) enough() bool { return len(dev) >= minDev || dev.words() >= minDevWords }

func (dev devPairs) whyTooFew() string {
	return fmt.Sprintf("%d pairs of %d words, where tuning needs %d pairs or %d words",
		len(dev), dev.words(), minDev, minDevWords)
}

// takenFromTraining tells a set that was taken from the training text from one whose strings merely recur there.
// Those are short, like "Cancel", and will recur in what is translated later too, so tuning should see them as they
// are.
func (dev devPairs) takenFromTraining() bool {
	const long = 8                       // tokens
	const mostSeen, mostLong = 0.3, 0.06 // shares of the words. Software messages have 0.07 and up to 0.04
	var seen, seenLong float64
	words := float64(dev.words())
	for _, pair := range dev {
		share := float64(len(pair.tokens.Target)) / words
		if pair.seen {
			seen += share
		}
		if pair.seen && len(pair.tokens.Target) >= long {
			seenLong += share
		}
	}
	return seen > mostSeen || seenLong > mostLong
}

// A development is how a run of training uses its development set, or the corpus's sample if it has none.
type development struct {
	pairs   []corpus.Pair // to tune on; none keeps the default weights
	heldOut []int         // the sentences of the corpus that the tuned model lacks, in order
	// If some of those are of pairs, and not of monolingual text, these are the source words of the rest.
	// The others must be unknown, as a new text's are, or backing off would never seem to pay.
	sourceWords *vocab.Vocab
	unseen      []corpus.Pair // the pairs that can choose the epoch of a network that has all of the corpus
}

// develop checks the development set against the corpus, whose words model has.
func (p *plan) develop(c *corpus.Corpus, parts *model.Parts, log progress.Log) (development, error) {
	if p.DevPairs == nil {
		d := p.sampleOf(c, log)
		d.pairs = cleaned(d.pairs, &parts.Settings)
		return d, nil
	}
	dev, err := splitPairs(p.DevPairs, &parts.Settings)
	if err != nil {
		return development{}, err
	}
	if err := checkLanguages(dev, parts, commonWords); err != nil {
		return development{}, fmt.Errorf("%s: %w", p.Dev, err)
	}
	copies := c.Copies(dev.tokenized())
	for i := range dev {
		dev[i].seen = copies[i] != nil
	}
	var d development
	unseen := dev
	if dev.takenFromTraining() {
		unseen = dev.unseen()
		log.Printf("%d of the development set's %d pairs are in the training text", len(dev)-len(unseen), len(dev))
		dev, d.heldOut = holdOut(dev, copies, c.Pairs())
		d.sourceWords = wordsWithout(c, d.heldOut)
	}
	if unseen.enough() {
		d.unseen = unseen.written()
	}
	switch {
	case !p.Uses().Rules && d.unseen == nil:
		log.Printf("the development set says too little (%s): keeping the last epoch", unseen.whyTooFew())
	case !p.Uses().Rules:
	case !dev.enough():
		log.Printf("the development set says too little (%s): keeping the default weights", dev.whyTooFew())
	case d.heldOut != nil:
		log.Printf("tuning on %d pairs, with a second model that has not seen them", len(dev))
		fallthrough
	default:
		d.pairs = dev.written()
	}
	return d, nil
}

func (p *plan) sampleOf(c *corpus.Corpus, log progress.Log) development {
	switch {
	case len(c.Sample) < minDev && p.Uses().Rules:
		log.Printf("too few pairs to hold some out for tuning: keeping the default weights")
		fallthrough
	case len(c.Sample) < minDev:
		return development{}
	case p.Uses().Rules:
		log.Printf("no development set: holding out %d pairs from a second model, to tune on", len(c.Sample))
	}
	return development{pairs: c.Sample, heldOut: c.SampleIndexes, sourceWords: wordsWithout(c, c.SampleIndexes)}
}

func wordsWithout(c *corpus.Corpus, heldOut []int) *vocab.Vocab {
	if heldOut == nil || heldOut[0] >= c.Pairs() {
		return nil
	}
	return vocab.New(c.Source.WordsOutside(heldOut))
}

// holdOut returns the pairs to tune on, and all their copies among a corpus's sentences, of which the first so many
// are pairs. A model that lacks much of the corpus wants other weights, so a set that is a large part of it is
// thinned.
func holdOut(dev devPairs, copies [][]int, pairs int) (kept devPairs, heldOut []int) {
	const share = 5 // at most one pair in so many is held out
	most := pairs / share
	inPairs := func(sentences []int) int {
		n, _ := slices.BinarySearch(sentences, pairs)
		return n
	}
	wanted := map[int]int{} // each distinct sentence is known by its first copy
	for _, sentences := range copies {
		if sentences != nil {
			wanted[sentences[0]] = inPairs(sentences)
		}
	}
	total := 0
	for _, n := range wanted {
		total += n
	}
	// The allowance grows as the set is read, so that what is kept is spread over all of it.
	taken, passed, held := map[int]bool{}, 0, 0
	for i, sentences := range copies {
		if sentences == nil {
			kept = append(kept, dev[i])
			continue
		}
		first, n := sentences[0], inPairs(sentences)
		if _, decided := taken[first]; !decided {
			passed += n
			taken[first] = (held+n)*total <= most*passed
			if taken[first] {
				held += n
				heldOut = append(heldOut, sentences...)
			}
		}
		if taken[first] {
			kept = append(kept, dev[i])
		}
	}
	slices.Sort(heldOut)
	return kept, slices.Compact(heldOut)
}
