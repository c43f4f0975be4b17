package seq2seq

import (
	"cmp"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/targum-mt/targum/internal/model/network"
	"github.com/targum-mt/targum/training/internal/align"
	"github.com/targum-mt/targum/training/internal/corpus"
	"github.com/targum-mt/targum/training/internal/extract"
)

// An example is a pair in pieces.
type example struct {
	source, target []uint32
	links          []align.Link // between pieces; none for a pair that is only scored
}

// A cutter cuts the words of a side.
type cutter struct {
	*corpus.Side
	pieces [][]uint32
}

func newCutter(side *corpus.Side, pieces network.Pieces) cutter {
	c := cutter{side, make([][]uint32, len(side.Words))}
	for id, word := range side.Words {
		c.pieces[id] = pieces.Append(nil, word)
	}
	return c
}

// cut returns the pieces of a sentence, and where each word starts among them, and then their number.
func (c cutter) cut(sentence int) (pieces []uint32, starts []uint16) {
	for _, word := range c.Sentence(sentence) {
		starts = append(starts, uint16(len(pieces)))
		pieces = append(pieces, c.pieces[word]...)
	}
	return pieces, append(starts, uint16(len(pieces)))
}

// examplesOf leaves out the pairs with more pieces than the decoder reads.
func examplesOf(b *extract.Bitext, m *network.Model) (examples []example) {
	source, target := newCutter(b.Source, m.Source), newCutter(b.Target, m.Target)
	for i := range b.Pairs() {
		var e example
		var from, to []uint16
		e.source, from = source.cut(i)
		e.target, to = target.cut(i)
		if !e.fits() {
			continue
		}
		for _, l := range b.Links[i] {
			for s := from[l.Source]; s < from[l.Source+1]; s++ {
				for t := to[l.Target]; t < to[l.Target+1]; t++ {
					e.links = append(e.links, align.Link{Source: s, Target: t})
				}
			}
		}
		examples = append(examples, e)
	}
	return examples
}

// A Pair is the words of a sentence and of its translation.
type Pair struct{ Source, Target []string }

func devExamples(pairs []Pair, m *network.Model) (examples []example) {
	cut := func(words []string, known network.Pieces) (pieces []uint32) {
		for _, word := range words {
			pieces = known.Append(pieces, word)
		}
		return pieces
	}
	for _, p := range pairs {
		if e := (example{source: cut(p.Source, m.Source), target: cut(p.Target, m.Target)}); e.fits() {
			examples = append(examples, e)
		}
	}
	return examples
}

func (e *example) fits() bool {
	return len(e.source) > 0 && max(len(e.source), len(e.target)) <= network.MaxSource
}

// likelyPartners lists for each source piece the target pieces that it links to most.
func likelyPartners(examples []example, pieces int) []uint32 {
	counts := make([]map[uint32]int, pieces)
	for _, e := range examples {
		for _, l := range e.links {
			if counts[e.source[l.Source]] == nil {
				counts[e.source[l.Source]] = map[uint32]int{}
			}
			counts[e.source[l.Source]][e.target[l.Target]]++
		}
	}
	likely := make([]uint32, pieces*network.Partners)
	for piece, n := range counts {
		byCount := func(a, b uint32) int { return cmp.Or(n[b]-n[a], cmp.Compare(a, b)) }
		copy(likely[piece*network.Partners:][:network.Partners], slices.SortedFunc(maps.Keys(n), byCount))
	}
	return likely
}

// batchSize is the pairs of one step. They are shared out in shards, whose rows a core takes together.
const batchSize, shardSize = 64, 16

// batchesOf deals the examples of an epoch into batches of like lengths, in random order.
func batchesOf(examples []example, random *rand.Rand) (batches [][]*example) {
	const bucket = 16 * batchSize // sorting more would make batches too alike from epoch to epoch
	var shuffled []*example
	for _, i := range random.Perm(len(examples)) {
		shuffled = append(shuffled, &examples[i])
	}
	for some := range slices.Chunk(shuffled, bucket) {
		slices.SortStableFunc(some, func(a, b *example) int { return len(b.target) - len(a.target) })
		batches = slices.AppendSeq(batches, slices.Chunk(some, batchSize))
	}
	random.Shuffle(len(batches), func(i, j int) { batches[i], batches[j] = batches[j], batches[i] })
	return batches
}
