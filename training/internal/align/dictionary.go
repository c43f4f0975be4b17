package align

import (
	"cmp"
	"slices"

	"github.com/targum-mt/targum/internal/kernel/reuse"
	"github.com/targum-mt/targum/store/vocab"
	"github.com/targum-mt/targum/training/internal/corpus"
)

// NoWord is the partner of an unlinked word in a Dictionary.
const NoWord = vocab.Unknown

// A Dictionary counts the links between words.
type Dictionary struct {
	links          map[uint64]uint32
	source, target []uint32 // the links of each word
}

func wordPair(source, target uint32) uint64 { return uint64(source)<<32 | uint64(target) }

// NewDictionary counts the links of each pair of c.
func NewDictionary(c *corpus.Corpus, links [][]Link) *Dictionary {
	d := &Dictionary{map[uint64]uint32{}, make([]uint32, len(c.Source.Words)), make([]uint32, len(c.Target.Words))}
	add := func(f, e uint32) {
		d.links[wordPair(f, e)]++
		d.source[f]++
		d.target[e]++
	}
	var sourceLinked, targetLinked []bool
	for i := range c.Pairs() {
		source, target := c.Source.Sentence(i), c.Target.Sentence(i)
		sourceLinked, targetLinked = reuse.Zeros(sourceLinked, len(source)), reuse.Zeros(targetLinked, len(target))
		for _, l := range links[i] {
			add(source[l.Source], target[l.Target])
			sourceLinked[l.Source], targetLinked[l.Target] = true, true
		}
		for at, f := range source {
			if !sourceLinked[at] {
				add(f, NoWord)
			}
		}
		for at, e := range target {
			if !targetLinked[at] {
				add(NoWord, e)
			}
		}
	}
	return d
}

// An Entry is two words with the number of their links, and the probability of each given the other.
type Entry struct {
	Source, Target, Links    uint32
	GivenTarget, GivenSource float64
}

// Entry looks up two words, of which one may be NoWord.
func (d *Dictionary) Entry(source, target uint32) Entry {
	n := d.links[wordPair(source, target)]
	return Entry{
		Source: source, Target: target, Links: n,
		GivenTarget: float64(n) / float64(max(d.target[target], 1)),
		GivenSource: float64(n) / float64(max(d.source[source], 1)),
	}
}

// Entries lists the words that were linked: by source word, and then the most often linked first.
func (d *Dictionary) Entries() (entries []Entry) {
	for pair := range d.links {
		if source, target := uint32(pair>>32), uint32(pair); source != NoWord && target != NoWord {
			entries = append(entries, d.Entry(source, target))
		}
	}
	slices.SortFunc(entries, func(a, b Entry) int {
		return cmp.Or(cmp.Compare(a.Source, b.Source), cmp.Compare(b.Links, a.Links), cmp.Compare(a.Target, b.Target))
	})
	return entries
}
