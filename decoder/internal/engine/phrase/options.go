package phrase

import (
	"github.com/targum-mt/targum/decoder/internal/engine"
	"github.com/targum-mt/targum/decoder/internal/source"
	"github.com/targum-mt/targum/internal/kernel/reuse"
	"github.com/targum-mt/targum/internal/model/feature"
	"github.com/targum-mt/targum/store/rules"
	"github.com/targum-mt/targum/store/trie"
)

type byOrientation = [feature.Orientations]float32

// An option is a rule that matches a span: the part that cubes read.
type option struct {
	estimate byOrientation // its score, plus the part of its backoffs that the next word should recover
	ceiling  byOrientation // the best estimate among this option and the span's later ones
	first    uint32        // its first target word
}

// A span is a stretch of the source, with its options.
type span struct {
	from, to int32
	best     byOrientation
	matched  bool // some table has rules for it
}

// A seek is a trie lookup under way, which extends the span from start by one word.
type seek struct {
	probe trie.Probe
	start int
}

func (s *search) span(start, length int) *span { return &s.spans[start*s.longest+length-1] }

// matchesOf returns the trie node of a span in each table.
func (s *search) matchesOf(start, length int) []rules.Node {
	tables := len(s.grammar.Tables)
	return s.matches[(start*s.longest+length-1)*tables:][:tables]
}

// match finds the spans that the tables have rules for.
func (s *search) match() {
	s.spans = reuse.Zeros(s.spans, len(s.words)*s.longest)
	s.matches = reuse.Zeros(s.matches, len(s.spans)*len(s.grammar.Tables))
	for i := range s.grammar.Tables {
		s.matchTable(i)
	}
}

// matchTable walks a table's trie from every start at once, so that the cache misses overlap.
func (s *search) matchTable(index int) {
	table, words := s.grammar.Tables[index].Table, s.words
	seeks := s.seeks[:0]
	reach := func(node rules.Node, start, length int) {
		if node.HasRules() {
			s.span(start, length).matched = true
			s.matchesOf(start, length)[index] = node
			table.Prefetch(node)
		}
		if node.Extends() && start+length < len(words) && length < s.longest {
			seeks = append(seeks, seek{table.Seek(node, length, words[start+length].Source), start})
		}
	}
	for start, word := range words {
		reach(table.Root(word.Source), start, 1)
	}
	for length := 1; len(seeks) > 0; length++ {
		open := seeks
		seeks = seeks[:0]
		for _, k := range open {
			reach(table.Child(k.probe, length), k.start, length+1)
		}
	}
	s.seeks = seeks
}

// collect reads the options of a span. split is the best estimate of shorter spans that cover
// the same words. Options that fall more than a beam's width below it are left unread.
func (s *search) collect(start, length int, split float32) *span {
	sp := s.span(start, length)
	last := start+length == len(s.words)
	sp.from = int32(len(s.options))
	demand, allowed := demandOf(s.words[start : start+length])
	for i, node := range s.matchesOf(start, length) {
		rule, count := s.grammar.Tables[i].First(node)
		for ; allowed && count > 0 && s.estimateOf(rule.Record) >= split-s.effort.options.Width; count-- {
			if s.guard.Allows(rule.Record.Target(), demand) {
				split = max(split, s.addOption(&rule, last))
			}
			rule.Advance()
		}
	}
	if length == 1 && int(sp.from) == len(s.options) {
		rule := s.grammar.Fallback(&s.words[start])
		s.addOption(&rule, last)
	}
	sp.to = int32(len(s.options))
	monotone, swap, discontinuous := engine.Hopeless, engine.Hopeless, engine.Hopeless
	for i := sp.to - 1; i >= sp.from; i-- {
		o := &s.options[i]
		monotone = max(monotone, o.estimate[feature.Monotone])
		swap = max(swap, o.estimate[feature.Swap])
		discontinuous = max(discontinuous, o.estimate[feature.Discontinuous])
		o.ceiling = byOrientation{monotone, swap, discontinuous}
	}
	sp.best = byOrientation{monotone, swap, discontinuous}
	return sp
}

// demandOf returns what these words ask of a rule. Words with two terms allow no rule.
func demandOf(words []source.Word) (d source.Demand, allowed bool) {
	for i := range words {
		d.Balance = d.Balance.Plus(words[i].Balance)
		if words[i].Term == nil {
			continue
		}
		if d.Term != nil {
			return d, false
		}
		d.Term = words[i].Term
	}
	return d, true
}

// estimateOf is a record's score, plus the part of its backoffs that the next word should recover.
func (s *search) estimateOf(record rules.Record) float32 {
	return record.Score() - s.weights.lm*s.constants.FutureRecovery*record.Backoff()
}

// addOption adds a rule as an option, and returns its monotone estimate. last says whether it ends the source.
func (s *search) addOption(rule *feature.Rule, last bool) float32 {
	w, reordering, target := &s.weights, rule.Reordering(), rule.Record.Target()
	score := s.estimateOf(rule.Record) - s.constants.FutureRecovery*s.later.addOption(target)
	if !last {
		score += w.forward[feature.Monotone] * reordering[feature.Orientations+feature.Monotone]
	}
	estimate := byOrientation{
		score + w.backward[feature.Monotone]*reordering[feature.Monotone],
		score + w.backward[feature.Swap]*reordering[feature.Swap],
		score + w.backward[feature.Discontinuous]*reordering[feature.Discontinuous],
	}
	s.options = append(s.options, option{estimate: estimate, first: s.lm.Known(target[0])})
	s.optionRules = append(s.optionRules, *rule)
	return estimate[feature.Monotone]
}
