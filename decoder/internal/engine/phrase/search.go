package phrase

import (
	"slices"

	"github.com/targum-mt/targum/decoder/internal/engine"
	"github.com/targum-mt/targum/decoder/internal/engine/forest"
	"github.com/targum-mt/targum/decoder/internal/source"
	"github.com/targum-mt/targum/internal/kernel"
	"github.com/targum-mt/targum/internal/kernel/reuse"
	"github.com/targum-mt/targum/internal/model"
	"github.com/targum-mt/targum/internal/model/feature"
	"github.com/targum-mt/targum/lm"
	"github.com/targum-mt/targum/store/rules"
	"github.com/targum-mt/targum/store/vocab"
)

// A search is one worker's scratch.
type search struct {
	engine.Result

	engine    *Engine
	lm        *lm.Model
	weights   weights
	constants Constants
	jumpCost  float32 // what each word that is still to be jumped over is expected to cost

	effort       effort
	allowance    engine.Allowance
	alternatives bool
	words        []source.Word
	guard        *source.Guard
	grammar      engine.Grammar
	longest      int // the most source words of a phrase
	limit        int // the longest jump

	spans       []span       // by start, then length
	matches     []rules.Node // by span, then table
	seeks       []seek
	options     []option
	optionRules []feature.Rule // of each option; kept apart, because only the cells that get an exact score read it

	inner []float32 // the future cost of each gap, by start and then by length
	width int       // the length of a row of inner
	tails []float32 // the future cost from each position to the sentence's end

	moves     []move
	moveLists [64]moveList

	cubes      [model.MaxPhrase + 1]cube // those of the coming stacks, in a ring
	cells      []cell
	bigrams    []lm.Bigram
	joins      []lm.Join
	batch      lm.Batch
	hypotheses []hypothesis
	arcs       []arc
	slots      []int32 // the current stack's hypotheses, hashed by state
	nodes      [][feature.Orientations]forest.Node
	yield      []uint32
	later      laterLMs
	noHistory  lm.State
}

// A cube is the rows that lead into one stack.
type cube struct {
	rows []row
	best float32
}

// A row is a hypothesis with its next move.
type row struct {
	estimate    float32 // of the whole translation, but for the move's option
	hypothesis  int32
	move        int32
	orientation feature.Orientation
}

// A cell is a row with one of its move's options.
type cell struct {
	estimate    float32
	row, option int32
	bigram      bool // whether the language model has the bigram at its boundary
}

// cellCost is the bytes that a cell takes up, on average, in the hypotheses, moves and forest that come of it.
const cellCost = 150

// Run fills the stacks in order.
func (s *search) Run(sentence source.Sentence, o *engine.Options) *engine.Result {
	s.start(sentence, o)
	s.match()
	s.estimateFuture()
	s.expand(0, 0)
	for covered := 1; covered <= len(s.words); covered++ {
		s.fill(covered)
	}
	s.Counts.Options, s.Counts.Hypotheses = len(s.options), len(s.hypotheses)
	s.Counts.Probes = s.batch.Probes + s.later.probes()
	s.Goal = s.emit(sentence.From)
	if o.Estimates {
		s.Estimates = s.estimates(sentence.From)
	}
	return &s.Result
}

// start leaves only the empty hypothesis.
func (s *search) start(sentence source.Sentence, o *engine.Options) {
	s.Reset()
	s.guard = &sentence.Guard
	s.words, s.alternatives = sentence.Own(), o.Alternatives
	s.effort = s.engine.effortFor(o.PopLimit)
	s.allowance = engine.NewAllowance(o, cellCost, float32(len(s.words)))
	s.limit = s.engine.distortionLimit
	if s.limit == model.NoLimit {
		s.limit = len(s.words)
	}
	s.grammar.Load(sentence)
	s.longest = 1
	for _, table := range s.grammar.Tables {
		s.longest = max(s.longest, min(table.MaxSource(), model.MaxPhrase))
	}
	s.moves, s.arcs, s.batch.Probes = s.moves[:0], s.arcs[:0], 0
	clear(s.moveLists[:])
	for i := range s.cubes {
		s.cubes[i] = cube{s.cubes[i].rows[:0], engine.Hopeless}
	}
	s.hypotheses = append(s.hypotheses[:0], s.emptyHypothesis())
}

// fill makes the stack of hypotheses that cover so many words.
func (s *search) fill(covered int) {
	c := &s.cubes[covered%len(s.cubes)]
	most := s.allowance.Next(1)
	if len(c.rows) == 0 {
		return
	}
	cells := engine.Cut(s.sweep(c, most), most, func(c cell) float32 { return c.estimate })
	s.allowance.Spend(len(cells))
	s.Counts.Candidates += len(cells)
	cells = s.lookUpBigrams(c.rows, cells)
	s.join(c.rows, cells)
	s.later.join(c.rows, cells, covered == len(s.words))
	first := len(s.hypotheses)
	if covered == len(s.words) {
		s.finish(c.rows, cells)
	} else {
		s.recombine(c.rows, cells)
		for h := first; h < len(s.hypotheses); h++ {
			s.expand(int32(h), covered)
		}
	}
	*c = cube{c.rows[:0], engine.Hopeless}
}

// expand adds a row for each move of a hypothesis that could still make its stack's beam.
func (s *search) expand(id int32, covered int) {
	h := &s.hypotheses[id]
	optionRecovery := s.constants.OptionRecovery
	recovered := -s.weights.lm*optionRecovery*h.state.Backoff - optionRecovery*h.later.backoff
	from, to := s.movesFrom(h.coverage)
	for i := from; i < to; i++ {
		m := &s.moves[i]
		jump := h.jump(m)
		if int(jump) > s.limit {
			continue
		}
		orientation := h.orientation(m)
		estimate := h.score[orientation] + recovered - s.weights.distortion*float32(jump)
		c := &s.cubes[uint(covered+int(m.end-m.start))%uint(len(s.cubes))]
		if best := estimate + m.best[orientation]; best >= c.best-s.effort.cells.Width {
			c.best = max(c.best, best)
			c.rows = append(c.rows, row{estimate + m.future, id, i, orientation})
		}
	}
}

// sweep returns the cells of a cube that are within the beam, which it narrows to about most.
func (s *search) sweep(c *cube, most int) []cell {
	beam := s.effort.cells
	beam.Limit = min(beam.Limit, most)
	threshold := c.best - beam.Width
	h := beam.Histogram(c.best)
	counted, tightenAt := 0, beam.Limit // cells in the histogram, and the number at which the threshold next rises
	cells, n := s.cells[:cap(s.cells)], 0
	for i := range c.rows {
		r := &c.rows[i]
		m, orientation := &s.moves[r.move], r.orientation%feature.Orientations
		options := s.options[m.from:m.to]
		need := threshold - r.estimate
		if n+len(options) > len(cells) {
			cells = slices.Grow(cells[:n], len(options))
			cells = cells[:cap(cells)]
		}
		for j := range options {
			estimate := options[j].estimate[orientation]
			cells[n] = cell{estimate: r.estimate + estimate, row: int32(i), option: m.from + int32(j)}
			if options[j].ceiling[orientation] < need {
				break
			}
			n += kernel.OneIf(estimate >= need)
		}
		if n > tightenAt || i == len(c.rows)-1 && n > beam.Limit {
			for ; counted < n; counted++ {
				h.Add(cells[counted].estimate)
			}
			threshold = h.Threshold(beam.Limit)
			tightenAt = n + beam.Limit/2
		}
	}
	s.cells = cells
	cells = cells[:max(n, 1)] // rounding must not empty the stack
	if n > beam.Limit {
		cells = keep(cells, threshold)
	}
	return cells
}

// lookUpBigrams refines each cell by the bigram at its boundary, and returns
// those still within the beam.
func (s *search) lookUpBigrams(rows []row, cells []cell) []cell {
	s.bigrams = reuse.Resized(s.bigrams, len(cells))
	for i, c := range cells {
		b := &s.bigrams[i]
		b.Left = &s.hypotheses[rows[c.row].hypothesis].state
		b.Word = s.options[c.option].first
	}
	s.lm.Bigrams(&s.batch, s.bigrams)
	optionRecovery, bigramRecovery := s.constants.OptionRecovery, s.constants.BigramRecovery
	bigramBonus := s.constants.BigramBonus
	best := engine.Hopeless
	for i := range cells {
		c, b := &cells[i], &s.bigrams[i]
		found := float32(kernel.OneIf(b.Found)) * (b.Gain - bigramRecovery*b.Left.Backoff + bigramBonus)
		c.estimate += s.weights.lm * (found + optionRecovery*b.Left.Backoff)
		c.bigram = b.Found
		best = max(best, c.estimate)
	}
	return prune(s.effort.joins, cells, best)
}

// join scores each cell's option after its hypothesis, into s.joins.
func (s *search) join(rows []row, cells []cell) {
	s.joins = reuse.Resized(s.joins, len(cells))
	for i := range cells {
		c, j := &cells[i], &s.joins[i]
		record := s.optionRules[c.option].Record
		j.Left, j.Words, j.Gain = &s.noHistory, record.Target(), 0
		if c.bigram { // without it, no longer n-gram crosses the boundary either
			j.Left = &s.hypotheses[rows[c.row].hypothesis].state
		}
		s.lm.Restore(&j.Right, record.State())
	}
	s.lm.Join(&s.batch, s.joins)
	s.Counts.Scored += len(cells)
}

// finish ends the sentence, in a single last hypothesis.
func (s *search) finish(rows []row, cells []cell) {
	goal := hypothesis{arcs: -1}
	for i, c := range cells {
		j := &s.joins[i]
		j.Right.Backoff = 0 // the rule's score already includes it
		j.Gain += s.lm.Advance(&j.Right, vocab.End)
		s.link(&goal, &rows[c.row], c.option, j.Gain, s.later.joins[i].score)
	}
	s.hypotheses = append(s.hypotheses, goal)
}
