package render

import (
	"github.com/targum-mt/targum/decoder/internal/source"
	"github.com/targum-mt/targum/internal/model/feature"
	"github.com/targum-mt/targum/internal/text"
	"github.com/targum-mt/targum/store/rules"
	"github.com/targum-mt/targum/store/vocab"
)

// writeRoots spells out the branches. If more than text is wanted, it leaves the slots of every one.
func (d *draft) writeRoots() {
	words, detailed := d.model.TargetWords, d.options.Alignment || d.options.Tree
	for _, root := range d.roots {
		b := &d.branches[root]
		if detailed || !d.isPlain(b.Step) {
			d.writeBranch(b)
			continue
		}
		for _, word := range b.Record.Target() {
			d.writer.Word(words.Word(word), words.Styles[word], text.Lower)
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

// writeBranch returns where its text went.
func (d *draft) writeBranch(b *branch) Span {
	d.plan(b)
	start, children := -1, d.childrenOf(b)
	for at, symbol := range b.Record.Target() {
		var written Span
		switch {
		case rules.IsGap(symbol):
			written.Start = d.writeBranch(&d.branches[children[0]]).Start
			children = children[1:]
		case isText(b.Step, symbol):
			written.Start = d.writeWord(b, at)
		default:
			continue
		}
		written.End = len(d.writer.Line)
		d.slotsOf(b)[at].written = written
		if start < 0 {
			start = written.Start
		}
	}
	return Span{Start: start, End: len(d.writer.Line)}
}

// writeWord writes a word of a branch's target, or what that stands for. It returns where that starts.
func (d *draft) writeWord(b *branch, at int) int {
	slots, tokens := d.slotsOf(b), d.text.Tokens
	token, shape := slots[at].token, slots[at].shape
	switch {
	case token < 0:
	case at > 0 && slots[at-1].token == token: // the rest of a term, which has been written whole
		return slots[at-1].written.Start
	case tokens[token].Text != "%" || b.Origin != feature.FromTable: // languages differ in how they space %
		return d.copy(token)
	}
	if tokens[b.Start].Shouts {
		shape = text.Upper
	}
	words, word := d.model.TargetWords, b.Record.Target()[at]
	return d.writer.Word(words.Word(word), words.Styles[word], shape)
}

// plan makes the slots of a branch: which stand for items and terms, and which need capitals.
func (d *draft) plan(b *branch) {
	t, target, styles := d.text, b.Record.Target(), d.model.TargetWords.Styles
	b.slots = int32(len(d.slots))
	for range target {
		d.slots = append(d.slots, slot{token: -1})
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
		case t.Notes[token].Shape != text.Lower:
			for links := b.Links(); len(links) > 0; links = links[2:] {
				if int(links[0]) == place {
					slots[links[1]].shape = t.Notes[token].Shape
				}
			}
		}
	}
}
