package seq2seq

import (
	"github.com/targum-mt/targum/internal/kernel"
	"github.com/targum-mt/targum/internal/kernel/reuse"
	"github.com/targum-mt/targum/internal/model/network"
)

// backward holds gradients of the loss: dX is the gradient with respect to X.
type backward struct {
	dOut, dJoined, dQueries, dTarget           kernel.Matrix // by row of the decoder
	dStates, dKeys, dValues, dSummaries, dRead kernel.Matrix // dValues becomes that of the source's embeddings
	dDecoder                                   cellGradients
	dEncoder                                   [2]cellGradients
	dScorer, scratch, dScores                  []float32

	uses [network.Layers]use
}

// A use is what went into a layer, and the gradient of what came out.
type use struct {
	inputs   kernel.Panels
	gradient kernel.Matrix
	bias     []float32 // its sum over the rows, if the layer has a bias
}

// cellGradients are the gradients of each row's H and C. Those of the gates overwrite the gates.
type cellGradients struct{ h, c kernel.Matrix }

func zero(rows, columns int, matrices ...*kernel.Matrix) {
	for _, m := range matrices {
		m.Resize(rows, columns)
		clear(m.Data)
	}
}

func (s *shard) record(layer int, inputs, gradient kernel.Matrix, biased bool) {
	u := &s.uses[layer]
	u.inputs.Resize(inputs.Rows, inputs.Columns)
	u.inputs.SetRows(0, inputs)
	u.gradient, u.bias = gradient, reuse.Zeros(u.bias, gradient.Columns)
	for i := 0; biased && i < gradient.Rows; i++ {
		kernel.Add(u.bias, 1, gradient.Row(i))
	}
}

// through backpropagates the gradient of a layer's outputs, and adds the result to dInputs.
func (s *shard) through(layer int, dInputs, dOutputs kernel.Matrix) {
	kernel.MultiplyAdd(dInputs, dOutputs, &s.reverse[layer])
}

// untanh turns the gradient of y = tanh x into that of x.
func (s *shard) untanh(d, y []float32) {
	squares := s.scratch[:len(d)]
	kernel.Multiply(squares, y, y)
	kernel.Blend(d, -1, d, squares, 1, d)
}

// retreat backpropagates through one step of an LSTM, from the gradients of H and C to those of its gates.
// It leaves the gradient of LastC in dC.
func (s *shard) retreat(cells *network.Cells, dH, dC kernel.Matrix) {
	n := cells.H.Columns
	d := s.scratch[n:][:4*n]
	for row := range cells.H.Rows {
		gates, h, c := cells.Gates.Row(row), dH.Row(row), dC.Row(row)
		kernel.Multiply(d[2*n:3*n], h, cells.Tanh.Row(row))
		kernel.Multiply(d[:n], h, gates[2*n:])
		s.untanh(d[:n], cells.Tanh.Row(row))
		kernel.Add(c, 1, d)
		kernel.Multiply(d[:n], c, gates[3*n:])
		kernel.Multiply(d[n:2*n], c, cells.LastC.Row(row))
		kernel.Multiply(d[3*n:], c, gates)
		kernel.Multiply(c, c, gates[n:])
		s.untanh(d[3*n:], gates[3*n:])
		copy(gates[3*n:], d[3*n:])
		kernel.Multiply(d[:3*n], d, gates) // σ' = σ (1 - σ)
		kernel.Blend(gates[:3*n], -1, d, gates, 1, d)
	}
}

// unroll takes an LSTM back through all its steps. Before each, prepare completes the gradient by its H. What
// reaches the first step's LastH is added to dFirst, if that has rows.
func (s *shard) unroll(
	cells *network.Cells, d *cellGradients, steps *network.Steps, recurrent int, dFirst kernel.Matrix,
	prepare func(t int),
) {
	for t := len(steps.Starts) - 2; t >= 0; t-- {
		from, to := steps.Starts[t], steps.Starts[t+1]
		prepare(t)
		now := cells.Slice(from, to)
		s.retreat(&now, d.h.Slice(from, to), d.c.Slice(from, to))
		dLast := dFirst
		if t > 0 {
			parents := steps.Starts[t-1]
			dLast = d.h.Slice(parents, parents+to-from)
			copy(d.c.Slice(parents, from).Data, d.c.Data[from*d.c.Stride:to*d.c.Stride])
		}
		s.through(recurrent, dLast, now.Gates)
	}
	s.record(recurrent, cells.LastH, cells.Gates, false)
}

// back is the backward pass over the rows that forward has just computed.
func (s *shard) back() {
	hidden := s.Hidden
	rows := s.steps.Rows()
	states := &s.states
	starts := s.steps.Starts
	s.scratch = reuse.Zeros(s.scratch, 5*hidden)
	s.dScorer = reuse.Zeros(s.dScorer, hidden)
	zero(rows, hidden, &s.dOut, &s.dQueries, &s.dTarget, &s.dDecoder.h, &s.dDecoder.c)
	zero(rows, 2*hidden, &s.dJoined)
	zero(s.encoding.Rows(), hidden, &s.dStates, &s.dKeys, &s.dValues)
	zero(len(s.examples), hidden, &s.dSummaries, &s.dRead)

	s.record(network.Output, s.out, s.logits, true)
	kernel.MultiplyAdd(s.dOut, s.logits, &s.softmax.returns)
	s.apply(network.AtOutput, s.dOut)
	s.unroll(&states.Cells, &s.dDecoder, &s.steps, network.DecoderRecurrent, s.dRead, func(t int) {
		from, to := starts[t], starts[t+1]
		if s.InputFeeding && to < rows {
			s.through(network.Feed, s.dOut.Slice(from, from+starts[t+2]-to), states.Gates.Slice(to, starts[t+2]))
		}
		for row := from; row < to; row++ {
			s.untanh(s.dOut.Row(row), states.Out.Row(row))
		}
		s.through(network.Combine, s.dJoined.Slice(from, to), s.dOut.Slice(from, to))
		for row := from; row < to; row++ {
			kernel.Add(s.dDecoder.h.Row(row), 1, s.dJoined.Row(row))
			s.unattend(row)
		}
		if s.Attention == network.Additive {
			s.through(network.Query, s.dDecoder.h.Slice(from, to), s.dQueries.Slice(from, to))
		}
	})
	for i, rank := range s.steps.Ranks {
		kernel.Add(s.dSummaries.Row(i), 1, s.dRead.Row(rank))
		kernel.Add(s.dSummaries.Row(i), 1, s.dDecoder.c.Row(rank))
	}
	s.record(network.Combine, states.Joined, s.dOut, true)
	s.record(network.DecoderInput, s.embedded, states.Gates, true)
	s.through(network.DecoderInput, s.dTarget, states.Gates)
	s.apply(network.AtTarget, s.dTarget)
	if s.InputFeeding {
		s.record(network.Feed, states.Fed, states.Gates, false)
	}
	if s.Attention == network.Additive {
		s.record(network.Query, states.H, s.dQueries, true)
	}
	s.backEncoder()
}

// unattend backpropagates the gradient of a row's context to the values, the keys and the row's own state.
func (s *shard) unattend(row int) {
	e, hidden, sentence := &s.encoding, s.Hidden, s.origins[row].Sentence
	first, dContext, scratch := e.Firsts[sentence], s.dJoined.Row(row)[hidden:], s.scratch[hidden:2*hidden]
	if s.Attention == network.NoAttention {
		kernel.Add(s.dSummaries.Row(sentence), 1, dContext)
		return
	}
	weights, guides := s.states.Weights.Row(row)[:e.Firsts[sentence+1]-first], s.guides.Row(row)
	var mean, guided float32
	s.dScores = s.dScores[:0]
	for i, weight := range weights {
		s.dScores = append(s.dScores, kernel.Multiply(scratch, dContext, e.Values.Row(first+i)))
		mean, guided = mean+weight*s.dScores[i], guided+guides[i]
		kernel.Add(s.dValues.Row(first+i), weight, dContext)
	}
	for i, weight := range weights {
		d := weight*(s.dScores[i]-mean) + guidance*(guided*weight-guides[i])
		key, dKey := e.Keys.Row(first+i), s.dKeys.Row(first+i)
		if s.Attention != network.Additive {
			kernel.Add(s.dDecoder.h.Row(row), d, key)
			kernel.Add(dKey, d, s.states.H.Row(row))
			continue
		}
		dBlend := s.scratch[2*hidden : 3*hidden]
		network.Blend(scratch, s.states.Queries.Row(row), key)
		kernel.Add(s.dScorer, d, scratch)
		copy(dBlend, s.Layers[network.Scorer].Bias)
		s.untanh(dBlend, scratch)
		kernel.Add(s.dQueries.Row(row), d, dBlend)
		kernel.Add(dKey, d, dBlend)
	}
}

func (s *shard) backEncoder() {
	e, half := &s.encoding, s.Hidden/2
	if s.layers[network.Key].outputs > 0 {
		s.record(network.Key, e.States, s.dKeys, true)
		s.through(network.Key, s.dStates, s.dKeys)
	} else {
		copy(s.dStates.Data, s.dKeys.Data)
	}
	kernel.Add(s.dStates.Data, 1, s.dValues.Data)
	for direction := range e.Cells {
		d, cells := &s.dEncoder[direction], &e.Cells[direction]
		zero(e.Rows(), half, &d.h, &d.c)
		e.Each(direction, func(row, place int) { copy(d.h.Row(place), s.dStates.Row(row)[direction*half:]) })
		for i, source := range s.sources {
			kernel.Add(d.h.Row(e.Starts[len(source)-1]+e.Ranks[i]), 1, s.dSummaries.Row(i)[direction*half:])
		}
		s.unroll(cells, d, &e.Steps, network.ForwardRecurrent+direction, kernel.Matrix{}, func(int) {})
		s.record(network.ForwardInput+direction, e.Inputs[direction], cells.Gates, true)
		zero(e.Rows(), 2*half, &s.dRead)
		s.through(network.ForwardInput+direction, s.dRead, cells.Gates)
		e.Each(direction, func(row, place int) { kernel.Add(s.dValues.Row(row), 1, s.dRead.Row(place)) })
	}
	s.apply(network.AtSource, s.dValues)
}

// addGradient adds the shard's share to the gradient of a block.
func (s *shard) addGradient(b block, rows kernel.Matrix, bias []float32, scratch *kernel.Matrix) {
	lookedUp := func(pieces []uint32, gradient *kernel.Matrix, first int) {
		for i, piece := range pieces {
			if row := int(piece) - b.from; uint(row) < uint(rows.Rows) {
				kernel.Add(rows.Row(row), 1, gradient.Row(first+i))
			}
		}
	}
	u := &s.uses[b.layer]
	switch b.layer {
	case network.SourceEmbedding:
		for i, source := range s.sources {
			lookedUp(source, &s.dValues, s.encoding.Firsts[i])
		}
		return
	case network.Scorer:
		kernel.Add(bias, 1, s.dScorer[b.from:])
		return
	case network.Output:
		lookedUp(s.inputs, &s.dTarget, 0)
		from, to := s.softmax.within(b.from, b.to)
		scratch.Resize(to-from, rows.Columns)
		scratch.Clear()
		kernel.TransposeMultiplyAdd(*scratch, u.gradient.Strip(from, to), &u.inputs)
		lookedUp(s.softmax.pieces[from:to], scratch, 0)
		for i, piece := range s.softmax.pieces[from:to] {
			bias[int(piece)-b.from] += u.bias[from+i]
		}
		return
	}
	kernel.Add(bias, 1, u.bias[b.from:])
	kernel.TransposeMultiplyAdd(rows, u.gradient.Strip(b.from, b.to), &u.inputs)
}
