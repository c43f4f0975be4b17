package decoder

import (
	"cmp"
	"slices"

	"github.com/targum-mt/targum/decoder/feature"
	"github.com/targum-mt/targum/internal/markup"
	"github.com/targum-mt/targum/internal/text"
	"github.com/targum-mt/targum/store/rules"
)

// An Alignment says which parts of a translation came from which parts of its source.
type Alignment struct {
	// Phrases and Words are in target order. A rule with gaps gives a phrase for each run of
	// words between them; if one has no partner on the other side, that side is empty.
	Phrases, Words []Link
	// Unknown is the source words that had no translation, and were copied.
	Unknown []Span
	// Derivation is the rules that were applied, each before those in its gaps. Only rules with gaps give one.
	Derivation []Application
	// Attention is where a neural model looked for each word, unless that was next to not at all. Words has the greatest.
	Attention []Weighted
}

// A Weighted is a link with a weight from 0 to 1.
type Weighted struct {
	Link
	Weight float32
}

// An Application is a rule in a derivation.
type Application struct {
	Link
	Rule  string // for people to read
	Depth int
}

type (
	// A Link joins a Source span of the text as it was given with a Target span of its translation.
	Link = markup.Link
	// A Span is the bytes from Start up to but not including End.
	Span = markup.Span
)

// align describes the derivation that was just written in detail.
func (t *Translator) align() *Alignment {
	if t.model.Kind == Neural {
		return t.alignGenerated()
	}
	a := new(Alignment)
	for i := range t.branches {
		b := &t.branches[i]
		if b.Origin != feature.FromGlue && b.Origin != feature.FromMarker {
			t.alignBranch(a, b)
		}
	}
	for _, links := range [...][]Link{a.Phrases, a.Words} {
		slices.SortStableFunc(links, func(x, y Link) int { return cmp.Compare(x.Target.Start, y.Target.Start) })
	}
	for _, root := range t.roots {
		if t.model.Kind.HasGaps() {
			a.Derivation = t.appendDerivation(a.Derivation, &t.branches[root], 0)
		}
	}
	return a
}

func (t *Translator) sourceOf(from, to int) Span {
	return Span{Start: t.tokens[from].Start, End: t.tokens[to-1].End}
}

func (t *Translator) alignBranch(a *Alignment, b *branch) {
	slots, frontier, from := t.slotsOf(b), t.findFrontier(b.Step), len(a.Words)
	for at, s := range slots {
		if s.token >= 0 && (at == 0 || slots[at-1].token != s.token) {
			a.Words = append(a.Words, Link{Source: t.sourceOf(s.token, s.token+1), Target: s.written})
		}
	}
	if b.Origin == feature.FromTable {
		for links := t.model.Rules.Links(b.Rule); len(links) > 0; links = links[2:] {
			if i := frontier[links[0]]; slots[links[1]].token < 0 && !slices.ContainsFunc(slots, func(s slot) bool { return s.token == i }) {
				a.Words = append(a.Words, Link{Source: t.sourceOf(i, i+1), Target: slots[links[1]].written})
			}
		}
	}
	if token := &t.tokens[b.Start]; b.Origin == feature.FromCopy && token.Item == text.NoItem && token.Class != text.Mark {
		a.Unknown = append(a.Unknown, t.sourceOf(int(b.Start), int(b.End)))
	}
	a.Phrases = t.appendPhrases(a.Phrases, b, a.Words[from:])
}

// appendPhrases pairs the runs of a branch's source words with those of its target words, by their links.
func (t *Translator) appendPhrases(phrases []Link, b *branch, words []Link) []Link {
	var buffers [2][rules.MaxGaps + 1]Span
	sources, targets, at := buffers[0][:0], buffers[1][:0], b.Start
	for _, gap := range append(slices.Clip(b.Gaps), feature.Span{Start: b.End}) {
		if at < gap.Start {
			sources = append(sources, t.sourceOf(int(at), int(gap.Start)))
		}
		at = gap.End
	}
	inRun := false
	for i, symbol := range b.Record.Target() {
		if written := t.slotsOf(b)[i].written; rules.IsWord(symbol) && inRun {
			targets[len(targets)-1].End = written.End
		} else if rules.IsWord(symbol) {
			targets = append(targets, written)
		}
		inRun = rules.IsWord(symbol) || inRun && !rules.IsGap(symbol)
	}
	holds := func(run, word Span) bool { return run.Start <= word.Start && word.End <= run.End }
	nowhere := func(at int) Span { return Span{Start: at, End: at} }
	for _, target := range targets {
		partner := slices.IndexFunc(sources, func(source Span) bool {
			return len(b.Gaps) == 0 || slices.ContainsFunc(words, func(l Link) bool { return holds(source, l.Source) && holds(target, l.Target) })
		})
		if partner < 0 {
			phrases = append(phrases, Link{Source: nowhere(t.tokens[b.Start].Start), Target: target})
			continue
		}
		phrases = append(phrases, Link{Source: sources[partner], Target: target})
		sources = slices.Delete(sources, partner, partner+1)
	}
	for _, source := range sources {
		phrases = append(phrases, Link{Source: source, Target: nowhere(t.targetOf(b).Start)})
	}
	return phrases
}

// targetOf is all that a branch wrote.
func (t *Translator) targetOf(b *branch) Span {
	whole := Span{Start: len(t.writer.Line)}
	for _, s := range t.slotsOf(b) {
		if 0 <= s.written.Start && s.written.Start < s.written.End {
			whole = Span{Start: min(whole.Start, s.written.Start), End: s.written.End}
		}
	}
	return whole
}

// appendDerivation passes over the markers, and the glue that only strings a sentence together.
func (t *Translator) appendDerivation(derivation []Application, b *branch, depth int) []Application {
	if b.Origin != feature.FromMarker && (b.Origin != feature.FromGlue || t.model.Kind.ReadsTrees()) {
		derivation = append(derivation, Application{Link{Source: t.sourceOf(int(b.Start), int(b.End)), Target: t.targetOf(b)}, t.describe(b.Step), depth})
		depth++
	}
	for _, child := range t.childrenOf(b) {
		derivation = t.appendDerivation(derivation, &t.branches[child], depth)
	}
	return derivation
}

// move maps the spans of a, which may be nil.
func (a *Alignment) move(source, target func(Span) Span) {
	if a == nil {
		return
	}
	move := func(l *Link) { *l = Link{Source: source(l.Source), Target: target(l.Target)} }
	for _, links := range [...][]Link{a.Phrases, a.Words} {
		for i := range links {
			move(&links[i])
		}
	}
	for i := range a.Derivation {
		move(&a.Derivation[i].Link)
	}
	for i := range a.Attention {
		move(&a.Attention[i].Link)
	}
	for i, s := range a.Unknown {
		a.Unknown[i] = source(s)
	}
}

func unmoved(s Span) Span { return s }

// add appends the alignment of a part that starts at these offsets.
func (a *Alignment) add(part *Alignment, source, target int) {
	by := func(n int) func(Span) Span {
		return func(s Span) Span { return Span{Start: s.Start + n, End: s.End + n} }
	}
	moved := Alignment{slices.Clone(part.Phrases), slices.Clone(part.Words), slices.Clone(part.Unknown), slices.Clone(part.Derivation), slices.Clone(part.Attention)}
	moved.move(by(source), by(target))
	a.Phrases, a.Words, a.Unknown = append(a.Phrases, moved.Phrases...), append(a.Words, moved.Words...), append(a.Unknown, moved.Unknown...)
	a.Derivation, a.Attention = append(a.Derivation, moved.Derivation...), append(a.Attention, moved.Attention...)
}
