package render

import (
	"github.com/targum-mt/targum/internal/model/feature"
	"github.com/targum-mt/targum/internal/text/tree"
	"github.com/targum-mt/targum/store/rules"
)

// bracket adds the target trees of the branches that have just been written.
func (d *draft) bracket() {
	for _, root := range d.roots {
		d.trees = append(d.trees, " (ROOT"...)
		d.bracketBranch(&d.branches[root])
		d.trees = append(d.trees, ')')
	}
}

// bracketBranch leaves out glue and partial constituents, so their children join those above.
// A word that no rule labels is an X.
func (d *draft) bracketBranch(b *branch) {
	target, children, slots := b.Record.Target(), d.childrenOf(b), d.slotsOf(b)
	hidden := b.Origin == feature.FromTable &&
		(rules.LabelOf(target[0])&tree.Partial != 0 || len(target) == 3 && rules.IsGap(target[1]))
	for at, symbol := range target {
		written := slots[at].written
		switch {
		case rules.IsGap(symbol):
			d.bracketBranch(&d.branches[children[0]])
			children = children[1:]
		case isText(b.Step, symbol) && written.Start < written.End && !continuesTerm(slots, at):
			word := tree.Escape(string(d.writer.Line[written.Start:written.End]))
			if b.Origin != feature.FromTable {
				word = "(X " + word + ")"
			}
			d.trees = append(d.trees, " "+word...)
		case rules.IsWord(symbol) || hidden && (at == 0 || at == len(target)-1):
		case symbol == rules.Close:
			d.trees = append(d.trees, ')')
		default:
			d.trees = append(d.trees, " ("+tree.Escape(labelName(d.model, rules.LabelOf(symbol)))...)
		}
	}
}
