package decoder

import (
	"strings"

	"github.com/targum-mt/targum/decoder/feature"
	"github.com/targum-mt/targum/internal/tree"
	"github.com/targum-mt/targum/store/rules"
	"github.com/targum-mt/targum/store/vocab"
)

// A TreeError is a fault in a tree that was to be translated, at a line of the text from 1.
type TreeError = tree.Error

// syntax is the trees of the text being translated, if any.
type syntax struct {
	parse *tree.Parse
	// inSentence finds a span of what is being translated in the parse's sentence, which may also have markup.
	inSentence func(Span) Span
}

// readTrees parses a text, and returns its sentence.
func (t *Translator) readTrees(text string) (sentence string, err error) {
	if err := t.parse.Read(text); err != nil {
		return "", err
	}
	if !t.model.Tokenized {
		return t.parse.Spell(nil), nil
	}
	err = t.model.file.Guard(func() {
		sentence = t.parse.Spell(func(word string) bool { return t.model.SourceWords.ID(word) != vocab.Unknown })
	})
	return sentence, err
}

func (t *Translator) translateTrees(text string, o Options) ([]Translation, error) {
	sentence, err := t.readTrees(text)
	if err != nil {
		return nil, err
	}
	o.syntax = syntax{&t.parse, unmoved}
	list, err := t.translateFormat(sentence, o)
	for _, translation := range list {
		translation.Alignment.move(func(s Span) Span {
			start := t.parse.InInput(s.Start, false)
			if s.Start == s.End {
				return Span{Start: start, End: start}
			}
			return Span{Start: start, End: t.parse.InInput(s.End, true)}
		}, unmoved)
	}
	return list, err
}

// treeOver returns the tree of some tokens, or nil if the model reads none.
func (t *Translator) treeOver(from, to int, s syntax) tree.Tree {
	if s.parse == nil {
		return nil
	}
	t.starts = t.starts[:0]
	for i := from; i < to; i++ {
		t.starts = append(t.starts, s.inSentence(t.sourceOf(i, i+1)).Start)
	}
	return t.projector.Project(s.parse, t.starts)
}

// labelName spells a label, with a prime if it is partial. One that the model lacks is X.
func (t *Translator) labelName(label uint32) string {
	name := "X"
	if spelled := t.model.Labels.Word(label / 2); len(spelled) > 0 {
		name = string(spelled)
	}
	if label&tree.Partial != 0 {
		name += "'"
	}
	return name
}

// bracket writes the target trees of the derivation that was just written in detail.
func (t *Translator) bracket() string {
	var out strings.Builder
	for _, root := range t.roots {
		out.WriteString(" (ROOT")
		t.bracketBranch(&out, &t.branches[root])
		out.WriteByte(')')
	}
	return strings.TrimPrefix(out.String(), " ")
}

// bracketBranch leaves out glue and partial constituents, so their children join those above. A word that no rule labels is an X.
func (t *Translator) bracketBranch(out *strings.Builder, b *branch) {
	target, children, slots := b.Record.Target(), t.childrenOf(b), t.slotsOf(b)
	hidden := b.Origin == feature.FromTable && (rules.LabelOf(target[0])&tree.Partial != 0 || len(target) == 3 && rules.IsGap(target[1]))
	for at, symbol := range target {
		switch {
		case rules.IsGap(symbol):
			t.bracketBranch(out, &t.branches[children[0]])
			children = children[1:]
		case isText(b.Step, symbol) && (at == 0 || slots[at].written != slots[at-1].written):
			word := tree.Escape(string(t.writer.Line[slots[at].written.Start:slots[at].written.End]))
			if b.Origin != feature.FromTable {
				word = "(X " + word + ")"
			}
			out.WriteString(" " + word)
		case rules.IsWord(symbol) || hidden && (at == 0 || at == len(target)-1):
		case symbol == rules.Close:
			out.WriteByte(')')
		default:
			out.WriteString(" (" + tree.Escape(t.labelName(rules.LabelOf(symbol))))
		}
	}
}
