package phrase

import (
	"github.com/targum-mt/targum/decoder/feature"
	"github.com/targum-mt/targum/store/rules"
	"github.com/targum-mt/targum/store/trie"
)

// A Word is a source token.
type Word struct {
	Source uint32 // its id among source words
	// Copy is what it yields if no rule translates it alone: its id among
	// target words, or else a larger number that stands for its spelling.
	Copy uint32
}

type byOrientation = [feature.Orientations]float32

// An option is a rule that matches a span: the part that cubes read.
type option struct {
	estimate byOrientation // its score, and what its end promises
	ceiling  byOrientation // the best estimate from this option on
	first    uint32        // its first target word
}

// An optionRule is the part that only the survivors read.
type optionRule struct {
	record rules.Record
	number uint32
	copied bool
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
func (s *Search) match(words []Word) {
	table := s.model.Rules
	s.spans = resized(s.spans, len(words)*s.longest)
	clear(s.spans)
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
func (s *Search) collect(start, length int, word Word, split float32) *span {
	sp := s.span(start, length)
	count, number, record := s.model.Rules.Block(sp.node)
	copied := count == 0 && length == 1
	if copied {
		count, record = 1, s.copyRecord(word.Copy)
	}
	if s.model.TableLimit > 0 {
		count = min(count, s.model.TableLimit)
	}
	w := (*[feature.Table]float32)(s.model.Weights)
	last := start+length == s.length
	sp.from = int32(len(s.options))
	for i := range count {
		score := record.Score() - s.lmWeight*futureRecovery*record.Backoff()
		if score < split-s.effort.options.width {
			break
		}
		r := s.model.Rules.Reordering(record)
		if !last {
			score += w[feature.Forward] * r[feature.Orientations]
		}
		o := option{first: s.model.LM.Known(record.Target()[0])}
		o.estimate = byOrientation{score + w[feature.Backward]*r[0], score + w[feature.Backward+1]*r[1], score + w[feature.Backward+2]*r[2]}
		split = max(split, o.estimate[feature.Monotone])
		s.options = append(s.options, o)
		s.optionRules = append(s.optionRules, optionRule{record, number + uint32(i), copied})
		record = record.Next()
	}
	sp.to = int32(len(s.options))
	m, sw, d := hopeless, hopeless, hopeless
	for i := sp.to - 1; i >= sp.from; i-- {
		o := &s.options[i]
		m, sw, d = max(m, o.estimate[0]), max(sw, o.estimate[1]), max(d, o.estimate[2])
		o.ceiling = byOrientation{m, sw, d}
	}
	sp.best = byOrientation{m, sw, d}
	return sp
}

func (s *Search) copyRecord(word uint32) rules.Record {
	target := [...]uint32{word}
	var p rules.Prepared
	p, s.copyState = s.model.prepare(target[:], s.model.Weights[feature.Unknown]*feature.UnknownCost, s.copyState[:0])
	from := len(s.copies)
	s.copies = rules.AppendRecord(s.copies, target[:], 0, p)
	return s.copies[from:]
}
