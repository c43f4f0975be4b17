package phrase

import (
	"github.com/targum-mt/targum/internal/kernel/reuse"
	"github.com/targum-mt/targum/internal/model/feature"
	"github.com/targum-mt/targum/lm"
	"github.com/targum-mt/targum/store/vocab"
)

// laterLMs scores the language models after the first, such as that of word classes. They are asked only about
// the cells that get an exact score. Their states tend to recur, so a Joiner caches their joins.
type laterLMs struct {
	models         []laterLM
	optionBackoffs []float32   // the weighted backoffs at the end of each option
	joins          []laterJoin // of each cell
}

// A laterLM is one such model, with its fragments.
type laterLM struct {
	*feature.LM
	weight float32 // of a log10 probability
	joiner lm.Joiner

	options, hypotheses, cells []lm.Fragment
}

// A laterState is what a hypothesis needs of all the models together.
type laterState struct {
	key     uint64  // a hash of its fragments, which is exact for one model
	backoff float32 // the weighted backoffs at its end, part of which the next word will recover
}

type laterJoin struct {
	laterState
	score float32
}

func newLaterLMs(m *feature.Model) (l laterLMs) {
	for part := 1; part < len(m.LMs); part++ {
		l.models = append(l.models, laterLM{LM: &m.LMs[part], weight: m.LMWeight(part)})
	}
	return l
}

func (s *laterState) add(m *laterLM, fragment lm.Fragment) {
	s.key = (s.key^s.key>>29)*0xBF58476D1CE4E5B9 + fragment.Hash()
	s.backoff += m.weight * m.joiner.Backoff(fragment)
}

// start begins a sentence. It returns the state of the empty hypothesis, and the score that
// the sentence's begin and end markers have without context.
func (l *laterLMs) start() (state laterState, score float32) {
	l.optionBackoffs = l.optionBackoffs[:0]
	for i := range l.models {
		m := &l.models[i]
		m.joiner.Reset(m.Model)
		m.joiner.Probes = 0
		begin := m.joiner.Word(vocab.Begin)
		m.options = m.options[:0]
		m.hypotheses = append(m.hypotheses[:0], begin)
		state.add(m, begin)
		score += m.weight * (m.Begin().Backoff + m.Advance(new(lm.State), vocab.End))
	}
	return state, score
}

// addOption notes the next option's target, and returns the weighted backoffs at its end.
func (l *laterLMs) addOption(target []uint32) (backoff float32) {
	for i := range l.models {
		m := &l.models[i]
		whole := m.joiner.Word(m.ID(target[0]))
		for _, word := range target[1:] {
			whole, _ = m.joiner.Join(whole, m.joiner.Word(m.ID(word)))
		}
		m.options = append(m.options, whole)
		backoff += m.weight * m.joiner.Backoff(whole)
	}
	l.optionBackoffs = append(l.optionBackoffs, backoff)
	return backoff
}

// join scores each cell's option after its hypothesis. In the last stack it also scores the end marker.
func (l *laterLMs) join(rows []row, cells []cell, last bool) {
	l.joins = reuse.Zeros(l.joins, len(cells))
	for k := range l.models {
		m := &l.models[k]
		m.cells = reuse.Resized(m.cells, len(cells))
		for i, c := range cells {
			whole, gain := m.joiner.Join(m.hypotheses[rows[c.row].hypothesis], m.options[c.option])
			if last {
				_, more := m.joiner.Join(whole, m.joiner.Word(vocab.End))
				gain += more
			}
			m.cells[i] = whole
			l.joins[i].add(m, whole)
			l.joins[i].score += m.weight * gain
		}
	}
}

// refinement is what the join of a cell adds to its estimate. backoff is that of the cell's hypothesis.
func (l *laterLMs) refinement(cell int, option int32, backoff, optionRecovery, futureRecovery float32) float32 {
	j := &l.joins[cell]
	return j.score + optionRecovery*backoff - futureRecovery*(j.backoff-l.optionBackoffs[option])
}

// keep notes that a cell has become the next hypothesis.
func (l *laterLMs) keep(cell int) {
	for i := range l.models {
		m := &l.models[i]
		m.hypotheses = append(m.hypotheses, m.cells[cell])
	}
}

// probes counts the lookups since start.
func (l *laterLMs) probes() (n int) {
	for i := range l.models {
		n += l.models[i].joiner.Probes
	}
	return n
}
