package chart

import (
	"github.com/targum-mt/targum/decoder/internal/source"
	"github.com/targum-mt/targum/internal/kernel"
	"github.com/targum-mt/targum/internal/text"
)

// constraints counts the words before each position that limit which rules apply.
type constraints struct {
	before []limiting
	any    bool
}

// limiting counts the words with terms, the ordered ones, and among those the ends of zones.
type limiting struct {
	terms, ordered, ends int
	balance              text.Balance
}

func (c *constraints) load(words []source.Word) {
	var sum limiting
	c.before, c.any = append(c.before[:0], sum), false
	for _, w := range words {
		sum.terms += kernel.OneIf(w.Term != nil)
		sum.ordered += kernel.OneIf(w.Ordered || w.ToCloser != 0)
		sum.ends += kernel.OneIf(w.ToCloser != 0)
		sum.balance = sum.balance.Plus(w.Balance)
		c.before = append(c.before, sum)
		c.any = c.any || sum != limiting{}
	}
}

func (c *constraints) within(start, end int32) limiting {
	a, b := c.before[start], c.before[end]
	return limiting{b.terms - a.terms, b.ordered - a.ordered, b.ends - a.ends, b.balance.Minus(a.balance)}
}

// check says whether an edge may cover a span, and what that demands of its rule. A rule keeps
// the order of its own words' items, but may move its gaps anywhere. So the ordered words must all be
// the rule's own, or all lie in one gap; and a zone must lie whole in a gap, or else in a rule with no gaps.
func (s *search) check(e *edge, start, end int) (d source.Demand, ok bool) {
	all := s.constraints.within(int32(start), int32(end))
	if all == (limiting{}) {
		return d, true
	}
	own, oneGap := all, false
	for _, id := range e.tails[:e.gaps] {
		gap := s.constraints.within(s.nodes[id].start, s.nodes[id].end)
		own.terms -= gap.terms
		own.ordered -= gap.ordered
		own.balance = own.balance.Minus(gap.balance)
		oneGap = oneGap || gap.ordered == all.ordered
	}
	if own.terms > 1 || e.gaps > 0 && !oneGap && (own.ordered < all.ordered || all.ends > 0) {
		return d, false
	}
	for at, k := start, uint8(0); at < end; at++ {
		w := &s.words[at]
		if e.gaps > 0 && (at+w.ToCloser >= end || w.ToCloser == source.Closing && at-w.ToOpener < start) {
			return d, false
		}
		for k < e.gaps && at >= int(s.nodes[e.tails[k]].end) {
			k++
		}
		if w.Term != nil && (k == e.gaps || at < int(s.nodes[e.tails[k]].start)) {
			d.Term = w.Term
		}
	}
	d.Balance = own.balance
	return d, true
}
