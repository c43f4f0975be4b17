package chart

import (
	"math"
	"math/bits"
	"slices"

	"github.com/targum-mt/targum/decoder/internal/engine"
	"github.com/targum-mt/targum/decoder/internal/engine/forest"
	"github.com/targum-mt/targum/internal/kernel"
	"github.com/targum-mt/targum/internal/kernel/reuse"
	"github.com/targum-mt/targum/lm"
	"github.com/targum-mt/targum/store/rules"
)

// An item stands for the translations of a node that have the same language-model state and label.
type item struct {
	estimate, score float32
	state
	arcs int32       // the head of its list of arcs
	node forest.Node // once it has been emitted
}

type state struct {
	fragment lm.Fragment
	label    uint32
}

// A choice is an edge, one of its options, and the rank of an item at each tail.
type choice struct {
	edge, option int32
	ranks        [rules.MaxGaps]uint16
}

// A cell is a choice under consideration.
type cell struct {
	estimate float32
	choice
}

// A candidate is a choice with its exact score.
type candidate struct {
	estimate, score float32
	arc
	state
}

// An arc is one way to reach an item.
type arc struct {
	choice
	gain       float32 // the language model's, unweighted
	mismatches int32   // of the labels that the option asks for
	next       int32
}

func (s *search) itemsOf(id uint16) []item {
	return s.items[s.nodes[id].items.from:s.nodes[id].items.to]
}

// fill finds the items of a node, best first.
func (s *search) fill(n *node) {
	share := s.share(n)
	if share <= 0 {
		return
	}
	most := s.allowance.Next(share)
	cells := engine.Cut(s.sweep(n, share, most), most, func(c cell) float32 { return c.estimate })
	s.allowance.Spend(len(cells))
	s.candidates = reuse.Resized(s.candidates, len(cells))
	best, kept := engine.Hopeless, 0
	for i := range cells {
		if !s.prepare(&s.options[cells[i].option]) {
			continue
		}
		c := &s.candidates[kept]
		c.choice = cells[i].choice
		kept++
		s.apply(c)
		if n == s.goal() { // no word follows, so the state no longer matters and no backoff is recovered
			c.state, c.estimate = state{}, c.score
		}
		best = max(best, c.estimate)
	}
	s.Counts.Scored += len(cells)
	beam := narrowed(s.effort.items, share)
	s.recombine(s.candidates[:kept], min(best, best-beam.Width))
	s.keepItems(n, best, beam.Limit)
}

// keepItems gives a node the best of the fresh items, in order. best is their best estimate.
func (s *search) keepItems(n *node, best float32, limit int) {
	s.ranking = s.ranking[:0]
	for i := range s.fresh {
		shortfall := math.Float32bits(max(0, best-s.fresh[i].estimate)) // positive floats sort as their bits do
		s.ranking = append(s.ranking, uint64(shortfall)<<32|uint64(i))
	}
	slices.Sort(s.ranking)
	n.items.from = int32(len(s.items))
	for _, rank := range s.ranking[:min(len(s.ranking), limit, math.MaxUint16)] {
		s.items = append(s.items, s.fresh[uint32(rank)])
	}
	n.items.to = int32(len(s.items))
}

// A sweeper collects the cells above a threshold, which it raises whenever there are too many.
type sweeper struct {
	engine.Histogram
	threshold        float32
	limit, tightenAt int
	cells            []cell
	choice           choice
	tails            [rules.MaxGaps][]item
}

// refineEdges estimates each edge of a node anew, from its best option and its tails' best items.
// It returns the best estimate.
func (s *search) refineEdges(n *node, share float32) float32 {
	edges := s.edges[n.edges.from:n.edges.to]
	best := engine.Hopeless
	for i := range edges {
		e := &edges[i]
		if e.estimate < n.inside-s.effort.edges*share {
			e.estimate = engine.Hopeless
			continue
		}
		g := &s.groups[e.group]
		if g.options.to == 0 {
			s.read(g)
		}
		e.estimate = s.options[g.options.from].estimate
		for _, id := range e.tails[:e.gaps] {
			if items := s.itemsOf(id); len(items) > 0 {
				e.estimate += items[0].estimate
			} else {
				e.estimate = engine.Hopeless
			}
		}
		best = max(best, e.estimate)
	}
	return best
}

// sweep returns the cells of a node that are within the beam, which it narrows to about most.
// Estimates are additive, so these are the ones that a heap would pop first.
func (s *search) sweep(n *node, share float32, most int) []cell {
	best := s.refineEdges(n, share)
	if best <= engine.Hopeless {
		return nil
	}
	beam := narrowed(s.effort.cells, share)
	beam.Limit = min(beam.Limit, most)
	w := sweeper{
		Histogram: beam.Histogram(best),
		threshold: best - beam.Width,
		limit:     beam.Limit,
		tightenAt: beam.Limit,
		cells:     s.cells[:0],
	}
	edges := s.edges[n.edges.from:n.edges.to]
	for i := range edges {
		e := &edges[i]
		if e.estimate < w.threshold {
			continue
		}
		g := &s.groups[e.group]
		for k, id := range e.tails[:e.gaps] {
			w.tails[k] = s.itemsOf(id)
		}
		w.choice = choice{edge: n.edges.from + int32(i)}
		top := s.options[g.options.from].estimate
		for o := g.options.from; o < g.options.to; o++ {
			estimate := e.estimate - (top - s.options[o].estimate)
			if estimate < w.threshold {
				break
			}
			w.choice.option = o
			w.vary(estimate, int(e.gaps))
		}
	}
	s.Counts.Candidates += len(w.cells)
	s.cells = w.cells
	if len(w.cells) <= w.limit {
		return w.cells
	}
	threshold, kept := w.Threshold(w.limit), 0
	for i := range w.cells {
		w.cells[kept] = w.cells[i]
		kept += kernel.OneIf(w.cells[i].estimate >= threshold)
	}
	return w.cells[:kept]
}

// vary adds the current choice as a cell, and then each choice that has worse items at its first so many gaps.
func (w *sweeper) vary(estimate float32, gaps int) {
	w.cells = append(w.cells, cell{estimate, w.choice})
	w.Add(estimate)
	if len(w.cells) > w.tightenAt {
		w.threshold = w.Threshold(w.limit)
		w.tightenAt = len(w.cells) + w.limit/4
		if len(w.cells) > maxTies*w.limit {
			w.threshold = max(w.threshold, math.Nextafter32(estimate, math.MaxFloat32))
		}
	}
	for k, items := range w.tails[:gaps] {
		for rank := 1; rank < len(items); rank++ {
			lesser := estimate - (items[0].estimate - items[rank].estimate)
			if lesser < w.threshold {
				break
			}
			w.choice.ranks[k] = uint16(rank)
			w.vary(lesser, k)
		}
		w.choice.ranks[k] = 0
	}
}

// maxTies times the beam's limit bounds a node's cells, when so many score alike that no threshold separates them.
const maxTies = 16

// apply scores a candidate's choice exactly.
func (s *search) apply(c *candidate) {
	o, e := &s.options[c.option], &s.edges[c.edge]
	var whole lm.Fragment
	var gains float32
	score, mismatches := o.score, 0
	for i, p := range s.parts[o.parts.from:o.parts.to] {
		if p.gap >= 0 {
			filler := &s.items[s.nodes[e.tails[p.gap]].items.from+int32(c.ranks[p.gap])]
			p.fragment = filler.fragment
			score += filler.score
			mismatches += kernel.OneIf(p.label != 0 && p.label != filler.label)
		}
		if i > 0 {
			var gain float32
			p.fragment, gain = s.joiner.Join(whole, p.fragment)
			gains += gain
		}
		whole = p.fragment
	}
	c.gain, c.mismatches, c.state = gains, int32(mismatches), state{whole, o.label}
	c.score = score + s.cost(&c.arc)
	c.estimate = c.score - s.recoveryWeight*s.joiner.Backoff(whole)
}

// cost is what an arc adds to the scores of its option and items.
func (s *search) cost(a *arc) float32 {
	return s.lmWeight*a.gain + s.mismatchWeight*float32(a.mismatches)
}

// recombine turns the candidates that reach a threshold into items.
func (s *search) recombine(cells []candidate, threshold float32) {
	size := bits.Len(uint(len(cells))) + 1
	s.states = reuse.Zeros(s.states, 1<<size)
	s.fresh = s.fresh[:0]
	for i := range cells {
		c := &cells[i]
		if c.estimate < threshold {
			continue
		}
		at := int((c.fragment.Hash() + uint64(c.label)) * engine.HashFactor >> (64 - size))
		for s.states[at] != 0 && s.fresh[s.states[at]-1].state != c.state {
			at = (at + 1) & (len(s.states) - 1)
		}
		if s.states[at] == 0 {
			s.fresh = append(s.fresh, item{score: engine.Hopeless, state: c.state, arcs: -1, node: forest.None})
			s.states[at] = int32(len(s.fresh))
		}
		it := &s.fresh[s.states[at]-1]
		c.next = -1
		if s.alternatives {
			c.next = it.arcs
		} else if c.score <= it.score {
			continue
		}
		it.estimate = c.estimate + max(it.score-c.score, 0)
		it.score = max(it.score, c.score)
		it.arcs = int32(len(s.arcs))
		s.arcs = append(s.arcs, c.arc)
	}
}
