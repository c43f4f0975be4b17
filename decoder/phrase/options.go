package phrase

import (
	"iter"

	"github.com/targum-mt/targum/decoder/feature"
	"github.com/targum-mt/targum/decoder/search"
	"github.com/targum-mt/targum/internal/reuse"
	"github.com/targum-mt/targum/store/rules"
	"github.com/targum-mt/targum/store/trie"
)

type byOrientation = [feature.Orientations]float32

// An option is a rule that matches a span: the part that cubes read.
type option struct {
	estimate byOrientation // its score, and what its end promises
	ceiling  byOrientation // the best estimate from this option on
	first    uint32        // its first target word
}

// A span is a stretch of the source, with its options.
type span struct {
	from, to int32
	best     byOrientation
	node     rules.Node
}

type seek struct {
	probe trie.Probe
	start int
}

func (s *Search) span(start, length int) *span { return &s.spans[start*s.longest+length-1] }

// match walks the trie from every start at once, so that the cache misses overlap.
func (s *Search) match() {
	table, words := s.model.Rules, s.words
	s.spans = reuse.Zeros(s.spans, len(words)*s.longest)
	seeks := s.seeks[:0]
	reach := func(node rules.Node, start, length int) {
		if node.HasRules() {
			s.span(start, length).node = node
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

// collect reads the options of a span. split is the best that shorter spans
// achieve together; options that fall a beam short of it are left unread.
func (s *Search) collect(start, length int, split float32) *span {
	sp := s.span(start, length)
	count, number, record := s.model.Block(sp.node)
	var term []uint32
	for i := start; i < start+length; i++ {
		if t := s.words[i].Term; t != nil && term != nil {
			count = 0 // terms are placed one at a time
		} else if t != nil {
			term = t
		}
	}
	last := start+length == len(s.words)
	sp.from = int32(len(s.options))
	for i := range count {
		if s.promise(record) < split-s.effort.options.Width {
			break
		}
		if term == nil || search.FindTerm(record.Target(), term) >= 0 {
			split = max(split, s.addOption(search.Rule{Record: record, Number: number + uint32(i)}, last))
		}
		record = record.Next()
	}
	if length == 1 && int(sp.from) == len(s.options) {
		s.addOption(s.maker.Word(&s.model.Model, &s.words[start]), last)
	}
	sp.to = int32(len(s.options))
	m, sw, d := search.Hopeless, search.Hopeless, search.Hopeless
	for i := sp.to - 1; i >= sp.from; i-- {
		o := &s.options[i]
		m, sw, d = max(m, o.estimate[0]), max(sw, o.estimate[1]), max(d, o.estimate[2])
		o.ceiling = byOrientation{m, sw, d}
	}
	sp.best = byOrientation{m, sw, d}
	return sp
}

// promise is a record's score, and what a later word will win back of its backoffs.
func (s *Search) promise(record rules.Record) float32 {
	return record.Score() - s.lmWeight*futureRecovery*record.Backoff()
}

// addOption returns the option's estimate in order. last says whether it ends the source.
func (s *Search) addOption(rule search.Rule, last bool) float32 {
	w, r := (*[feature.Table]float32)(s.model.Weights), s.model.Rules.Reordering(rule.Record)
	score := s.promise(rule.Record) - futureRecovery*s.factors.addOption(rule.Record.Target())
	if !last {
		score += w[feature.Forward] * r[feature.Orientations]
	}
	estimate := byOrientation{score + w[feature.Backward]*r[0], score + w[feature.Backward+1]*r[1], score + w[feature.Backward+2]*r[2]}
	s.options = append(s.options, option{estimate: estimate, first: s.model.LM.Known(rule.Record.Target()[0])})
	s.optionRules = append(s.optionRules, rule)
	return estimate[feature.Monotone]
}

// Options yields the options of the last Run, span by span, with their estimates in order. Positions count from offset.
func (s *Search) Options(offset int) iter.Seq2[feature.Step, float32] {
	return func(yield func(feature.Step, float32) bool) {
		for at, sp := range s.spans {
			start := int32(offset + at/s.longest)
			for i := sp.from; i < sp.to; i++ {
				step := s.optionRules[i].Step(0)
				if step.Span = (feature.Span{Start: start, End: start + int32(at%s.longest) + 1}); !yield(step, s.options[i].estimate[feature.Monotone]) {
					return
				}
			}
		}
	}
}
