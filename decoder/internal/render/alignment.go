package render

import "github.com/targum-mt/targum/internal/text/markup"

// An Alignment says which parts of a translation came from which parts of its source.
type Alignment struct {
	// Phrases and Words are in target order. A rule with gaps gives a phrase for each run of
	// words between them; if one has no partner on the other side, that side is empty.
	Phrases, Words []Link
	// Unknown is the source words that had no translation, and were copied.
	Unknown []Span
	// Derivation is the rules that were applied, each before those in its gaps. Only rules with gaps give one.
	Derivation []Application
	// Attention is where a neural model looked for each word, but for the least weights. Words has the greatest.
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

func emptyAt(offset int) Span { return Span{Start: offset, End: offset} }

// MoveSource maps the source spans of each translation that has an alignment.
func MoveSource(list []Translation, source func(Span) Span) {
	for _, t := range list {
		t.Alignment.move(source, func(s Span) Span { return s })
	}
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

// add appends the alignment of a part that starts at these offsets.
func (a *Alignment) add(part *Alignment, source, target int) {
	added := Alignment{
		Phrases:    appendTo(&a.Phrases, part.Phrases),
		Words:      appendTo(&a.Words, part.Words),
		Unknown:    appendTo(&a.Unknown, part.Unknown),
		Derivation: appendTo(&a.Derivation, part.Derivation),
		Attention:  appendTo(&a.Attention, part.Attention),
	}
	added.move(shiftBy(source), shiftBy(target))
}

// appendTo returns the copies that it has appended.
func appendTo[T any](all *[]T, more []T) []T {
	*all = append(*all, more...)
	return (*all)[len(*all)-len(more):]
}

func shiftBy(n int) func(Span) Span {
	return func(s Span) Span { return Span{Start: s.Start + n, End: s.End + n} }
}
