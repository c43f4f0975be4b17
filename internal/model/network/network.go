// Package network is an attention encoder-decoder (Bahdanau et al. 2015; Luong et al. 2015) over subword pieces:
//
//	e_i = [forward LSTM; backward LSTM](x_i)         the source pieces, embedded as x_i
//	h_t = LSTM(h_t-1, y_t-1 [, o_t-1])               from the encoder's last states
//	a_t = softmax_i score(h_t, e_i)
//	o_t = tanh W [h_t; Σ_i a_ti (e_i + x_i)]
//	p(y_t) = softmax(E o_t + b)                      E also embeds the target pieces
//
// The forward pass works on rows, each of which continues some row of the step before. They are the
// sentences of a batch in training, the hypotheses of a beam in search, and a trie's nodes in rescoring.
package network

import (
	"github.com/targum-mt/targum/internal/format/enum"
	"github.com/targum-mt/targum/internal/kernel"
)

// Attention says how a decoder state h scores an encoder state e.
type Attention int

// The forms.
const (
	Multiplicative Attention = iota // h · W e
	Dot                             // h · e
	Additive                        // v · tanh(U h + W e)
	NoAttention
)

var attentionNames = []string{Multiplicative: "multiplicative", Dot: "dot", Additive: "additive", NoAttention: "none"}

func (a Attention) String() string { return attentionNames[a] }

// Set parses the name of a form.
func (a *Attention) Set(name string) error { return enum.Parse(a, attentionNames, name) }

// Type names the values of Set in a command's help.
func (*Attention) Type() string { return "FORM" }

// MarshalText gives the name.
func (a Attention) MarshalText() ([]byte, error) { return []byte(a.String()), nil }

// UnmarshalText is Set.
func (a *Attention) UnmarshalText(name []byte) error { return a.Set(string(name)) }

// A Design is the shape of a network.
type Design struct {
	Hidden       int       `json:"hidden"` // the width of embeddings and states: a multiple of HiddenUnit
	Attention    Attention `json:"attention"`
	InputFeeding bool      `json:"inputFeeding"`
}

// The limits of Design.Hidden.
const (
	HiddenUnit = 2 * kernel.Panel
	MaxHidden  = kernel.MaxIntDepth / 2
)

// The layers. An LSTM has one for its input and one for its own last output.
const (
	SourceEmbedding = iota
	Output          // also the target's embedding
	ForwardInput
	BackwardInput
	ForwardRecurrent
	BackwardRecurrent
	DecoderInput
	DecoderRecurrent
	Feed // o_t-1 into the decoder
	Key
	Query
	Scorer // only a bias: the v of additive attention
	Combine
	Layers
)

// IsEmbedding says whether a layer is looked up by piece.
func IsEmbedding(layer int) bool { return layer <= Output }

// Shape gives the outputs and inputs of a layer, for so many pieces. It has none if the design does without it.
func (d Design) Shape(layer, sourcePieces, targetPieces int) (outputs, inputs int) {
	h := d.Hidden
	switch {
	case IsEmbedding(layer):
		return padded([...]int{sourcePieces, targetPieces}[layer]), h
	case layer == ForwardInput, layer == BackwardInput:
		return 2 * h, h
	case layer == ForwardRecurrent, layer == BackwardRecurrent:
		return 2 * h, h / 2
	case layer == DecoderInput, layer == DecoderRecurrent, layer == Feed && d.InputFeeding:
		return 4 * h, h
	case layer == Key && d.Attention == Multiplicative, (layer == Key || layer == Query) && d.Attention == Additive:
		return h, h
	case layer == Scorer && d.Attention == Additive:
		return h, 0
	case layer == Combine:
		return h, 2 * h
	}
	return 0, 0
}

func padded(pieces int) int { return (pieces + kernel.Panel - 1) / kernel.Panel * kernel.Panel }

// A Network is the weights of a Design. It is read-only, and safe for concurrent use.
type Network struct {
	Design
	Layers [Layers]Layer
}

// A Layer is y = W x + Bias. It holds W in floats or in 8 bits, as the right-hand side of products or by rows, or both.
type Layer struct {
	Bias []float32

	Floats    kernel.Panels
	FloatRows kernel.Matrix

	Ints    kernel.IntPanels
	IntRows []uint16 // scaled by Ints.Scales
}

// embed copies a row of W.
func (l *Layer) embed(dst []float32, piece uint32) {
	if l.IntRows == nil {
		copy(dst, l.FloatRows.Row(int(piece)))
	} else {
		kernel.Dequantize(dst, l.IntRows[int(piece)*len(dst)/2:][:len(dst)/2], l.Ints.Scales[piece])
	}
}

// Gather makes l the layer that has only some rows of another, of that depth. The padding gets no probability.
func (l *Layer) Gather(from *Layer, rows []uint32, depth int) {
	columns := padded(len(rows))
	l.Bias = l.Bias[:0]
	if from.IntRows == nil {
		l.Floats.Resize(depth, columns)
	} else {
		l.Ints.Resize(depth, columns)
	}
	for column := range columns {
		row := int(rows[min(column, len(rows)-1)])
		l.Bias = append(l.Bias, from.Bias[row])
		if column >= len(rows) {
			l.Bias[column] = -1e4
		}
		if from.IntRows == nil {
			l.Floats.SetColumn(column, from.FloatRows.Row(row))
		} else {
			l.Ints.SetColumn(column, from.IntRows[row*depth/2:][:depth/2], from.Ints.Scales[row])
		}
	}
}

// Quantized returns l in 8 bits, from its FloatRows: by rows for an embedding, and otherwise for products.
func (l *Layer) Quantized(embedding bool) Layer {
	w, q := &l.FloatRows, Layer{Bias: l.Bias}
	if w.Columns == 0 {
		return q
	}
	q.Ints.Resize(w.Columns, w.Rows)
	rows := make([]uint16, w.Rows*w.Columns/2)
	for i := range w.Rows {
		pairs := rows[i*w.Columns/2:][:w.Columns/2]
		q.Ints.SetColumn(i, pairs, kernel.Quantize(pairs, w.Row(i)))
	}
	if embedding {
		q.Ints.Pairs, q.IntRows = nil, rows
	}
	return q
}
