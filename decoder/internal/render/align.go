package render

import (
	"cmp"
	"slices"

	"github.com/targum-mt/targum/internal/model/feature"
	"github.com/targum-mt/targum/store/rules"
)

// align adds the links of the branches that have just been written.
func (d *draft) align() {
	a := d.Alignment
	phrases, words := len(a.Phrases), len(a.Words)
	for i := range d.branches {
		if b := &d.branches[i]; b.Origin != feature.FromGlue && b.Origin != feature.FromMarker {
			d.alignBranch(b)
		}
	}
	for _, links := range [...][]Link{a.Phrases[phrases:], a.Words[words:]} {
		slices.SortStableFunc(links, func(x, y Link) int { return cmp.Compare(x.Target.Start, y.Target.Start) })
	}
}

func (d *draft) alignBranch(b *branch) {
	a, slots, first := d.Alignment, d.slotsOf(b), len(d.Alignment.Words)
	link := func(token int, s slot) {
		a.Words = append(a.Words, Link{Source: d.sourceOf(token, token+1), Target: s.written})
	}
	for at, s := range slots {
		if s.token >= 0 && (at == 0 || slots[at-1].token != s.token) {
			link(s.token, s)
		}
	}
	if b.Origin == feature.FromTable {
		frontier := d.frontierOf(b.Step)
		for links := b.Links(); len(links) > 0; links = links[2:] {
			token, target := frontier[links[0]], slots[links[1]]
			carried := slices.ContainsFunc(slots, func(s slot) bool { return s.token == token })
			if target.token < 0 && !carried { // items and terms have their links already
				link(token, target)
			}
		}
	}
	if b.Origin == feature.FromCopy && d.text.Tokens[b.Start].IsWord() {
		a.Unknown = append(a.Unknown, d.sourceOf(int(b.Start), int(b.End)))
	}
	d.pairRuns(b, a.Words[first:])
}

// pairRuns makes phrases of the runs of a branch's source words and those of its target words, by their links.
func (d *draft) pairRuns(b *branch, words []Link) {
	var buffers [2][rules.MaxGaps + 1]Span
	a, sources := d.Alignment, d.appendSourceRuns(buffers[0][:0], b)
	holds := func(run, word Span) bool { return run.Start <= word.Start && word.End <= run.End }
	for _, target := range d.appendTargetRuns(buffers[1][:0], b) {
		partner := slices.IndexFunc(sources, func(source Span) bool {
			linked := func(l Link) bool { return holds(source, l.Source) && holds(target, l.Target) }
			return len(b.Gaps) == 0 || slices.ContainsFunc(words, linked)
		})
		source := emptyAt(d.sourceOf(int(b.Start), int(b.End)).Start)
		if partner >= 0 {
			source = sources[partner]
			sources = slices.Delete(sources, partner, partner+1)
		}
		a.Phrases = append(a.Phrases, Link{Source: source, Target: target})
	}
	for _, source := range sources {
		a.Phrases = append(a.Phrases, Link{Source: source, Target: emptyAt(d.targetOf(b).Start)})
	}
}

func (d *draft) appendSourceRuns(runs []Span, b *branch) []Span {
	at := b.Start
	for _, gap := range b.Gaps {
		if at < gap.Start {
			runs = append(runs, d.sourceOf(int(at), int(gap.Start)))
		}
		at = gap.End
	}
	if at < b.End {
		runs = append(runs, d.sourceOf(int(at), int(b.End)))
	}
	return runs
}

func (d *draft) appendTargetRuns(runs []Span, b *branch) []Span {
	inRun := false
	for i, symbol := range b.Record.Target() {
		switch written := d.slotsOf(b)[i].written; {
		case rules.IsGap(symbol):
			inRun = false
		case rules.IsWord(symbol) && inRun:
			runs[len(runs)-1].End = written.End
		case rules.IsWord(symbol):
			runs, inRun = append(runs, written), true
		}
	}
	return runs
}

// targetOf is all that a branch wrote.
func (d *draft) targetOf(b *branch) Span {
	whole := emptyAt(len(d.writer.Line))
	for _, s := range d.slotsOf(b) {
		if 0 <= s.written.Start && s.written.Start < s.written.End {
			whole = Span{Start: min(whole.Start, s.written.Start), End: s.written.End}
		}
	}
	return whole
}

// listRules adds the derivation, without its markers. Glue that only strings a sentence together is left out too.
func (d *draft) listRules(withGlue bool) {
	var list func(branches []int32, depth int)
	list = func(branches []int32, depth int) {
		for _, i := range branches {
			b := &d.branches[i]
			if b.Origin == feature.FromMarker || b.Origin == feature.FromGlue && !withGlue {
				list(d.childrenOf(b), depth)
				continue
			}
			link := Link{Source: d.sourceOf(int(b.Start), int(b.End)), Target: d.targetOf(b)}
			rule := describer{d.model, d.text}.describe(b.Step)
			d.Alignment.Derivation = append(d.Alignment.Derivation, Application{link, rule, depth})
			list(d.childrenOf(b), depth+1)
		}
	}
	list(d.roots, 0)
}
