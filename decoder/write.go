package decoder

import (
	"strings"

	"github.com/targum-mt/targum/decoder/feature"
	"github.com/targum-mt/targum/decoder/search"
	"github.com/targum-mt/targum/internal/text"
	"github.com/targum-mt/targum/store/rules"
	"github.com/targum-mt/targum/store/vocab"
)

// output is the translation being spelled out. A derivation is a sequence of trees of
// steps; in a phrase-based one, no step has children.
type output struct {
	writer   text.Writer
	order    []int32 // the derivation, as indexes into the search's steps: children first, in target order
	branches []branch
	roots    []int32 // indexes into branches
	children []int32 // likewise
	slots    []slot
	frontier []int // for each source symbol of a step: its token, or -1 for a gap
}

// A branch is a step in its derivation.
type branch struct {
	*feature.Step
	children, slots int32 // where its own start
}

// A slot is a symbol of a step's target.
type slot struct {
	token   int // that it stands for as an item or a term, or -1
	shape   text.Shape
	written Span
}

func (t *Translator) childrenOf(b *branch) []int32 { return t.children[b.children:][:len(b.Gaps)] }
func (t *Translator) slotsOf(b *branch) []slot     { return t.slots[b.slots:][:len(b.Record.Target())] }

// grow makes branches of the current derivation.
func (t *Translator) grow() {
	t.branches, t.roots, t.children, t.slots = t.branches[:0], t.roots[:0], t.children[:0], t.slots[:0]
	for at, i := range t.order {
		step := &t.found.Steps[i]
		t.branches = append(t.branches, branch{Step: step, children: int32(len(t.children))})
		if rest := len(t.roots) - len(step.Gaps); rest < len(t.roots) {
			t.children, t.roots = append(t.children, t.roots[rest:]...), t.roots[:rest]
		}
		t.roots = append(t.roots, int32(at))
	}
}

// write spells out the current derivation. If detailed, it leaves the slots of every branch.
func (t *Translator) write(detailed bool) {
	if t.model.Kind == Neural {
		t.writeGenerated()
		return
	}
	t.grow()
	t.writer.Line = t.writer.Line[:0]
	done := 0
	for _, root := range t.roots {
		b := &t.branches[root]
		t.begin(done)
		if !detailed && t.isPlain(b.Step) {
			words := t.model.TargetWords
			for _, word := range b.Record.Target() {
				t.writer.Word(words.Word(word), words.Styles[word], text.Lower)
			}
		} else {
			t.writeBranch(b)
		}
		done += int(b.End - b.Start)
	}
	t.end(done)
}

// reached is the bytes of the source up to the end of so many tokens.
func (t *Translator) reached(done int) int {
	if done == 0 {
		return 0
	}
	return t.tokens[done-1].End
}

// begin starts a sentence, if one starts after so many tokens.
func (t *Translator) begin(done int) {
	if t.tokens[done].Opens {
		reached := t.reached(done)
		t.writer.Begin(t.text[:reached], t.gap(reached, t.tokens[done].Start), !t.model.Tokenized && !text.StartsLower(t.tokens[done:]))
	}
}

func (t *Translator) end(done int) {
	t.writer.Line = append(t.writer.Line, t.gap(t.reached(done), len(t.text))...)
}

// gap is the white space to keep between sentences. Tokenised text keeps only its line breaks.
func (t *Translator) gap(from, to int) string {
	if gap := t.text[from:to]; !t.model.Tokenized || strings.Contains(gap, "\n") {
		return gap
	}
	return ""
}

// isPlain says whether a root's target is words that are to be written as they are.
func (t *Translator) isPlain(root *feature.Step) bool {
	for _, n := range t.notes[root.Start:root.End] {
		if n.special {
			return false
		}
	}
	return root.Origin == feature.FromTable
}

// isText says whether a symbol of a step's target is written.
func isText(step *feature.Step, symbol uint32) bool {
	return rules.IsWord(symbol) && (step.Origin != feature.FromMarker || symbol >= vocab.Reserved)
}

// writeBranch returns where its text went.
func (t *Translator) writeBranch(b *branch) (whole Span) {
	words, children := t.model.TargetWords, t.childrenOf(b)
	t.plan(b)
	whole.Start = -1
	for at, symbol := range b.Record.Target() {
		s, written := t.slotsOf(b)[at], Span{}
		switch i := s.token; {
		case rules.IsGap(symbol):
			written, children = t.writeBranch(&t.branches[children[0]]), children[1:]
		case !isText(b.Step, symbol):
			continue
		case i >= 0 && at > 0 && t.slotsOf(b)[at-1].token == i: // the rest of a term
			written = t.slotsOf(b)[at-1].written
		case i >= 0 && (t.tokens[i].Text != "%" || b.Origin != feature.FromTable): // languages differ in how they space %
			written.Start = t.copy(i)
		case t.tokens[b.Start].Shouts:
			written.Start = t.writer.Word(words.Word(symbol), words.Styles[symbol], text.Upper)
		default:
			written.Start = t.writer.Word(words.Word(symbol), words.Styles[symbol], s.shape)
		}
		written.End = len(t.writer.Line)
		if t.slotsOf(b)[at].written = written; whole.Start < 0 {
			whole.Start = written.Start
		}
	}
	whole.End = len(t.writer.Line)
	return whole
}

// findFrontier lists the source symbols of a step.
func (t *Translator) findFrontier(step *feature.Step) []int {
	t.frontier = t.frontier[:0]
	for at, gaps := step.Start, step.Gaps; at < step.End || len(gaps) > 0; {
		if len(gaps) > 0 && gaps[0].Start == at {
			t.frontier, at, gaps = append(t.frontier, -1), gaps[0].End, gaps[1:]
		} else {
			t.frontier, at = append(t.frontier, int(at)), at+1
		}
	}
	return t.frontier
}

// plan makes the slots of a branch: which stand for items and terms, and which need capitals.
func (t *Translator) plan(b *branch) {
	target, styles := b.Record.Target(), t.model.TargetWords.Styles
	b.slots = int32(len(t.slots))
	for range target {
		t.slots = append(t.slots, slot{token: -1})
	}
	slots, item := t.slotsOf(b), 0
	for place, i := range t.findFrontier(b.Step) {
		switch {
		case i < 0:
		case t.words[i].Term != nil:
			for at := range t.words[i].Term {
				slots[search.FindTerm(target, t.words[i].Term)+at].token = i
			}
		case b.Origin == feature.FromCopy:
			slots[0].token = i
		case t.tokens[i].Item != text.NoItem: // a rule has the same items in the same order on both sides
			for !rules.IsWord(target[item]) || !styles[target[item]].IsItem() {
				item++
			}
			slots[item].token, item = i, item+1
		case t.notes[i].shape != text.Lower:
			for links := t.model.Rules.Links(b.Rule); len(links) > 0; links = links[2:] {
				if int(links[0]) == place {
					slots[links[1]].shape = t.notes[i].shape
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
