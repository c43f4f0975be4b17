package score

import (
	"github.com/targum-mt/targum/store/rules"
	"github.com/targum-mt/targum/store/vocab"
	"github.com/targum-mt/targum/training/align"
	"github.com/targum-mt/targum/training/corpus"
)

// noWord is the partner of an unlinked word.
const noWord = vocab.Unknown

// A lexicon counts the links between words.
type lexicon struct {
	links          map[uint64]uint32
	source, target []uint32 // the links of each word
}

func wordPair(source, target uint32) uint64 { return uint64(source)<<32 | uint64(target) }

func newLexicon(c *corpus.Corpus, links [][]align.Link) *lexicon {
	x := &lexicon{map[uint64]uint32{}, make([]uint32, len(c.Source.Words)), make([]uint32, len(c.Target.Words))}
	add := func(f, e uint32) {
		x.links[wordPair(f, e)]++
		x.source[f]++
		x.target[e]++
	}
	for i := range c.Pairs() {
		source, target := c.Source.Sentence(i), c.Target.Sentence(i)
		var sourceLinked, targetLinked [corpus.MaxLength]bool
		for _, l := range links[i] {
			add(source[l.Source], target[l.Target])
			sourceLinked[l.Source], targetLinked[l.Target] = true, true
		}
		for at, f := range source {
			if !sourceLinked[at] {
				add(f, noWord)
			}
		}
		for at, e := range target {
			if !targetLinked[at] {
				add(noWord, e)
			}
		}
	}
	return x
}

// weights returns lex(source|target) and lex(target|source): the product, over
// words, of their mean probability given the words that they link to.
func (x *lexicon) weights(source, target []uint32, links rules.Links) (inverse, direct float64) {
	type mean struct{ sum, n float64 }
	var ofSource, ofTarget [MaxPhrase]mean
	for ; len(links) > 0; links = links[2:] {
		s, t := links[0], links[1]
		count := float64(x.links[wordPair(source[s], target[t])])
		ofSource[s] = mean{ofSource[s].sum + count/float64(x.target[target[t]]), ofSource[s].n + 1}
		ofTarget[t] = mean{ofTarget[t].sum + count/float64(x.source[source[s]]), ofTarget[t].n + 1}
	}
	inverse, direct = 1, 1
	for s, m := range ofSource[:len(source)] {
		if m.n == 0 {
			m = mean{float64(x.links[wordPair(source[s], noWord)]), float64(x.target[noWord])}
		}
		inverse *= m.sum / m.n
	}
	for t, m := range ofTarget[:len(target)] {
		if m.n == 0 {
			m = mean{float64(x.links[wordPair(noWord, target[t])]), float64(x.source[noWord])}
		}
		direct *= m.sum / m.n
	}
	return inverse, direct
}
