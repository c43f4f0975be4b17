package render

import (
	"github.com/targum-mt/targum/decoder/internal/engine"
	"github.com/targum-mt/targum/decoder/internal/engine/forest"
	"github.com/targum-mt/targum/decoder/internal/source"
)

// A list is the best derivations of a sentence that read differently.
type list struct {
	sentence    source.Sentence
	derivations []engine.Derivation
}

// combine makes the best translations of the text that take one derivation from each list.
func (r *Renderer) combine() {
	choices, goal := choicesOf(r.lists)
	var ranks []int32
	clear(r.seen)
	for try := 0; r.wantsMore(try); try++ {
		if _, ok := choices.Best(goal, try); !ok {
			break
		}
		ranks = choices.AppendLabels(ranks[:0], goal, try)
		r.draft.start(r.text, r.options)
		for i, l := range r.lists {
			r.draft.add(l.sentence, l.derivations[ranks[i]])
		}
		if r.isNew() {
			r.keepDraft()
		}
	}
	r.lists = nil
}

// choicesOf returns a forest whose derivations are labelled with a rank in each list.
func choicesOf(lists []list) (*forest.Forest, forest.Node) {
	choices := &forest.Forest{Repeats: true}
	var join func(lists []list) forest.Node
	join = func(lists []list) forest.Node {
		if half := len(lists) / 2; half > 0 { // halving keeps the recursion shallow
			return choices.Concatenate(join(lists[:half]), join(lists[half:]))
		}
		derivations := lists[0].derivations
		for rank, d := range derivations {
			choices.AddEdge(nil, float32(d.Score-derivations[0].Score), nil, int32(rank))
		}
		return choices.AddNode()
	}
	return choices, join(lists)
}
