package render

import (
	"github.com/targum-mt/targum/decoder/internal/source"
	"github.com/targum-mt/targum/internal/model/feature"
	"github.com/targum-mt/targum/internal/text"
	"github.com/targum-mt/targum/store/rules"
	"github.com/targum-mt/targum/store/vocab"
)

// listRoots lists the outputs of the branches. If more than text is wanted, it leaves the slots of every one.
func (d *draft) listRoots() {
	words, detailed := d.model.TargetWords, d.options.Alignment || d.options.Tree
	for _, root := range d.roots {
		b := &d.branches[root]
		if detailed || !d.isPlain(b.Step) {
			d.listBranch(b)
			continue
		}
		for _, word := range b.Record.Target() {
			d.outputs = append(d.outputs, wordOutput(words.Word(word), words.Styles[word]))
		}
	}
}

// isPlain says whether a root's target is words that are to be written as they are.
func (d *draft) isPlain(root *feature.Step) bool {
	for _, note := range d.text.Notes[root.Start:root.End] {
		if note.Special {
			return false
		}
	}
	return root.Origin == feature.FromTable
}

// isText says whether a symbol of a step's target is written.
func isText(step *feature.Step, symbol uint32) bool {
	return rules.IsWord(symbol) && (step.Origin != feature.FromMarker || symbol >= vocab.Reserved)
}

func (d *draft) listBranch(b *branch) {
	d.plan(b)
	children := d.childrenOf(b)
	for at, symbol := range b.Record.Target() {
		switch {
		case rules.IsGap(symbol):
			d.listBranch(&d.branches[children[0]])
			children = children[1:]
		case isText(b.Step, symbol) && !continuesTerm(d.slotsOf(b), at):
			o := d.outputOf(b, at)
			o.slot = b.slots + int32(at)
			d.outputs = append(d.outputs, o)
		}
	}
}

// continuesTerm says whether a slot is a later word of a term, which is written whole for its first.
func continuesTerm(slots []slot, at int) bool {
	return at > 0 && slots[at].token != none && slots[at].token == slots[at-1].token
}

// outputOf is a word of a branch's target, or what that stands for.
func (d *draft) outputOf(b *branch, at int) output {
	s, tokens := d.slotsOf(b)[at], d.text.Tokens
	// Languages differ in how they space %, so a rule's own is written.
	if s.token != none && (tokens[s.token].Text != "%" || b.Origin != feature.FromTable) {
		return d.copyOutput(s.token)
	}
	words, word := d.model.TargetWords, b.Record.Target()[at]
	o := wordOutput(words.Word(word), words.Styles[word])
	o.source, o.shape = int32(s.linked), s.shape
	if tokens[b.Start].Shouts {
		o.shape = text.Upper
	}
	return o
}

// plan makes the slots of a branch: which stand for items and terms, and what the others translate.
func (d *draft) plan(b *branch) {
	t, target, styles := d.text, b.Record.Target(), d.model.TargetWords.Styles
	b.slots = int32(len(d.slots))
	for range target {
		d.slots = append(d.slots, slot{token: none, linked: none})
	}
	slots, item := d.slotsOf(b), 0
	for place, token := range d.frontierOf(b.Step) {
		switch {
		case token == gap:
		case t.Words[token].Term != nil:
			term := t.Words[token].Term
			for at := range term {
				slots[source.FindTerm(target, term)+at].token = token
			}
		case b.Origin == feature.FromCopy:
			slots[0].token = token
		case t.Tokens[token].Item != text.NoItem: // a rule has the same items in the same order on both sides
			for !rules.IsWord(target[item]) || !styles[target[item]].IsItem() {
				item++
			}
			slots[item].token = token
			item++
		default:
			for links := b.Links(); len(links) > 0; links = links[2:] {
				if s := &slots[links[1]]; int(links[0]) == place {
					s.link(token, t.Notes[token])
				}
			}
		}
	}
}

// measure completes the slots of a branch that has been written, and returns where its text went.
func (d *draft) measure(b *branch) Span {
	whole, slots, children := Span{Start: none}, d.slotsOf(b), d.childrenOf(b)
	for at, symbol := range b.Record.Target() {
		switch {
		case rules.IsGap(symbol):
			slots[at].written = d.measure(&d.branches[children[0]])
			children = children[1:]
		case !isText(b.Step, symbol):
			continue
		case continuesTerm(slots, at):
			slots[at].written = slots[at-1].written
		}
		if whole.Start == none {
			whole.Start = slots[at].written.Start
		}
		whole.End = slots[at].written.End
	}
	return whole
}
