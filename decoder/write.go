package decoder

import (
	"cmp"
	"slices"
	"strings"

	"github.com/targum-mt/targum/decoder/feature"
	"github.com/targum-mt/targum/decoder/phrase"
	"github.com/targum-mt/targum/internal/text"
)

// output is the translation being spelled out.
type output struct {
	writer text.Writer
	// For each target word of the current step:
	written []Span
	sources []int // the token that it stands for as an item or a term, or -1
	shapes  []text.Shape
}

// write spells out the current derivation, and describes it in a, if that is not nil.
func (t *Translator) write(a *Alignment) {
	t.writer.Line = t.writer.Line[:0]
	done, reached := 0, 0 // the tokens and the bytes of the source
	for _, i := range t.order {
		step := &t.search.Steps[i]
		if step.First && t.tokens[done].Opens {
			t.writer.Begin(t.text[:reached], t.gap(reached, t.tokens[done].Start), !t.model.Tokenized && !text.StartsLower(t.tokens[done:]))
		}
		if a == nil && t.isPlain(step) {
			words := t.model.TargetWords
			for _, word := range step.Record.Target() {
				t.writer.Word(words.Word(word), words.Styles[word], text.Lower)
			}
		} else if t.writeStep(step); a != nil {
			t.align(a, step)
		}
		done += int(step.End - step.Start)
		reached = t.tokens[done-1].End
	}
	t.writer.Line = append(t.writer.Line, t.gap(reached, len(t.text))...)
}

// gap is the white space to keep between sentences. Tokenised text keeps only its line breaks.
func (t *Translator) gap(from, to int) string {
	if gap := t.text[from:to]; !t.model.Tokenized || strings.Contains(gap, "\n") {
		return gap
	}
	return ""
}

// isPlain says whether a step's target words are to be written as they are.
func (t *Translator) isPlain(step *feature.Step) bool {
	for _, n := range t.notes[step.Start:step.End] {
		if n.special {
			return false
		}
	}
	return step.Origin == feature.FromTable
}

func (t *Translator) writeStep(step *feature.Step) {
	target, words, first := step.Record.Target(), t.model.TargetWords, int(step.Start)
	t.written = t.written[:0]
	t.plan(step)
	for at, word := range target {
		var start int
		switch i := t.sources[at]; {
		case i >= 0 && at > 0 && t.sources[at-1] == i: // the rest of a term
			t.written = append(t.written, t.written[at-1])
			continue
		case i >= 0 && (t.tokens[i].Text != "%" || step.Origin != feature.FromTable): // languages differ in how they space %
			start = t.copy(i)
		case t.tokens[first].Shouts:
			start = t.writer.Word(words.Word(word), words.Styles[word], text.Upper)
		default:
			start = t.writer.Word(words.Word(word), words.Styles[word], t.shapes[at])
		}
		t.written = append(t.written, Span{Start: start, End: len(t.writer.Line)})
	}
}

// plan finds which target words stand for items and terms, and which need capitals.
func (t *Translator) plan(step *feature.Step) {
	target := step.Record.Target()
	t.sources, t.shapes = t.sources[:0], t.shapes[:0]
	for range target {
		t.sources, t.shapes = append(t.sources, -1), append(t.shapes, text.Lower)
	}
	item := 0
	for i := int(step.Start); i < int(step.End); i++ {
		switch term := t.words[i].Term; {
		case term != nil:
			for at := range term {
				t.sources[phrase.FindTerm(target, term)+at] = i
			}
		case step.Origin == feature.FromCopy:
			t.sources[0] = i
		case t.tokens[i].Item != text.NoItem: // a rule has the same items in the same order on both sides
			for !t.model.TargetWords.Styles[target[item]].IsItem() {
				item++
			}
			t.sources[item], item = i, item+1
		case t.notes[i].shape != text.Lower:
			for links := t.model.Rules.Links(step.Rule); len(links) > 0; links = links[2:] {
				if int(step.Start)+int(links[0]) == i {
					t.shapes[links[1]] = t.notes[i].shape
				}
			}
		}
	}
}

// copy writes the term of token i, or else the token.
func (t *Translator) copy(i int) int {
	n := t.notes[i]
	if t.words[i].Term == nil {
		return t.writer.Copy(t.tokens[i].Spelling(t.text), t.tokens, i, text.Lower)
	}
	if n.shape == text.Title && t.tokens[i].Initial && !t.writer.AtStart() {
		n.shape = text.Lower
	}
	return t.writer.Term(n.term, t.tokens, i, n.shape)
}

// align adds the step that was just written.
func (t *Translator) align(a *Alignment, step *feature.Step) {
	span := func(i int) Span { return Span{Start: t.tokens[i].Start, End: t.tokens[i].End} }
	first, from := int(step.Start), len(a.Words)
	a.Phrases = append(a.Phrases, Link{
		Source: Span{Start: t.tokens[first].Start, End: t.tokens[step.End-1].End},
		Target: Span{Start: t.written[0].Start, End: t.written[len(t.written)-1].End},
	})
	for at, i := range t.sources {
		if i >= 0 && (at == 0 || t.sources[at-1] != i) {
			a.Words = append(a.Words, Link{Source: span(i), Target: t.written[at]})
		}
	}
	if step.Origin == feature.FromTable {
		for links := t.model.Rules.Links(step.Rule); len(links) > 0; links = links[2:] {
			if i := first + int(links[0]); t.sources[links[1]] < 0 && !slices.Contains(t.sources, i) {
				a.Words = append(a.Words, Link{Source: span(i), Target: t.written[links[1]]})
			}
		}
	}
	slices.SortStableFunc(a.Words[from:], func(x, y Link) int { return cmp.Compare(x.Target.Start, y.Target.Start) })
	if token := &t.tokens[first]; step.Origin == feature.FromCopy && token.Item == text.NoItem && token.Class != text.Mark {
		a.Unknown = append(a.Unknown, span(first))
	}
}
