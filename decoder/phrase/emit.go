package phrase

import (
	"github.com/targum-mt/targum/decoder/feature"
	"github.com/targum-mt/targum/decoder/forest"
	"github.com/targum-mt/targum/decoder/search"
	"github.com/targum-mt/targum/internal/reuse"
)

// emit adds to the forest what leads to the last hypothesis, and returns its node.
func (s *Search) emit(offset int) forest.Node {
	s.nodes = reuse.Resized(s.nodes, len(s.hypotheses))
	for i := range s.nodes {
		s.nodes[i] = [...]forest.Node{forest.None, forest.None, forest.None}
	}
	return s.node(int32(len(s.hypotheses)-1), feature.Monotone, int32(offset))
}

var afterTail = []uint32{forest.Tail}

// node returns the forest node for a hypothesis whose next step has the given orientation.
func (s *Search) node(id int32, next feature.Orientation, offset int32) forest.Node {
	if id == 0 || s.nodes[id][next] != forest.None {
		return s.nodes[id][next]
	}
	first, stop := s.hypotheses[id].arcs, int32(-1)
	if !s.alternatives {
		first = s.bestArc(id, next)
		stop = s.arcs[first].next
	}
	for i := first; i != stop; i = s.arcs[i].next {
		s.node(s.arcs[i].from, s.orientationOf(&s.arcs[i]), offset)
	}
	for i := first; i != stop; i = s.arcs[i].next {
		a := &s.arcs[i]
		from, m, rule := &s.hypotheses[a.from], &s.moves[a.move], &s.optionRules[a.option]
		step := rule.Step(a.gain)
		step.Span, step.Jump, step.Orientation, step.First = feature.Span{Start: offset + m.start, End: offset + m.end}, from.jump(m), from.orientation(m), a.from == 0
		score, tails, before := a.score+s.onward(id, a, next), s.nodes[a.from][step.Orientation:][:1], afterTail
		if step.First {
			score, step.LM, tails, before = score+from.score[0], step.LM+from.state.Backoff, nil, nil
		}
		s.Forest.AddEdge(tails, score, int32(len(s.Steps)), before, rule.Record.Target())
		s.Steps = append(s.Steps, step)
	}
	s.nodes[id][next] = s.Forest.AddNode()
	return s.nodes[id][next]
}

func (s *Search) orientationOf(a *arc) feature.Orientation {
	return s.hypotheses[a.from].orientation(&s.moves[a.move])
}

// onward is the forward reordering score of an arc into hypothesis id. The sentence's end has none.
func (s *Search) onward(id int32, a *arc, next feature.Orientation) float32 {
	if int(id) == len(s.hypotheses)-1 {
		return 0
	}
	return s.model.Weights[feature.Forward+next] * s.model.Rules.Reordering(s.optionRules[a.option].Record)[feature.Orientations+next]
}

func (s *Search) bestArc(id int32, next feature.Orientation) int32 {
	best, bestScore := s.hypotheses[id].arcs, search.Hopeless
	for i := best; i >= 0; i = s.arcs[i].next {
		a := &s.arcs[i]
		if score := s.hypotheses[a.from].score[s.orientationOf(a)] + a.score + s.onward(id, a, next); score > bestScore {
			best, bestScore = i, score
		}
	}
	return best
}
