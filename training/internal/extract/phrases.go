package extract

import "slices"

// MaxPhrase is the most words on one side of a phrase pair.
const MaxPhrase = 7

// Phrases is the Grammar of phrase pairs, with their orientations.
type Phrases struct {
	*Bitext
	Hierarchical   bool
	sentence       Sentence
	pairs          []Pair
	source, target spanHashes
}

// AppendRules implements Grammar.
func (g *Phrases) AppendRules(found []Found[Pair], pair int) []Found[Pair] {
	source, target := g.words(pair)
	g.sentence.Load(len(source), len(target), g.Links[pair])
	g.source.load(source)
	g.target.load(target)
	g.pairs = g.sentence.AppendPairs(g.pairs[:0], MaxPhrase)
	orientations := (*Sentence).Orientations
	if g.Hierarchical {
		orientations = (*Sentence).BlockOrientations
	}
	for _, p := range g.pairs {
		backward, forward := orientations(&g.sentence, p)
		orientations := uint8(forward<<2 | backward)
		found = append(found, Found[Pair]{g.source.of(p.Source), g.target.of(p.Target), p, orientations})
	}
	return found
}

// Cut implements Grammar.
func (*Phrases) Cut(_ int, p Pair) Cut { return Cut{Pair: p} }

// Spell implements Grammar.
func (g *Phrases) Spell(pair int, p Pair) (source, target []uint32) {
	source, target = g.words(pair)
	return source[p.Source.Start:p.Source.End], target[p.Target.Start:p.Target.End]
}

// spanHashes holds the hash of every span of a sentence, by start and length.
type spanHashes [][MaxPhrase]uint64

func (h *spanHashes) load(words []uint32) {
	*h = slices.Grow((*h)[:0], len(words))[:len(words)]
	for start := range words {
		hash := uint64(hashSeed)
		for i, word := range words[start:min(len(words), start+MaxPhrase)] {
			hash = mix(hash, word)
			(*h)[start][i] = hash
		}
	}
}

func (h spanHashes) of(span Span) uint64 { return h[span.Start][span.len()-1] }
