package render

import (
	"slices"
	"strings"

	"github.com/targum-mt/targum/decoder/internal/source"
	"github.com/targum-mt/targum/internal/kernel"
	"github.com/targum-mt/targum/internal/text"
)

// mend puts right the marks of a sentence's outputs, which rules chose a few words at a time.
func (d *draft) mend(s source.Sentence) {
	var paired, stray, spaced bool
	for i := range d.outputs {
		o := &d.outputs[i]
		paired = paired || o.isPaired()
		stray = stray || o.style.IsGuarded() && !o.isPaired()
		spaced = spaced || o.isPhraseSpace()
	}
	if stray {
		d.dropStrayKeys()
	}
	if paired {
		d.castQuotes(s)
	}
	if d.model.Habits.InvertsMarks {
		d.invert('¿', '?')
		d.invert('¡', '!')
	}
	if spaced {
		d.trimPhraseSpaces()
	}
	if paired {
		d.fillPairs()
	}
}

func (o *output) isPaired() bool { return o.mark != 0 && (o.opens() || o.closes() || isQuote(o.mark)) }

func isQuote(mark rune) bool { return mark != 0 && text.IsQuote(string(mark)) }

func (o *output) opens() bool {
	return o.quote&text.Opening != 0 || strings.ContainsRune("([{（", o.mark)
}
func (o *output) closes() bool {
	return o.quote&text.Closing != 0 || strings.ContainsRune(")]}）", o.mark)
}

func (o *output) isPhraseSpace() bool { return o.style.IsMark() && string(o.word) == text.PhraseSpace }

// castQuotes gives the quotation marks the roles of the source's, in order.
// If rules have added or removed a pair, they open and close by turns.
func (d *draft) castQuotes(s source.Sentence) {
	var sources, targets []int
	for i := s.From; i < s.To; i++ {
		if s.Words[i].Balance.Quote {
			sources = append(sources, i)
		}
	}
	for i := range d.outputs {
		if isQuote(d.outputs[i].mark) {
			targets = append(targets, i)
		}
	}
	turn := text.Opening
	if len(sources) > 0 && s.Tokens[sources[0]].Quote&text.Closing != 0 {
		turn = text.Closing
	}
	for k, i := range targets {
		o := &d.outputs[i]
		if len(sources) == len(targets) {
			o.quote, o.source = s.Tokens[sources[k]].Quote, int32(sources[k])
		} else {
			o.quote, o.source, turn = turn, none, turn^(text.Opening|text.Closing)
		}
	}
}

func (d *draft) quoteMark(o *output) string {
	if o.source == none {
		return d.model.Habits.Quotes[kernel.OneIf(o.quote == text.Closing)]
	}
	return d.model.Habits.QuoteFor(d.text.Spelling(int(o.source)), o.quote)
}

// fillPairs mends each pair of marks that encloses nothing, unless the source's did the same.
func (d *draft) fillPairs() {
	for i := 0; i+1 < len(d.outputs); i++ {
		next := i + 1
		for next+1 < len(d.outputs) && d.outputs[next].dropped {
			next++
		}
		opener, closer := d.outputs[i], d.outputs[next]
		if !opener.opens() || !closer.closes() || opener.dropped || closer.dropped {
			continue
		}
		from, to := int(opener.source), int(opener.source)
		if from != none {
			to += max(0, d.text.Words[from].ToCloser)
		}
		if to == from+1 || to == from && opener.copied {
			continue
		}
		d.outputs[i].dropped, d.outputs[next].dropped = true, true
		opener.slot, closer.slot = none, none
		if start, end := d.gather(i, next+1, from, to); end-start > next+1-i {
			d.outputs = slices.Insert(slices.Insert(d.outputs, end, closer), start, opener)
			i = end
		}
	}
}

// gather returns the outputs around an empty pair, from i to j, that translate the tokens between from and to.
// If those were left out, it copies their words there.
func (d *draft) gather(i, j, from, to int) (start, end int) {
	inside := func(o output) bool { return from < int(o.source) && int(o.source) < to && !o.isPaired() }
	start, end = i, j
	for start > 0 && inside(d.outputs[start-1]) {
		start--
	}
	for end < len(d.outputs) && inside(d.outputs[end]) {
		end++
	}
	if end-start > j-i {
		return start, end
	}
	for token := from + 1; token < to; token++ {
		if d.text.Tokens[token].IsWord() && d.text.Words[token].Term == nil {
			d.outputs = slices.Insert(d.outputs, end, d.copyOutput(token))
			end++
		}
	}
	return start, end
}

// invert gives each question or exclamation one opening mark, and drops those that open none.
func (d *draft) invert(opener, closer rune) {
	open := none
	for i := 0; i < len(d.outputs); i++ {
		switch mark := d.outputs[i].mark; {
		case mark == opener && open != none:
			d.outputs[i].dropped = true
		case mark == opener:
			open = i
		case mark == closer && open != none:
			open = none
		case mark == closer && d.endsClause(i):
			if start := d.clauseBefore(i); start < i {
				d.outputs = slices.Insert(d.outputs, start, wordOutput([]byte(string(opener)), text.OpeningMark))
				i++
			}
		}
	}
	if open != none && !d.outputs[open].copied {
		d.outputs[open].dropped = true
	}
}

// endsClause says whether the mark at i is not part of a name or a formula.
func (d *draft) endsClause(i int) bool {
	if i+1 == len(d.outputs) {
		return true
	}
	next := &d.outputs[i+1]
	return next.closes() || next.mark == '?' || next.mark == '!' || d.isEmoji(next)
}

func (d *draft) isEmoji(o *output) bool {
	return o.copied && d.text.Tokens[o.source].Item == text.Emoji
}

// clauseBefore returns where the clause starts that the mark at end closes, or end if there is none to open.
func (d *draft) clauseBefore(end int) (start int) {
	depth := 0
	for start = end; start > 0; start-- {
		o := &d.outputs[start-1]
		if depth == 0 && (o.opens() || strings.ContainsRune(":;?!", o.mark)) {
			break
		}
		depth += kernel.OneIf(o.closes()) - kernel.OneIf(o.opens())
	}
	for start < end && (d.outputs[start].mark != 0 && !d.outputs[start].opens() || d.isEmoji(&d.outputs[start])) {
		start++
	}
	return start
}

// trimPhraseSpaces leaves only those that stand between two other outputs.
func (d *draft) trimPhraseSpaces() {
	for i := range d.outputs {
		if o := &d.outputs[i]; o.isPhraseSpace() {
			o.dropped = i == 0 || d.outputs[i-1].opens() || d.outputs[i-1].isPhraseSpace() || !d.hasTextAfter(i)
		}
	}
}

func (d *draft) hasTextAfter(i int) bool {
	next := slices.IndexFunc(d.outputs[i:], func(o output) bool { return !o.isPhraseSpace() })
	return next > 0 && !d.outputs[i+next].closes()
}
