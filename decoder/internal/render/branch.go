package render

import (
	"github.com/targum-mt/targum/decoder/internal/source"
	"github.com/targum-mt/targum/internal/model/feature"
	"github.com/targum-mt/targum/internal/text"
)

// branching is a derivation as a sequence of trees of steps. In a phrase-based one, no step has children.
type branching struct {
	branches []branch
	roots    []int32 // indexes into branches
	children []int32 // likewise
	slots    []slot
	frontier []int
}

// A branch is a step in its derivation.
type branch struct {
	*feature.Step
	children, slots int32 // where its own start
}

// A slot is a symbol of a step's target.
type slot struct {
	token   int // that it stands for as an item or a term, or none
	linked  int // the token that it translates, or none
	shape   text.Shape
	written Span
}

// link makes the slot a translation of a token. Of several tokens, one that needs care counts.
func (s *slot) link(token int, note source.Note) {
	if s.linked == none || note.Special {
		s.linked = token
	}
	s.shape = max(s.shape, note.Shape)
}

func (t *branching) childrenOf(b *branch) []int32 { return t.children[b.children:][:len(b.Gaps)] }
func (t *branching) slotsOf(b *branch) []slot     { return t.slots[b.slots:][:len(b.Record.Target())] }

// grow makes branches of a derivation's steps. Each takes as many of the trees before it as it has gaps.
func (t *branching) grow(steps []feature.Step) {
	t.branches, t.roots, t.children, t.slots = t.branches[:0], t.roots[:0], t.children[:0], t.slots[:0]
	for i := range steps {
		t.branches = append(t.branches, branch{Step: &steps[i], children: int32(len(t.children))})
		rest := len(t.roots) - len(steps[i].Gaps)
		t.children = append(t.children, t.roots[rest:]...)
		t.roots = append(t.roots[:rest], int32(i))
	}
}

// frontierOf lists the source symbols of a step, until the next call.
func (t *branching) frontierOf(step *feature.Step) []int {
	t.frontier = appendFrontier(t.frontier[:0], step)
	return t.frontier
}

// gap stands in a frontier for a gap.
const gap = -1

// appendFrontier appends the token of each source symbol of a step, or gap.
func appendFrontier(frontier []int, step *feature.Step) []int {
	for at, gaps := step.Start, step.Gaps; at < step.End || len(gaps) > 0; {
		if len(gaps) > 0 && gaps[0].Start == at {
			frontier = append(frontier, gap)
			at, gaps = gaps[0].End, gaps[1:]
		} else {
			frontier = append(frontier, int(at))
			at++
		}
	}
	return frontier
}
