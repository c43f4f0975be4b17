package phrase

import (
	"slices"

	"github.com/targum-mt/targum/decoder/feature"
	"github.com/targum-mt/targum/decoder/forest"
	"github.com/targum-mt/targum/decoder/search"
	"github.com/targum-mt/targum/internal/kernel"
	"github.com/targum-mt/targum/internal/reuse"
	"github.com/targum-mt/targum/lm"
	"github.com/targum-mt/targum/store/vocab"
)

// A Search is one worker's scratch. Once warm, it allocates nothing.
type Search struct {
	search.Result

	model              *Model
	effort             effort
	alternatives       bool
	lmWeight, jumpCost float32
	words              []search.Word
	longest, limit     int // of a phrase, of a jump

	spans       []span // by start, then length
	seeks       []seek
	options     []option
	optionRules []search.Rule // of each option: the part that only the survivors read
	maker       search.Maker

	inner []float32 // what a gap is worth, by start, then length up to width
	width int
	tails []float32 // what the words from a position on are worth

	moves     []move
	moveLists [64]moveList

	cubes      [MaxPhrase + 1]cube // those of the coming stacks, in a ring
	cells      []cell
	bigrams    []lm.Bigram
	joins      []lm.Join
	batch      lm.Batch
	hypotheses []hypothesis
	arcs       []arc
	slots      []int32 // the current stack's hypotheses, hashed by state
	nodes      [][feature.Orientations]forest.Node
	factors    factorSearch
	noHistory  lm.State
}

// A cube is the rows that lead into one stack.
type cube struct {
	rows []row
	best float32
}

// A row is a hypothesis with its next move.
type row struct {
	estimate    float32 // with the option still to be added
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

// Reset starts a new forest. With alternatives it will hold every derivation
// that search finds, and otherwise only the best.
func (s *Search) Reset(m *Model, popLimit int, alternatives bool) {
	s.model, s.effort, s.alternatives = m, effortFor(popLimit, m.Weights), alternatives
	s.lmWeight, s.jumpCost = m.LMWeight(), max(m.Weights[feature.Distortion], 0)*detour
	s.longest = min(m.Rules.MaxSource(), MaxPhrase)
	s.Forest.Reset()
	s.maker.Reset()
	s.Steps = s.Steps[:0]
}

// Run translates from 1 to MaxInput words and returns the goal of their forest.
// The positions in its steps count from offset.
func (s *Search) Run(words []search.Word, offset int) forest.Node {
	s.words, s.limit = words, s.model.DistortionLimit
	if s.limit == NoLimit {
		s.limit = len(words)
	}
	begin, markers := s.factors.start(s.model)
	s.match()
	s.estimateFuture()
	s.moves, s.arcs = s.moves[:0], s.arcs[:0]
	clear(s.moveLists[:])
	for i := range s.cubes {
		s.cubes[i] = cube{s.cubes[i].rows[:0], search.Hopeless}
	}
	s.hypotheses = append(s.hypotheses[:0], s.emptyHypothesis(begin, markers))
	s.expand(0, 0)
	for covered := 1; covered <= len(words); covered++ {
		s.fill(covered)
	}
	s.Counts.Words += len(words)
	s.Counts.Options += len(s.options)
	s.Counts.Hypotheses += len(s.hypotheses)
	s.Counts.Probes, s.batch.Probes = s.Counts.Probes+s.batch.Probes, 0
	return s.emit(offset)
}

// fill makes the stack of hypotheses that cover so many words.
func (s *Search) fill(covered int) {
	c := &s.cubes[covered%len(s.cubes)]
	if len(c.rows) == 0 {
		return
	}
	cells := s.sweep(c)
	cells = s.lookUpBigrams(c.rows, cells)
	s.join(c.rows, cells)
	s.joinFactors(c.rows, cells, covered == len(s.words))
	first := len(s.hypotheses)
	if covered == len(s.words) {
		s.finish(c.rows, cells)
	} else {
		s.recombine(c.rows, cells)
		for h := first; h < len(s.hypotheses); h++ {
			s.expand(int32(h), covered)
		}
	}
	*c = cube{c.rows[:0], search.Hopeless}
}

// expand adds a row for each move of a hypothesis that could still make its stack's beam.
func (s *Search) expand(id int32, covered int) {
	h := &s.hypotheses[id]
	hope, jumpWeight := -s.lmWeight*optionRecovery*h.state.Backoff-optionRecovery*s.factors.owed(h.factors), s.model.Weights[feature.Distortion]
	from, to := s.movesFrom(h.coverage)
	for i := from; i < to; i++ {
		m := &s.moves[i]
		jump := h.jump(m)
		if int(jump) > s.limit {
			continue
		}
		orientation := h.orientation(m)
		estimate := h.score[orientation] + hope - jumpWeight*float32(jump)
		c := &s.cubes[uint(covered+int(m.end-m.start))%uint(len(s.cubes))]
		if best := estimate + m.best[orientation]; best >= c.best-s.effort.cells.Width {
			c.best = max(c.best, best)
			c.rows = append(c.rows, row{estimate + m.future, id, i, orientation})
		}
	}
}

// sweep returns the cells of a cube that are within the beam.
func (s *Search) sweep(c *cube) []cell {
	beam := s.effort.cells
	threshold, h, recount := c.best-beam.Width, beam.Histogram(c.best), beam.Limit
	cells, n, counted := s.cells[:cap(s.cells)], 0, 0
	for i := range c.rows {
		r := &c.rows[i]
		m, orientation := &s.moves[r.move], r.orientation%feature.Orientations
		options, need := s.options[m.from:m.to], threshold-r.estimate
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
		if n > recount || i == len(c.rows)-1 && n > beam.Limit {
			for ; counted < n; counted++ {
				h.Add(cells[counted].estimate)
			}
			threshold, recount = h.Threshold(beam.Limit), n+beam.Limit/2
		}
	}
	s.cells, cells = cells, cells[:max(n, 1)] // rounding must not empty the stack
	if n > beam.Limit {
		cells = keep(cells, threshold)
	}
	s.Counts.Candidates += len(cells)
	return cells
}

// lookUpBigrams refines each cell by the bigram at its boundary, and returns
// those still within the beam.
func (s *Search) lookUpBigrams(rows []row, cells []cell) []cell {
	s.bigrams = reuse.Resized(s.bigrams, len(cells))
	for i, c := range cells {
		s.bigrams[i].Left, s.bigrams[i].Word = &s.hypotheses[rows[c.row].hypothesis].state, s.options[c.option].first
	}
	s.model.LM.Bigrams(&s.batch, s.bigrams)
	best := search.Hopeless
	for i := range cells {
		c, b := &cells[i], &s.bigrams[i]
		found := float32(kernel.OneIf(b.Found)) * (b.Gain - bigramRecovery*b.Left.Backoff + bigramPromise)
		c.estimate, c.bigram = c.estimate+s.lmWeight*(found+optionRecovery*b.Left.Backoff), b.Found
		best = max(best, c.estimate)
	}
	return prune(s.effort.joins, cells, best)
}

// join scores each cell's option after its hypothesis, into s.joins.
func (s *Search) join(rows []row, cells []cell) {
	s.joins = reuse.Resized(s.joins, len(cells))
	for i := range cells {
		c, j := &cells[i], &s.joins[i]
		record := s.optionRules[c.option].Record
		if j.Left, j.Words, j.Gain = &s.noHistory, record.Target(), 0; c.bigram {
			j.Left = &s.hypotheses[rows[c.row].hypothesis].state
		}
		s.model.LM.Restore(&j.Right, record.State())
	}
	s.model.LM.Join(&s.batch, s.joins)
	s.Counts.Scored += len(cells)
}

// finish ends the sentence, in a single last hypothesis.
func (s *Search) finish(rows []row, cells []cell) {
	goal := hypothesis{arcs: -1}
	for i, c := range cells {
		j := &s.joins[i]
		j.Right.Backoff = 0 // paid in advance
		j.Gain += s.model.LM.Advance(&j.Right, vocab.End)
		s.link(&goal, &rows[c.row], c.option, j.Gain, s.factors.joins[i].score)
	}
	s.hypotheses = append(s.hypotheses, goal)
}
