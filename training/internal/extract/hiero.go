package extract

// The limits of a hierarchical rule (Chiang 2007).
const (
	maxInitial = 10 // words on a side, with its gaps filled
	maxSymbols = 5  // source words and gaps
	minGap     = 2  // source words
)

// Hiero is the Grammar of phrase pairs with up to two smaller ones cut out. The gaps
// do not touch in the source, and some link is left between the words.
type Hiero struct {
	*Bitext
	// Tight takes gapped rules only from pairs with links at all four edges, as gaps always have. A large corpus
	// has enough of those, and a small one gains half a BLEU point from the others.
	Tight bool

	sentence       Sentence
	pairs, inner   []Pair
	linked         []int // for each source position: how many before it have links
	seen           ruleSet
	source, target []uint32
}

// A Gapped is a Pair with its gaps; those that it lacks are empty.
type Gapped struct {
	Pair
	gaps [2]Pair
}

// AppendRules implements Grammar.
func (g *Hiero) AppendRules(found []Found[Gapped], pair int) []Found[Gapped] {
	source, target := g.words(pair)
	g.sentence.Load(len(source), len(target), g.Links[pair])
	g.pairs = g.sentence.AppendPairs(g.pairs[:0], maxInitial)
	g.linked = append(g.linked[:0], 0)
	for at, span := range g.sentence.ofSource {
		g.linked = append(g.linked, g.linked[at])
		if !span.empty() {
			g.linked[at+1]++
		}
	}
	g.seen.reset()
	links := func(p Pair) int { return g.linked[p.Source.End] - g.linked[p.Source.Start] }
	add := func(shape Gapped) {
		source, target := g.Spell(pair, shape)
		f := Found[Gapped]{Source: hashOf(source), Target: hashOf(target), Shape: shape}
		if g.seen.add(f.Source, f.Target) {
			found = append(found, f)
		}
	}
	first := 0 // of the pairs that start where the current one does
	for i, outer := range g.pairs {
		if outer.Source.Start > g.pairs[first].Source.Start {
			first = i
		}
		if outer.Source.len() <= maxSymbols {
			add(Gapped{Pair: outer})
		}
		if g.Tight && !g.sentence.tight(outer) {
			continue
		}
		g.inner = g.inner[:0]
		for _, p := range g.pairs[first:] {
			if p.Source.Start >= outer.Source.End {
				break
			}
			if outer.covers(p) && p.Source.len() >= minGap && links(p) < links(outer) && g.sentence.tight(p) {
				g.inner = append(g.inner, p)
			}
		}
		for j, a := range g.inner {
			symbols := outer.Source.len() - a.Source.len() + 1
			if symbols <= maxSymbols {
				add(Gapped{outer, [2]Pair{a}})
			}
			for _, b := range g.inner[j+1:] {
				fits := b.Source.Start > a.Source.End && symbols-b.Source.len()+1 <= maxSymbols
				if fits && links(a)+links(b) < links(outer) && !a.Target.meets(b.Target) {
					add(Gapped{outer, [2]Pair{a, b}})
				}
			}
		}
	}
	return found
}

// Cut implements Grammar.
func (*Hiero) Cut(_ int, shape Gapped) Cut {
	c := Cut{Pair: shape.Pair}
	for _, gap := range shape.gaps {
		if !gap.Source.empty() {
			c.with(gap)
		}
	}
	return c
}

// Spell implements Grammar.
func (g *Hiero) Spell(pair int, shape Gapped) (source, target []uint32) {
	c := g.Cut(pair, shape)
	source, target = g.words(pair)
	g.source = c.AppendSource(g.source[:0], source)
	g.target = c.AppendTarget(g.target[:0], target)
	return g.source, g.target
}
