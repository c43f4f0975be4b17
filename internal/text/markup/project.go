package markup

import (
	"cmp"
	"math"
	"slices"
)

// What a target token adds to the score of an element's range.
const (
	linkedInside  = 4
	linkedBoth    = 2
	weaklyInside  = 1
	linkedOutside = -4
)

// How far, in tokens, an element left empty looks for one, and how much further
// a token counts as if it is punctuation or a sibling's.
const (
	reach           = 16
	punctuationCost = 3
	siblingCost     = 1
)

// A projection gives each element of a run a range of target tokens.
type projection struct {
	alignment
	elements []element
	ranges   []Span // by element
	sources  []Span // by element: its range of edges
	owner    []int  // by token: the innermost element so far
	votes    []vote // by token: zero between calls of bestRange
}

// A vote counts the edges from one element to one token.
type vote struct{ strong, weak int32 }

// project returns each element's tokens. Siblings' ranges are disjoint and lie
// within their parent's, and every object stays in the element that held it.
func project(elements []element, a alignment) []Span {
	p := projection{
		alignment: a,
		elements:  elements,
		ranges:    make([]Span, len(elements)),
		sources:   make([]Span, len(elements)),
		owner:     make([]int, len(a.tokens)),
		votes:     make([]vote, len(a.tokens)),
	}
	for i, e := range elements {
		p.sources[i] = a.edgesFrom(e.text)
	}
	p.ranges[0] = Span{0, len(a.tokens)}
	for parent := range elements { // document order puts parents first
		p.divide(parent)
	}
	return p.ranges
}

// divide shares out a parent's tokens among its children.
func (p *projection) divide(parent int) {
	children := slices.Clone(p.elements[parent].children)
	if len(children) == 1 && p.elements[children[0]].text == p.elements[parent].text {
		p.take(children[0], p.ranges[parent])
		return
	}
	for _, e := range children {
		objects := p.elements[e].objects
		if objects.len() > 0 {
			p.take(e, Span{p.objects[objects.Start], p.objects[objects.End-1] + 1})
		}
	}
	// Those with the fewest links have the least choice, so they choose first.
	slices.SortStableFunc(children, func(x, y int) int { return cmp.Compare(p.sources[x].len(), p.sources[y].len()) })
	for _, e := range children {
		p.take(e, p.bestRange(e, parent))
	}
	for _, e := range children {
		if p.ranges[e].len() == 0 {
			p.takeNearest(e, parent)
		}
	}
	for _, e := range children {
		p.widen(e, parent)
	}
	for _, e := range children {
		if p.ranges[e].len() == 0 {
			p.placeEmpty(e, parent)
		}
	}
}

func (p *projection) take(e int, tokens Span) {
	p.ranges[e] = tokens
	for t := tokens.Start; t < tokens.End; t++ {
		p.owner[t] = e
	}
}

// isFree reports whether a child of parent may take token t.
func (p *projection) isFree(t, parent int) bool {
	return 0 <= t && t < len(p.tokens) && p.owner[t] == parent && !p.tokens[t].isObject
}

// bestRange is Kadane's maximum subarray over the hull of e's links. The result
// includes the tokens that e already holds.
func (p *projection) bestRange(e, parent int) Span {
	hull := p.castVotes(e)
	defer clear(p.votes[hull.Start:hull.End])
	var best Span
	var bestSum, sum int64
	start := hull.Start
	for t := hull.Start; t < hull.End; t++ {
		switch {
		case p.owner[t] == e:
			sum += math.MaxInt32
		case p.isFree(t, parent):
			sum += p.score(t)
		default:
			sum = 0
		}
		if sum <= 0 {
			sum, start = 0, t+1
		} else if sum > bestSum {
			best, bestSum = Span{start, t + 1}, sum
		}
	}
	return best
}

// castVotes counts e's edges and returns the hull of their tokens and e's own.
func (p *projection) castVotes(e int) Span {
	hull := p.ranges[e]
	for _, edge := range p.edges[p.sources[e].Start:p.sources[e].End] {
		if hull.len() == 0 {
			hull = edge.tokens
		}
		hull = Span{min(hull.Start, edge.tokens.Start), max(hull.End, edge.tokens.End)}
		for t := edge.tokens.Start; t < edge.tokens.End; t++ {
			if edge.weak {
				p.votes[t].weak++
			} else {
				p.votes[t].strong++
			}
		}
	}
	return hull
}

func (p *projection) score(t int) int64 {
	inside, all := int(p.votes[t].strong), p.tokens[t].links
	switch {
	case inside > 0 && inside == all:
		return linkedInside
	case inside > 0:
		return linkedBoth
	case all > 0:
		return linkedOutside
	case p.votes[t].weak > 0:
		return weaklyInside
	}
	return 0
}

// anchor returns the token of parent that lies nearest to where e's text went.
// The parent must have tokens.
func (p *projection) anchor(e, parent int) int {
	t := 0
	if len(p.edges) > 0 {
		t = p.edges[min(p.sources[e].Start, len(p.edges)-1)].tokens.Start
	}
	return min(max(t, p.ranges[parent].Start), p.ranges[parent].End-1)
}

// takeNearest gives an element that its links left empty a token nearby: a link
// on the wrong word can still be clicked.
func (p *projection) takeNearest(e, parent int) {
	within := p.ranges[parent]
	if within.len() == 0 {
		return
	}
	anchor := p.anchor(e, parent)
	best, bestCost := -1, math.MaxInt
	for t := max(anchor-reach, within.Start); t < min(anchor+reach+1, within.End); t++ {
		cost := max(t-anchor, anchor-t)
		if !p.tokens[t].isWord {
			cost += punctuationCost
		}
		if p.owner[t] != parent {
			cost += siblingCost
		}
		if cost < bestCost && (p.isFree(t, parent) || p.canSpare(t, parent)) {
			best, bestCost = t, cost
		}
	}
	if best < 0 {
		return
	}
	if sibling := p.owner[best]; sibling != parent {
		if r := &p.ranges[sibling]; best == r.Start {
			r.Start++
		} else {
			r.End--
		}
	}
	p.take(e, Span{best, best + 1})
}

// canSpare reports whether t lies at the edge of a child that can do without it.
func (p *projection) canSpare(t, parent int) bool {
	e := p.owner[t]
	r := p.ranges[e]
	return e != parent && !p.tokens[t].isObject && r.len() > p.needs(e) && (t == r.Start || t == r.End-1)
}

// needs returns how many tokens it takes for nothing within e to lose all its text.
func (p *projection) needs(e int) int {
	return p.elements[e].leaves + p.elements[e].objects.len()
}

// widen adds free neighbours to e's range until its descendants have a token each.
func (p *projection) widen(e, parent int) {
	for r := &p.ranges[e]; r.len() > 0 && r.len() < p.needs(e); {
		before, after := p.isFree(r.Start-1, parent), p.isFree(r.End, parent)
		switch {
		case after && (!before || p.tokens[r.End].isWord):
			p.owner[r.End] = e
			r.End++
		case before:
			r.Start--
			p.owner[r.Start] = e
		default:
			return
		}
	}
}

// placeEmpty puts e after its anchor, or after the sibling that holds the anchor.
func (p *projection) placeEmpty(e, parent int) {
	at := p.ranges[parent].Start
	if p.ranges[parent].len() > 0 {
		anchor := p.anchor(e, parent)
		at = anchor + 1
		if sibling := p.owner[anchor]; sibling != parent {
			at = p.ranges[sibling].End
		}
	}
	p.ranges[e] = Span{at, at}
}
