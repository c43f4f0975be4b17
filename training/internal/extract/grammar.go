package extract

import (
	"slices"

	"github.com/targum-mt/targum/internal/kernel"
	"github.com/targum-mt/targum/store/rules"
	"github.com/targum-mt/targum/training/internal/align"
	"github.com/targum-mt/targum/training/internal/corpus"
)

// A Bitext is an aligned corpus.
type Bitext struct {
	*corpus.Corpus
	Links [][]align.Link
	// Partners gives each node of a source tree the target span that translates it, or an empty one.
	Partners [][]Span
}

// Without returns b less the sentences in a sorted list.
func (b *Bitext) Without(drop []int) *Bitext {
	return &Bitext{b.Corpus.Without(drop), corpus.Without(b.Links, drop), corpus.Without(b.Partners, drop)}
}

func (b *Bitext) words(pair int) (source, target []uint32) {
	return b.Source.Sentence(pair), b.Target.Sentence(pair)
}

// A Grammar finds rules of one kind. A shape, S, is the few bytes that it takes to find one again in its pair.
// A Grammar is one goroutine's scratch.
type Grammar[S any] interface {
	// AppendRules appends the rules of a pair.
	AppendRules(found []Found[S], pair int) []Found[S]
	// Cut says which words a rule has.
	Cut(pair int, shape S) Cut
	// Spell returns the sides of a rule as a table holds them, until the next call.
	Spell(pair int, shape S) (source, target []uint32)
}

// Found is a rule, known by the hashes of its sides.
type Found[S any] struct {
	Source, Target uint64
	Shape          S
	Orientations   uint8 // for a phrase pair: the forward one << 2, and the backward one
}

// A Cut is a pair of spans, less those of its gaps.
type Cut struct {
	Pair
	Gaps  [rules.MaxGaps]Pair // in source order
	Arity uint8
}

func (c *Cut) with(gap Pair) {
	c.Gaps[c.Arity] = gap
	c.Arity++
}

// AppendSource appends the source's words, with rules.SourceGap for each gap.
func (c *Cut) AppendSource(symbols, sentence []uint32) []uint32 {
	at := c.Source.Start
	for _, gap := range c.Gaps[:c.Arity] {
		symbols = append(append(symbols, sentence[at:gap.Source.Start]...), rules.SourceGap)
		at = gap.Source.End
	}
	return append(symbols, sentence[at:c.Source.End]...)
}

// AppendTarget appends the target's words and gaps.
func (c *Cut) AppendTarget(symbols, sentence []uint32) []uint32 {
	for at := c.Target.Start; at < c.Target.End; {
		if k := c.gapAt(at); k >= 0 {
			symbols = append(symbols, rules.Gap(k, 0))
			at = c.Gaps[k].Target.End
		} else {
			symbols = append(symbols, sentence[at])
			at++
		}
	}
	return symbols
}

// gapAt is the gap whose target starts at a position, or -1.
func (c *Cut) gapAt(position uint8) int {
	return slices.IndexFunc(c.Gaps[:c.Arity], func(gap Pair) bool { return gap.Target.Start == position })
}

// AppendLinks appends the links between the cut's own words, as places in what AppendSource and AppendTarget give.
func (c *Cut) AppendLinks(places []byte, links []align.Link) []byte {
	for _, l := range links {
		s, t := uint8(l.Source), uint8(l.Target)
		if !c.Source.holds(s) {
			continue
		}
		own, source, target := c.Target.holds(t), s-c.Source.Start, t-c.Target.Start
		for _, gap := range c.Gaps[:c.Arity] {
			own = own && !gap.Source.holds(s) && !gap.Target.holds(t)
			source, target = source-gap.Source.savedBefore(s), target-gap.Target.savedBefore(t)
		}
		if own {
			places = append(places, source, target)
		}
	}
	return places
}

// savedBefore is how far a position moves left when the span is replaced by one symbol.
func (s Span) savedBefore(position uint8) uint8 {
	if s.End > position {
		return 0
	}
	return s.End - s.Start - 1
}

const hashSeed = 0x243F6A8885A308D3

func mix(hash uint64, symbol uint32) uint64 {
	hash = (hash ^ uint64(symbol)) * 0x9E3779B97F4A7C15
	return (hash ^ hash>>32) * 0xD6E8FEB86659FD93
}

func hashOf(symbols []uint32) uint64 {
	hash := uint64(hashSeed)
	for _, symbol := range symbols {
		hash = mix(hash, symbol)
	}
	return hash
}

// A ruleSet lets a pair count each rule once. Gaps of different sizes often leave the same rule.
type ruleSet struct {
	slots []uint64
	used  int
}

func (s *ruleSet) reset() {
	s.slots = append(s.slots[:0], make([]uint64, 1<<10)...)
	s.used = 0
}

// add reports whether the rule with these hashes is new.
func (s *ruleSet) add(source, target uint64) bool {
	if 2*s.used > len(s.slots) {
		old := slices.Clone(s.slots)
		s.slots = append(s.slots[:0], make([]uint64, 4*len(old))...)
		s.used = 0
		for _, key := range old {
			if key != 0 {
				s.add(0, key)
			}
		}
	}
	for key, at := (source*3+target)|1, (source*3+target)>>40; ; at++ {
		if slot := &s.slots[at&uint64(len(s.slots)-1)]; *slot == 0 || *slot == key {
			fresh := *slot == 0
			*slot, s.used = key, s.used+kernel.OneIf(fresh)
			return fresh
		}
	}
}
