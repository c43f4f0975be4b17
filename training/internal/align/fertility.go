package align

import (
	"math"

	"github.com/targum-mt/targum/internal/kernel/reuse"
)

// A fertile model is one of IBM Models 3 to 5. Each given word i chooses its fertility φ_i, generates
// that many words and places them; each of those brings a word from nowhere with probability p1:
//
//	p(words, a | given) = C(m-φ_0, φ_0) p0^(m-2φ_0) p1^φ_0  Π_j t(j|a_j)  Π_i n(φ_i|i) placement(i)
//
// The sum over alignments is intractable. So it climbs from the HMM's best links by moves (one
// link changes) and swaps (two words exchange partners), and sums over the summit's neighbours.
type fertile struct{ placement }

// A placement is how a model puts a cept's words in their positions.
type placement interface {
	// place appends the choices of a cept that has words, and returns in how many orders they could have been made.
	place(choices []choice, a *alignment, cept int) ([]choice, float64)
	// disturbed is the other cepts whose choices may differ since one word has left from and joined to, or a swap.
	disturbed(a *alignment, from, to int) set
}

const (
	insertionProbability = 0.02 // p1. EM would inflate it, because Models 3 and 4 waste probability on placing words
	// A neighbour is left out if its translation probabilities alone make it this much less likely.
	remote = 0.01
)

// maxClimb is the longest sentence that a set holds. In longer pairs the HMM stands in.
const maxClimb = 127

// An alignment gives each generated word a cept: a column of the grid, or 0 for no word.
type alignment struct {
	*grid
	*direction
	cepts   []int
	tablets []set // for each cept: its words
	fertile set   // the cepts, other than 0, that have words
}

func (a *alignment) assign(j, cept int) {
	old := a.cepts[j]
	a.cepts[j], a.tablets[old] = cept, a.tablets[old].without(only(j))
	if a.tablets[old].empty() {
		a.fertile = a.fertile.without(only(old))
	}
	a.tablets[cept], a.fertile = a.tablets[cept].with(only(j)), a.fertile.with(only(cept)).without(only(0))
}

// A change gives word j a cept. In a swap, the word other gets the cept that j had; in a move, other is -1.
type change struct{ j, cept, other int }

// apply makes a change, and returns the one that undoes it.
func (a *alignment) apply(c change) change {
	undo := change{c.j, a.cepts[c.j], c.other}
	a.assign(c.j, c.cept)
	if c.other >= 0 {
		a.assign(c.other, undo.cept)
	}
	return undo
}

// A climber is an alignment with the factors of its probability.
type climber struct {
	alignment
	placement
	emissions  []float32 // the grid's translation probabilities, with no word's in column 0
	factors    []float64 // for each cept: all but its translation probabilities
	neighbours []neighbour
	choices    []choice
	shares     []float64 // for each cept: how much of the neighbourhood leaves its choices as they are
}

type neighbour struct {
	change
	ratio float64 // of its probability to the alignment's
}

func (c *climber) keepEmissions(g *grid) {
	c.emissions = append(c.emissions[:0], g.links...)
	for j, null := range g.null {
		c.emissions[j*g.width] = null
	}
}

// start takes the best links of a grid of posteriors.
func (c *climber) start(g *grid, d *direction, p placement) {
	c.grid, c.direction, c.placement = g, d, p
	c.cepts, c.tablets, c.fertile = g.appendBest(c.cepts[:0], 0), reuse.Zeros(c.tablets, len(g.given)+1), set{}
	for j, partner := range c.cepts {
		if partner == unlinked && 2*(c.tablets[0].len()+1) > len(g.words) { // more than the model can insert
			partner = opposite(j, len(g.words), len(g.given))
		}
		c.cepts[j] = 0
		c.assign(j, partner+1)
	}
}

// choose leaves the choices of a cept in c.choices, and returns its factor.
func (c *climber) choose(cept int) float64 {
	words, fertility := len(c.words), c.tablets[cept].len()
	c.choices = c.choices[:0]
	factor := 1.0
	if cept == 0 {
		for k := range fertility {
			factor *= float64(max(words-fertility-k, 0)) / float64(k+1) *
				(insertionProbability / (1 - insertionProbability) / (1 - insertionProbability))
		}
		return factor // times p0^m, which no alignment changes
	}
	c.choices = append(c.choices, choice{fertilities, int(c.given[cept-1]), fertility, 0, words})
	if fertility > 0 {
		c.choices, factor = c.place(c.choices, &c.alignment, cept)
	}
	mass := 1.0
	for i := range c.choices {
		choice := &c.choices[i]
		t := &c.tables[choice.table]
		factor *= float64(t.weight(choice.row, choice.value))
		mass *= t.mass(choice.row, choice.from, choice.to)
	}
	return factor / mass
}

func (c *climber) emission(j, cept int) float64 { return float64(c.emissions[j*c.width+cept]) }

// logProbability scores the alignment from scratch, and keeps its factors.
func (c *climber) logProbability() float64 {
	var p product
	c.factors = c.factors[:0]
	for cept := range c.tablets {
		c.factors = append(c.factors, c.choose(cept))
		p.times(c.factors[cept])
	}
	for j, cept := range c.cepts {
		p.times(c.emission(j, cept) * (1 - insertionProbability))
	}
	return p.log()
}

// visit calls do on each cept whose choices a change may alter, while the change is made.
func (c *climber) visit(change change, do func(cept int)) {
	undo := c.apply(change)
	altered := c.disturbed(&c.alignment, undo.cept, change.cept)
	for altered = altered.with(only(undo.cept)).with(only(change.cept)); !altered.empty(); altered = altered.rest() {
		do(altered.first())
	}
	c.apply(undo)
}

// survey lists the neighbours whose translation probabilities keep at least the given share, scoring only what differs.
func (c *climber) survey(least float64) {
	c.neighbours = c.neighbours[:0]
	try := func(change change, ratio float64) {
		c.visit(change, func(cept int) { ratio *= c.choose(cept) / c.factors[cept] })
		if ratio > 0 {
			c.neighbours = append(c.neighbours, neighbour{change, ratio})
		}
	}
	for j, own := range c.cepts {
		scale := 1 / c.emission(j, own)
		for cept := range c.tablets {
			if ratio := c.emission(j, cept) * scale; ratio >= least && cept != own {
				try(change{j, cept, -1}, ratio)
			}
		}
		for other, cept := range c.cepts[:j] {
			before := c.emission(other, cept)
			if after := c.emission(j, cept) * scale * c.emission(other, own); after >= least*before && cept != own {
				try(change{j, cept, other}, after/before)
			}
		}
	}
}

// climb takes the best neighbour until there is no better one, and returns the summit's log probability.
func (c *climber) climb() float64 {
	for {
		logProbability, best := c.logProbability(), neighbour{ratio: 1 + 1e-6}
		c.survey(remote)
		for _, n := range c.neighbours {
			if n.ratio > best.ratio {
				best = n
			}
		}
		if best.change == (change{}) {
			return logProbability
		}
		c.apply(best.change)
	}
}

func (c *climber) countCept(counts *positionCounts, cept int, n float64) {
	c.choose(cept)
	for _, choice := range c.choices {
		c.count(counts, choice, n)
	}
}

// spread shares one observation among the alignment and its neighbours, and returns their summed ratio.
func (c *climber) spread(counts *positionCounts) float64 {
	total := 1.0
	for _, n := range c.neighbours {
		total += n.ratio
	}
	clear(c.links)
	c.shares = reuse.Resized(c.shares, len(c.tablets))
	for cept := range c.shares {
		c.shares[cept] = 1
	}
	for j, cept := range c.cepts {
		c.row(j)[cept] = 1
	}
	shift := func(j, to int, share float64) {
		c.row(j)[c.cepts[j]] -= float32(share)
		c.row(j)[to] += float32(share)
	}
	for _, n := range c.neighbours {
		share := n.ratio / total
		shift(n.j, n.cept, share)
		if n.other >= 0 {
			shift(n.other, c.cepts[n.j], share)
		}
		if counts != nil && share > 1e-6 {
			c.visit(n.change, func(cept int) {
				c.countCept(counts, cept, share)
				c.shares[cept] -= share
			})
		}
	}
	for cept := 0; counts != nil && cept < len(c.shares); cept++ {
		c.countCept(counts, cept, c.shares[cept])
	}
	for j := range c.cepts {
		c.grid.null[j], c.row(j)[0] = c.row(j)[0], 0
	}
	return total
}

func (g *grid) climbable() bool { return max(len(g.words), len(g.given)) <= maxClimb }

func (m fertile) posteriors(g *grid, d *direction, counts *positionCounts) float64 {
	c := &g.climber
	c.keepEmissions(g)
	if logLikelihood := (hmm{}).posteriors(g, d, nil); !g.climbable() {
		return logLikelihood
	}
	c.start(g, d, m.placement)
	return c.climb() + math.Log(c.spread(counts))
}

// prime gives the model's tables their first counts, from the best links of a simpler model.
func (m fertile) prime(g *grid, d *direction, counts *positionCounts) {
	if c := &g.climber; g.climbable() {
		c.start(g, d, m.placement)
		for cept := range c.tablets {
			c.countCept(counts, cept, 1)
		}
	}
}
