package seq2seq

import (
	"math"
	"math/rand/v2"

	"github.com/targum-mt/targum/internal/kernel"
	"github.com/targum-mt/targum/internal/kernel/reuse"
	"github.com/targum-mt/targum/internal/model/network"
	"github.com/targum-mt/targum/store/vocab"
)

// The loss is cross-entropy against labels that are smoothed by this much, plus
// guidance times that of the attention against the aligner's links (Chen et al. 2016).
const smoothing, guidance = 0.1, 0.1

// A shard takes some pairs of a batch forward and back. It keeps each layer's inputs and the gradients of
// its outputs; the weights' gradients are their products, which other cores can then find by blocks.
type shard struct {
	network.Pass
	*parameters
	dropout

	examples       []*example
	sources        [][]uint32
	encoding       network.Encoding
	steps          network.Steps
	lengths        []int
	origins        []network.Origin // of each row of the decoder
	inputs, labels []uint32
	states         network.States
	embedded, out  kernel.Matrix // out is states.Out after dropout
	softmax        softmax
	logits         kernel.Matrix
	guides         kernel.Matrix // the attention that the links ask for; all zero if they ask for none

	// surprise is the sum of the labels' negative log probabilities, and loss what is minimised.
	surprise, loss float64
	backward
}

// dropout takes its masks from a pool, at places that follow from a seed, so the backward pass finds them again.
type dropout struct {
	pool []float32 // nil for no dropout
	seed uint64
}

const poolSize = 1 << 15

func newPool(rate float64, random *rand.Rand) []float32 {
	pool := make([]float32, poolSize+network.MaxHidden)
	for i := range pool {
		if random.Float64() >= rate {
			pool[i] = float32(1 / (1 - rate))
		}
	}
	return pool
}

func (d *dropout) apply(site network.Site, m kernel.Matrix) {
	places := rand.NewPCG(d.seed, uint64(site))
	for i := 0; d.pool != nil && i < m.Rows; i++ {
		kernel.Multiply(m.Row(i), m.Row(i), d.pool[places.Uint64()%poolSize:])
	}
}

func newShard(p *parameters) *shard {
	s := &shard{parameters: p}
	s.Pass = network.Pass{Network: p.network, Noise: s.apply}
	return s
}

// forward finds the loss, and leaves its gradient in logits.
func (s *shard) forward() {
	s.sources, s.lengths = s.sources[:0], s.lengths[:0]
	longest := 0
	for _, e := range s.examples {
		s.sources = append(s.sources, e.source)
		s.lengths = append(s.lengths, len(e.target)+1)
		longest = max(longest, len(e.source))
	}
	s.Encode(&s.encoding, s.sources)
	s.layOut(longest)
	rows := s.steps.Rows()
	s.Resize(&s.states, rows, longest)
	s.Read(s.states.Gates, &s.embedded, s.inputs)
	for t := range len(s.steps.Starts) - 1 {
		from, to := s.steps.Starts[t], s.steps.Starts[t+1]
		now := s.states.Slice(from, to)
		s.Step(&now, &s.states, &s.encoding, s.origins[from:to])
	}
	s.out.Resize(rows, s.Hidden)
	copy(s.out.Data, s.states.Out.Data)
	s.apply(network.AtOutput, s.out)
	s.softmax.choose(s.parameters, s.labels, s.seed*0x9E3779B97F4A7C15>>40)
	output, shares := &s.softmax.output, s.softmax.shares
	s.logits.Resize(rows, len(output.Bias))
	s.Apply(s.logits, output, s.out)
	s.scratch = reuse.Zeros(s.scratch, len(shares))

	s.surprise, s.loss = 0, 0
	for row, label := range s.labels {
		logits, column := s.logits.Row(row), s.softmax.columns[label]
		own, mean := logits[column], kernel.Multiply(s.scratch, logits, shares)
		sum, logSum := kernel.Exps(logits, logits)
		kernel.Mix(logits, 1/sum, logits, -smoothing, shares, 0)
		logits[column] -= 1 - smoothing
		s.surprise += float64(logSum - own)
		s.loss += float64(logSum - (1-smoothing)*own - smoothing*mean)
		for i, guide := range s.guides.Row(row) {
			if guide > 0 {
				s.loss -= float64(guidance*guide) * math.Log(float64(s.states.Weights.Row(row)[i]))
			}
		}
	}
}

// layOut gives each target piece, and the end, a row of the decoder.
func (s *shard) layOut(longest int) {
	s.steps.Lay(s.lengths)
	rows := s.steps.Rows()
	s.origins = reuse.Zeros(s.origins, rows)
	s.inputs = reuse.Zeros(s.inputs, rows)
	s.labels = reuse.Zeros(s.labels, rows)
	s.guides.Resize(rows, longest)
	s.guides.Clear()
	for i, e := range s.examples {
		rowOf := func(t int) int { return s.steps.Starts[t] + s.steps.Ranks[i] }
		parent, input := network.Start, vocab.Begin
		for t := range len(e.target) + 1 {
			row, label := rowOf(t), vocab.End
			if t < len(e.target) {
				label = e.target[t]
			}
			s.origins[row], s.inputs[row], s.labels[row] = network.Origin{Sentence: i, Parent: parent}, input, label
			parent, input = row, label
		}
		if s.Attention == network.NoAttention {
			continue
		}
		links := make([]float32, len(e.target))
		for _, l := range e.links {
			links[l.Target]++
		}
		for _, l := range e.links {
			s.guides.Row(rowOf(int(l.Target)))[l.Source] += 1 / links[l.Target]
		}
	}
}
