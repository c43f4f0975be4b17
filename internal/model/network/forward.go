package network

import (
	"math"

	"github.com/targum-mt/targum/internal/kernel"
)

// A Pass runs a network forward. It is one goroutine's scratch.
type Pass struct {
	*Network
	// Noise, if not nil, applies dropout to rows of the encoder's or the decoder's matrices.
	Noise func(site Site, m kernel.Matrix)

	ints    kernel.IntMultiplier
	scratch []float32
}

// A Site is a place where dropout applies.
type Site int

// The sites.
const (
	AtSource Site = iota
	AtTarget
	AtOutput
)

func (p *Pass) noise(site Site, m kernel.Matrix) {
	if p.Noise != nil {
		p.Noise(site, m)
	}
}

// add adds W x to each row of y.
func (p *Pass) add(y kernel.Matrix, l *Layer, x kernel.Matrix) {
	if l.Ints.Pairs != nil {
		p.ints.MultiplyAdd(y, x, &l.Ints)
	} else {
		kernel.MultiplyAdd(y, x, &l.Floats)
	}
}

// Apply sets each row of y to W x + b.
func (p *Pass) Apply(y kernel.Matrix, l *Layer, x kernel.Matrix) {
	for i := range y.Rows {
		copy(y.Row(i), l.Bias)
	}
	p.add(y, l, x)
}

// Cells are rows of an LSTM.
type Cells struct {
	// Gates are the input, forget and output gates and then the candidate. Before a step they hold
	// the input's contribution, and after it their activations.
	Gates                    kernel.Matrix
	LastH, LastC, C, Tanh, H kernel.Matrix // Tanh is that of C
}

func (c *Cells) resize(rows, width int) {
	c.Gates.Resize(rows, 4*width)
	for _, m := range [...]*kernel.Matrix{&c.LastH, &c.LastC, &c.C, &c.Tanh, &c.H} {
		m.Resize(rows, width)
	}
}

// Slice views some rows.
func (c *Cells) Slice(from, to int) Cells {
	return Cells{
		Gates: c.Gates.Slice(from, to),
		LastH: c.LastH.Slice(from, to),
		LastC: c.LastC.Slice(from, to),
		C:     c.C.Slice(from, to),
		Tanh:  c.Tanh.Slice(from, to),
		H:     c.H.Slice(from, to),
	}
}

// follow makes a row continue one of another step.
func (c *Cells) follow(row int, before *Cells, parent int) {
	copy(c.LastH.Row(row), before.H.Row(parent))
	copy(c.LastC.Row(row), before.C.Row(parent))
}

func (p *Pass) advance(c *Cells, recurrent int) {
	p.add(c.Gates, &p.Layers[recurrent], c.LastH)
	n := c.H.Columns
	for i := range c.H.Rows {
		gates, cell := c.Gates.Row(i), c.C.Row(i)
		kernel.Sigmoid(gates[:3*n], gates)
		kernel.Tanh(gates[3*n:], gates[3*n:])
		kernel.Multiply(cell, gates[n:], c.LastC.Row(i))
		kernel.Blend(cell, 1, gates, gates[3*n:], 1, cell)
		kernel.Tanh(c.Tanh.Row(i), cell)
		kernel.Multiply(c.H.Row(i), gates[2*n:], c.Tanh.Row(i))
	}
}

// Steps lays sequences out by time: the rows of step t are its Starts[t] + rank, for the longest sequences first.
type Steps struct {
	Starts []int // and then the number of rows
	Ranks  []int // of each sequence
}

// Lay lays out sequences of these lengths.
func (s *Steps) Lay(lengths []int) {
	s.Starts, s.Ranks = append(s.Starts[:0], 0), s.Ranks[:0]
	for i, length := range lengths {
		rank := 0
		for j, other := range lengths {
			rank += kernel.OneIf(other > length || other == length && j < i)
		}
		s.Ranks = append(s.Ranks, rank)
	}
	for t := 0; ; t++ {
		alive := 0
		for _, length := range lengths {
			alive += kernel.OneIf(length > t)
		}
		if alive == 0 {
			return
		}
		s.Starts = append(s.Starts, s.Starts[t]+alive)
	}
}

// Rows is the sum of the lengths.
func (s *Steps) Rows() int { return s.Starts[len(s.Starts)-1] }

// An Encoding is some source sentences as the decoder sees them.
type Encoding struct {
	Firsts []int // the first row of each sentence in the next four, and then their number of rows
	// Values is the sum of States and Embedded, which has had its dropout.
	Embedded, States, Keys, Values kernel.Matrix
	Summaries                      kernel.Matrix // of each sentence: the last state of both directions

	Steps
	Inputs  [2]kernel.Matrix // of each direction, by step
	Cells   [2]Cells
	lengths []int
}

// Each calls do for every piece, with its row by sentence and its place among the steps of a direction.
func (e *Encoding) Each(direction int, do func(row, place int)) {
	for s, length := range e.lengths {
		for t := range length {
			do(e.Firsts[s]+[...]int{t, length - 1 - t}[direction], e.Starts[t]+e.Ranks[s])
		}
	}
}

// Encode reads sentences of at least one piece.
func (p *Pass) Encode(e *Encoding, sentences [][]uint32) {
	e.Firsts, e.lengths = append(e.Firsts[:0], 0), e.lengths[:0]
	for s, sentence := range sentences {
		e.Firsts = append(e.Firsts, e.Firsts[s]+len(sentence))
		e.lengths = append(e.lengths, len(sentence))
	}
	e.Lay(e.lengths)
	rows, half := e.Rows(), p.Hidden/2
	for _, m := range [...]*kernel.Matrix{&e.Embedded, &e.States, &e.Keys, &e.Values, &e.Inputs[0], &e.Inputs[1]} {
		m.Resize(rows, p.Hidden)
	}
	e.Summaries.Resize(len(sentences), p.Hidden)
	for s, sentence := range sentences {
		for i, piece := range sentence {
			p.Layers[SourceEmbedding].embed(e.Embedded.Row(e.Firsts[s]+i), piece)
		}
	}
	p.noise(AtSource, e.Embedded)
	for d := range e.Cells {
		cells := &e.Cells[d]
		cells.resize(rows, half)
		e.Each(d, func(row, place int) { copy(e.Inputs[d].Row(place), e.Embedded.Row(row)) })
		p.Apply(cells.Gates, &p.Layers[ForwardInput+d], e.Inputs[d])
		for t := range len(e.Starts) - 1 {
			now := cells.Slice(e.Starts[t], e.Starts[t+1])
			if t == 0 {
				now.LastH.Clear()
				now.LastC.Clear()
			}
			for rank := 0; t > 0 && rank < now.H.Rows; rank++ {
				now.follow(rank, cells, e.Starts[t-1]+rank)
			}
			p.advance(&now, ForwardRecurrent+d)
		}
		e.Each(d, func(row, place int) { copy(e.States.Row(row)[d*half:], cells.H.Row(place)) })
		for s, length := range e.lengths {
			copy(e.Summaries.Row(s)[d*half:], cells.H.Row(e.Starts[length-1]+e.Ranks[s]))
		}
	}
	for row := range rows {
		kernel.Mix(e.Values.Row(row), 1, e.States.Row(row), 1, e.Embedded.Row(row), 0)
		copy(e.Keys.Row(row), e.States.Row(row))
	}
	if key := &p.Layers[Key]; len(key.Bias) > 0 {
		p.Apply(e.Keys, key, e.States)
	}
}

// States are rows of the decoder.
type States struct {
	Cells
	Joined   kernel.Matrix // H, and then the context
	Queries  kernel.Matrix
	Weights  kernel.Matrix // the attention to each piece of the row's sentence
	Out, Fed kernel.Matrix // Fed is the Out of the row before
}

// Resize makes room for rows that attend to sentences of up to some length.
func (p *Pass) Resize(s *States, rows, longest int) {
	s.resize(rows, p.Hidden)
	s.Joined.Resize(rows, 2*p.Hidden)
	s.Weights.Resize(rows, longest)
	for _, m := range [...]*kernel.Matrix{&s.Queries, &s.Out, &s.Fed} {
		m.Resize(rows, p.Hidden)
	}
}

// Slice views some rows.
func (s *States) Slice(from, to int) States {
	return States{
		Cells:   s.Cells.Slice(from, to),
		Joined:  s.Joined.Slice(from, to),
		Queries: s.Queries.Slice(from, to),
		Weights: s.Weights.Slice(from, to),
		Out:     s.Out.Slice(from, to),
		Fed:     s.Fed.Slice(from, to),
	}
}

// Read sets each row of gates to a target piece's contribution, and leaves the pieces' embeddings in embedded.
func (p *Pass) Read(gates kernel.Matrix, embedded *kernel.Matrix, pieces []uint32) {
	embedded.Resize(len(pieces), p.Hidden)
	for i, piece := range pieces {
		p.Layers[Output].embed(embedded.Row(i), piece)
	}
	p.noise(AtTarget, *embedded)
	p.Apply(gates, &p.Layers[DecoderInput], *embedded)
}

// An Origin says what a row continues.
type Origin struct {
	Sentence int
	Parent   int // a row of the step before, or Start
}

// Start is the Parent of a sentence's first row.
const Start = -1

// Step completes the rows of now, whose gates have been Read.
func (p *Pass) Step(now, before *States, e *Encoding, origins []Origin) {
	for i, o := range origins {
		if o.Parent == Start {
			copy(now.LastH.Row(i), e.Summaries.Row(o.Sentence))
			copy(now.LastC.Row(i), e.Summaries.Row(o.Sentence))
			clear(now.Fed.Row(i))
			continue
		}
		now.follow(i, &before.Cells, o.Parent)
		if p.InputFeeding {
			copy(now.Fed.Row(i), before.Out.Row(o.Parent))
		}
	}
	if p.InputFeeding {
		p.add(now.Gates, &p.Layers[Feed], now.Fed)
	}
	p.advance(&now.Cells, DecoderRecurrent)
	if p.Attention == Additive {
		p.Apply(now.Queries, &p.Layers[Query], now.H)
	}
	for i, o := range origins {
		joined := now.Joined.Row(i)
		copy(joined, now.H.Row(i))
		if p.Attention == NoAttention {
			copy(joined[p.Hidden:], e.Summaries.Row(o.Sentence))
		} else {
			p.attend(joined[p.Hidden:], now, i, e, o.Sentence)
		}
	}
	p.Apply(now.Out, &p.Layers[Combine], now.Joined)
	for i := range origins {
		kernel.Tanh(now.Out.Row(i), now.Out.Row(i))
	}
}

// Blend sets dst to what additive attention scores: tanh(query + key).
func Blend(dst, query, key []float32) {
	kernel.Mix(dst, 1, query, 1, key, 0)
	kernel.Tanh(dst, dst)
}

func (p *Pass) attend(context []float32, now *States, row int, e *Encoding, sentence int) {
	first, high := e.Firsts[sentence], float32(math.Inf(-1))
	weights := now.Weights.Row(row)[:e.lengths[sentence]]
	if len(p.scratch) < p.Hidden {
		p.scratch = make([]float32, p.Hidden)
	}
	for i := range weights {
		key := e.Keys.Row(first + i)
		if p.Attention == Additive {
			Blend(p.scratch, now.Queries.Row(row), key)
			weights[i] = kernel.Multiply(p.scratch, p.scratch, p.Layers[Scorer].Bias)
		} else {
			weights[i] = kernel.Multiply(p.scratch, now.H.Row(row), key)
		}
		high = max(high, weights[i])
	}
	var total float32
	for i, score := range weights {
		weights[i] = float32(math.Exp(float64(max(score-high, -30))))
		total += weights[i]
	}
	for i := range weights {
		weights[i] /= total
	}
	kernel.Combine(context, weights, e.Values.Data, first*e.Values.Stride, e.Values.Stride)
}
