package chart

import (
	"github.com/targum-mt/targum/decoder/internal/engine"
	"github.com/targum-mt/targum/decoder/internal/source"
	"github.com/targum-mt/targum/internal/kernel/reuse"
	"github.com/targum-mt/targum/internal/model/feature"
	"github.com/targum-mt/targum/internal/text"
	"github.com/targum-mt/targum/lm"
	"github.com/targum-mt/targum/store/rules"
)

// A group is the rules of one source side. Most are never read past the first.
type group struct {
	table   *engine.Table
	node    rules.Node
	best    float32
	options stretch // best first; empty until read
}

// An option is a rule, ready to be applied.
type option struct {
	estimate, score float32
	parts           stretch // empty until it is first applied
	label           uint32  // of its target's root
	verdict         verdict
	feature.Rule
}

// A verdict is the guard's, on an option. A group's best is never barred, so no node is left empty.
type verdict uint8

const (
	unchecked verdict = iota
	allowed
	barred
)

// A part of a target is a gap, or the words between gaps.
type part struct {
	fragment lm.Fragment
	gap      int32 // or -1
	label    uint32
}

// estimateOf is a record's score, plus the part of its backoffs that the next word should recover.
func (s *search) estimateOf(record rules.Record) float32 {
	return record.Score() - s.recoveryWeight*record.Backoff()
}

// addOption inserts a rule among the options of the group that is being read, which stay best first.
func (s *search) addOption(g *group, rule feature.Rule, v verdict) {
	o := option{verdict: v, estimate: s.estimateOf(rule.Record), score: rule.Record.Score(), Rule: rule}
	s.options = append(s.options, o)
	at := len(s.options) - 1
	for ; at > int(g.options.from) && s.options[at-1].estimate < o.estimate; at-- {
		s.options[at] = s.options[at-1]
	}
	s.options[at] = o
	g.options.to = int32(len(s.options))
}

// read loads the rules of a group, but for those that fall a beam short of its best.
// Few of them will be applied, so only those are shown to the guard.
func (s *search) read(g *group) {
	g.options = stretch{int32(len(s.options)), int32(len(s.options))}
	rule, count := g.table.First(g.node)
	for ; count > 0 && s.estimateOf(rule.Record) >= g.best-s.effort.cells.Width; count-- {
		s.addOption(g, rule, unchecked)
		rule.Advance()
	}
}

// readWhole adds a group of all the rules of a trie node that meet a demand, and returns its number.
func (s *search) readWhole(at rules.Node, demand source.Demand) int32 {
	g := group{table: s.table, node: at, best: engine.Hopeless}
	g.options = stretch{int32(len(s.options)), int32(len(s.options))}
	for rule, count := g.table.First(at); count > 0; count-- {
		if s.guard.Allows(rule.Record.Target(), demand) {
			s.addOption(&g, rule, allowed)
		}
		rule.Advance()
	}
	return s.keep(g)
}

// prepare makes an option ready to be applied, and says whether it may be.
func (s *search) prepare(o *option) bool {
	if o.parts.to == 0 {
		s.split(o)
		if o.verdict == unchecked && !s.guard.Allows(o.Record.Target(), source.Demand{}) {
			o.verdict = barred
		}
	}
	return o.verdict != barred
}

// keep adds a group that has been read, and returns its number. One with no rules keeps a Hopeless best.
func (s *search) keep(g group) int32 {
	if g.options.from < g.options.to {
		g.best = s.options[g.options.from].estimate
	}
	s.groups = append(s.groups, g)
	return int32(len(s.groups) - 1)
}

// made adds a group for a rule that is in no table, and returns its number.
func (s *search) made(rule feature.Rule) int32 {
	g := group{options: stretch{from: int32(len(s.options))}}
	s.addOption(&g, rule, allowed)
	return s.keep(g)
}

func (s *search) wordEdge(position int) edge {
	return s.join(s.made(s.grammar.Fallback(&s.words[position])))
}

// firstSlots is the size at which the hash table of groups starts. It must be a power of two.
const firstSlots = 256

// groupOf returns the group of a trie node, which many spans may share. Group 0 is the glue, so it marks a free slot.
func (s *search) groupOf(at rules.Node) int32 {
	slot := s.slotOf(s.table, at)
	if *slot != 0 {
		return *slot
	}
	id := int32(len(s.groups))
	*slot = id
	_, _, record := s.table.Block(at)
	if s.guard.Allows(record.Target(), source.Demand{}) {
		s.groups = append(s.groups, group{table: s.table, node: at, best: s.estimateOf(record)})
	} else {
		s.readWhole(at, source.Demand{})
	}
	if 2*len(s.groups) > len(s.slots) {
		s.growSlots()
	}
	return id
}

func (s *search) growSlots() {
	s.states = append(s.states[:0], s.slots...) // borrowed: only the second pass uses it
	s.slots = reuse.Zeros(s.slots, 4*len(s.slots))
	for _, g := range s.states {
		if g != 0 {
			*s.slotOf(s.groups[g].table, s.groups[g].node) = g
		}
	}
}

func (s *search) slotOf(table *engine.Table, at rules.Node) *int32 {
	for i := int(at.Hash() >> 40); ; i++ {
		slot := &s.slots[i&(len(s.slots)-1)]
		if *slot == 0 || s.groups[*slot].node == at && s.groups[*slot].table == table {
			return slot
		}
	}
}

// appendEdge gives an edge, which already has its tails, the rules of a trie node, unless the constraints forbid them.
func (s *search) appendEdge(edges []edge, e edge, at rules.Node, start, end int) []edge {
	demand, ok := source.Demand{}, true
	if s.constraints.any {
		demand, ok = s.check(&e, start, end)
	}
	switch {
	case !ok:
		return edges
	case demand.Term == nil && demand.Balance == text.Balance{}:
		e.group = s.groupOf(at)
	default:
		e.group = s.readWhole(at, demand)
	}
	if s.groups[e.group].best == engine.Hopeless {
		return edges
	}
	e.estimate += s.groups[e.group].best
	return append(edges, e)
}

// split finds the parts of an option's target.
func (s *search) split(o *option) {
	o.parts.from = int32(len(s.parts))
	inRun := false
	for i, symbol := range o.Record.Target() {
		switch {
		case rules.IsGap(symbol):
			s.parts = append(s.parts, part{gap: int32(rules.GapOf(symbol)), label: rules.LabelOf(symbol)})
			inRun = false
		case !rules.IsWord(symbol):
			if i == 0 {
				o.label = rules.LabelOf(symbol)
			}
		case inRun:
			run := &s.parts[len(s.parts)-1].fragment
			*run, _ = s.joiner.Join(*run, s.joiner.Word(symbol)) // the rule's score has the gain
		default:
			s.parts = append(s.parts, part{fragment: s.joiner.Word(symbol), gap: -1})
			inRun = true
		}
	}
	o.parts.to = int32(len(s.parts))
}
