package phrase

import (
	"github.com/targum-mt/targum/decoder/internal/engine"
	"github.com/targum-mt/targum/decoder/internal/engine/forest"
	"github.com/targum-mt/targum/internal/kernel/reuse"
	"github.com/targum-mt/targum/internal/model/feature"
)

// emit adds the derivations of the last hypothesis to the forest, and returns its node.
func (s *search) emit(offset int) forest.Node {
	s.nodes = reuse.Resized(s.nodes, len(s.hypotheses))
	for i := range s.nodes {
		s.nodes[i] = [...]forest.Node{forest.None, forest.None, forest.None}
	}
	return s.node(int32(len(s.hypotheses)-1), feature.Monotone, int32(offset))
}

// node returns the forest node for a hypothesis whose next step has the given orientation.
func (s *search) node(id int32, next feature.Orientation, offset int32) forest.Node {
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
		s.addEdge(a, a.score+s.onward(id, a, next), offset)
	}
	s.nodes[id][next] = s.Forest.AddNode()
	return s.nodes[id][next]
}

// addEdge adds an arc to the forest. An arc that starts the sentence also carries the score of the empty hypothesis.
func (s *search) addEdge(a *arc, score float32, offset int32) {
	from, m := &s.hypotheses[a.from], &s.moves[a.move]
	step := feature.Step{
		Span:        feature.Span{Start: offset + m.start, End: offset + m.end},
		Rule:        s.optionRules[a.option],
		Jump:        from.jump(m),
		Orientation: from.orientation(m),
		LM:          a.gain,
	}
	s.yield = append(append(s.yield[:0], forest.Tail), step.Record.Target()...)
	tails, yield := s.nodes[a.from][step.Orientation:][:1], s.yield
	if a.from == 0 {
		tails, yield = nil, yield[1:]
		score += from.score[0]
		step.LM += from.state.Backoff
	}
	s.Forest.AddEdge(tails, score, yield, s.Add(step))
}

func (s *search) orientationOf(a *arc) feature.Orientation {
	return s.hypotheses[a.from].orientation(&s.moves[a.move])
}

// onward is the forward reordering score of an arc into hypothesis id. The sentence's end has none.
func (s *search) onward(id int32, a *arc, next feature.Orientation) float32 {
	if int(id) == len(s.hypotheses)-1 {
		return 0
	}
	return s.weights.forward[next] * s.optionRules[a.option].Reordering()[feature.Orientations+next]
}

func (s *search) bestArc(id int32, next feature.Orientation) int32 {
	best, bestScore := s.hypotheses[id].arcs, engine.Hopeless
	for i := best; i >= 0; i = s.arcs[i].next {
		a := &s.arcs[i]
		score := s.hypotheses[a.from].score[s.orientationOf(a)] + a.score + s.onward(id, a, next)
		if score > bestScore {
			best, bestScore = i, score
		}
	}
	return best
}
