package seq2seq

import (
	"math"
	"slices"

	"github.com/targum-mt/targum/internal/kernel"
	"github.com/targum-mt/targum/internal/kernel/reuse"
	"github.com/targum-mt/targum/internal/model/network"
)

// The output layer is half of all the work. So until the last epoch a shard scores only its own labels, the frequent
// pieces, and one in rareStride of the rest, which stands for that many (Jean et al. 2015).
const frequentPieces, rareStride = 512, 8

// A softmax is the pieces among which a shard's labels have to be likely, a column each.
type softmax struct {
	pieces  []uint32  // in order
	columns []int     // of each piece that has one
	shares  []float32 // of the pieces that each column stands for; they sum to 1

	output, sample network.Layer
	returns        kernel.Panels // the reverse of output
	sampled        kernel.Panels
}

// choose takes all pieces, or a sample of them that starts at offset.
func (x *softmax) choose(p *parameters, labels []uint32, offset uint64) {
	whole := &p.network.Layers[network.Output]
	x.pieces, x.shares, x.columns = x.pieces[:0], x.shares[:0], reuse.Zeros(x.columns, len(whole.Bias))
	for _, label := range labels {
		x.columns[label] = 1
	}
	var total float32
	for piece, isLabel := range x.columns {
		standsFor := float32(1)
		if p.sampling && piece >= frequentPieces && isLabel == 0 {
			standsFor = rareStride
			if uint64(piece)%rareStride != offset%rareStride {
				continue
			}
		}
		x.columns[piece] = len(x.pieces)
		x.pieces = append(x.pieces, uint32(piece))
		x.shares = append(x.shares, standsFor)
		total += standsFor
	}
	x.output, x.returns = *whole, p.reverse[network.Output]
	if p.sampling {
		x.sample.Gather(whole, x.pieces, whole.FloatRows.Columns)
		x.sampled.Resize(len(x.sample.Bias), whole.FloatRows.Columns)
		clear(x.sampled.Data)
		for column, piece := range x.pieces {
			x.sample.Bias[column] += float32(math.Log(float64(x.shares[column])))
			x.sampled.SetRows(column, whole.FloatRows.Slice(int(piece), int(piece)+1))
		}
		x.output, x.returns = x.sample, x.sampled
	}
	x.shares = append(x.shares, make([]float32, len(x.output.Bias)-len(x.pieces))...)
	kernel.Mix(x.shares, 1/total, x.shares, 0, x.shares, 0)
}

// within returns the columns of the pieces from from up to to.
func (x *softmax) within(from, to int) (first, end int) {
	first, _ = slices.BinarySearch(x.pieces, uint32(from))
	end, _ = slices.BinarySearch(x.pieces, uint32(to))
	return first, end
}
