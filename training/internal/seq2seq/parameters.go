package seq2seq

import (
	"math"
	"math/rand/v2"

	"github.com/targum-mt/targum/internal/kernel"
	"github.com/targum-mt/targum/internal/model/network"
	"github.com/targum-mt/targum/internal/run/parallel"
	"github.com/targum-mt/targum/store"
)

// parameters are a network's weights, with what training keeps for each, as flat arrays.
type parameters struct {
	network                         *network.Network
	weights, gradient, mean, square []float32

	layers  [network.Layers]layout
	blocks  []block
	reverse [network.Layers]kernel.Panels // each layer's W, for sending gradients back through it
	// sampling says that shards lay out their own samples of the output layer, whose panels are then out of date.
	sampling bool
}

// A layout says where a layer lies in the arrays: its rows, and then its bias.
type layout struct{ first, outputs, inputs int }

// A block is some rows of a layer: what one core finds the gradient of, and updates.
type block struct{ layer, from, to int }

const blockRows = 96

func newParameters(m *network.Model, random *rand.Rand) *parameters {
	p, size := &parameters{network: &m.Network}, 0
	for i := range p.layers {
		outputs, inputs := m.Shape(i, m.Source.Len(), m.Target.Len())
		p.layers[i], size = layout{size, outputs, inputs}, size+outputs*(inputs+1)
		for from := 0; from < outputs; from += blockRows {
			p.blocks = append(p.blocks, block{i, from, min(from+blockRows, outputs)})
		}
	}
	p.weights, p.gradient = store.Make[float32](size), store.Make[float32](size)
	p.mean, p.square = store.Make[float32](size), store.Make[float32](size)
	for i, l := range p.layers {
		if l.outputs == 0 {
			continue
		}
		layer := &p.network.Layers[i]
		layer.FloatRows, layer.Bias = p.view(p.weights, block{i, 0, l.outputs})
		if i != network.SourceEmbedding {
			layer.Floats.Resize(l.inputs, l.outputs)
			p.reverse[i].Resize(l.outputs, l.inputs)
		}
		initialize(i, layer, random)
	}
	p.repackAll()
	return p
}

func initialize(which int, layer *network.Layer, random *rand.Rand) {
	values, spread := layer.FloatRows.Data, 1/math.Sqrt(float64(layer.FloatRows.Columns))
	switch which {
	case network.SourceEmbedding, network.Output:
		spread = 0.17
	case network.Scorer:
		values, spread = layer.Bias, 0.1
	case network.ForwardInput, network.BackwardInput, network.DecoderInput:
		spread *= 3 // because their inputs, the embeddings, are small
		// A bias of 1 on the forget gate has a new LSTM forget little.
		forget := layer.Bias[len(layer.Bias)/4 : len(layer.Bias)/2]
		kernel.Mix(forget, 0, forget, 0, forget, 1)
	}
	for i := range values {
		values[i] = float32(spread * (2*random.Float64() - 1))
	}
}

// view returns a block's part of one of the arrays.
func (p *parameters) view(array []float32, b block) (rows kernel.Matrix, bias []float32) {
	l := p.layers[b.layer]
	rows = kernel.Dense(array[l.first+b.from*l.inputs:], b.to-b.from, l.inputs)
	bias = array[l.first+l.outputs*l.inputs:][b.from:b.to]
	return rows, bias
}

// repack lays a block's weights out for the products of both passes.
func (p *parameters) repack(b block) {
	rows, _ := p.view(p.weights, b)
	if b.layer == network.SourceEmbedding || b.layer == network.Output && p.sampling || rows.Columns == 0 {
		return
	}
	p.reverse[b.layer].SetRows(b.from, rows)
	for i := range rows.Rows {
		p.network.Layers[b.layer].Floats.SetColumn(b.from+i, rows.Row(i))
	}
}

func (p *parameters) repackAll() { parallel.Each(len(p.blocks), func(i int) { p.repack(p.blocks[i]) }) }

// gather sums the gradients of the shards, always in their order, and returns the length of the sum.
func (p *parameters) gather(shards []*shard) float64 {
	squares := make([]float64, len(p.blocks))
	parallel.For(len(p.blocks), func(scratch *kernel.Matrix, i int) {
		b := p.blocks[len(p.blocks)-1-i] // the cheap embeddings last, to even out the cores
		rows, bias := p.view(p.gradient, b)
		for _, s := range shards {
			s.addGradient(b, rows, bias, scratch)
		}
		for _, part := range [...][]float32{rows.Data, bias} {
			for len(part) > 0 {
				n := min(len(part), 1024)
				scratch.Resize(1, n)
				squares[i] += float64(kernel.Multiply(scratch.Row(0), part, part))
				part = part[n:]
			}
		}
	})
	total := 0.0
	for _, square := range squares {
		total += square
	}
	return math.Sqrt(total)
}

// update takes a step of Adam. Biases do not decay.
func (p *parameters) update(step kernel.AdamStep) {
	steady := step
	steady.Keep = 1
	parallel.Each(len(p.blocks), func(i int) {
		b := p.blocks[i]
		var rows [4]kernel.Matrix
		var biases [4][]float32
		for k, array := range [...][]float32{p.weights, p.gradient, p.mean, p.square} {
			rows[k], biases[k] = p.view(array, b)
		}
		if rows[0].Columns > 0 {
			step.Apply(rows[0].Data, rows[1].Data, rows[2].Data, rows[3].Data)
		}
		steady.Apply(biases[0], biases[1], biases[2], biases[3])
		p.repack(b)
	})
}
