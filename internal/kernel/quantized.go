package kernel

import (
	"math"

	"github.com/targum-mt/targum/internal/kernel/reuse"
)

// Quantize rounds values to 8 bits, and returns what to multiply those by. Element k of
// pairs holds value k in its low byte, and value k of the second half in its high one.
func Quantize(pairs []uint16, values []float32) (scale float32) {
	low, high := extremes(values)
	scale = max(-low, high, 1e-20) / math.MaxInt8
	round := func(value float32) uint16 { return uint16(uint8(int8(math.Round(float64(value / scale))))) }
	for k := range pairs {
		pairs[k] = round(values[k]) | round(values[len(pairs)+k])<<8
	}
	return scale
}

// Dequantize undoes Quantize.
func Dequantize(values []float32, pairs []uint16, scale float32) {
	for k, pair := range pairs {
		values[k], values[len(pairs)+k] = float32(int8(pair))*scale, float32(int8(pair>>8))*scale
	}
}

// IntPanels are Panels whose columns have been through Quantize.
type IntPanels struct {
	Pairs  []uint16
	Scales []float32 // of each column
}

// Resize gives p a shape, in its own memory if that fits, and with any values.
func (p *IntPanels) Resize(depth, columns int) {
	*p = IntPanels{reuse.Resized(p.Pairs, depth/2*columns), reuse.Resized(p.Scales, columns)}
}

// SetColumn copies quantised values into a column of p.
func (p *IntPanels) SetColumn(column int, pairs []uint16, scale float32) {
	setColumn(p.Pairs, column, pairs)
	p.Scales[column] = scale
}

// MaxIntDepth is the most products that are summed in 32 bits.
const MaxIntDepth = 2048

// inputUnit is what the largest input of a row is rounded to. MaxIntDepth × 127 of it cannot overflow.
const inputUnit = 8191

// An IntMultiplier is one goroutine's scratch.
type IntMultiplier struct {
	pairs  []uint32
	scales []float32
}

// MultiplyAdd adds a b to c. It rounds each row of a to 14 bits, which is as quick as 8 would be, and cannot saturate.
func (x *IntMultiplier) MultiplyAdd(c, a Matrix, b *IntPanels) { chosen.intMultiplyAdd(x, c, a, b) }

func (m *machine) intMultiplyAdd(x *IntMultiplier, c, a Matrix, b *IntPanels) {
	const block = 96 << 10
	depth, columns := wide(a.Columns/2), len(b.Scales)
	x.pairs, x.scales = reuse.Resized(x.pairs, c.Rows*depth), x.scales[:0]
	for i := range c.Rows {
		row := a.Row(i)
		low, high := m.extremes(row)
		x.scales = append(x.scales, max(-low, high, 1e-20)/inputUnit)
		m.pairUp(x.pairs[i*depth:][:depth], row[:depth], row[depth:], 1/x.scales[i])
		_, _ = c.Row(i)[columns-1], b.Pairs[depth*(columns/Panel*Panel)-1]
	}
	for from, width := 0, block/depth/Panel*Panel; from < columns; from += width {
		for i := 0; i < c.Rows; i += tile(c.Rows - i) {
			rows := tile(c.Rows - i)
			for j := from; j < min(from+width, columns); j += m.columns {
				sums, left, right := c.Data[i*c.Stride+j:], x.pairs[i*depth:], b.Pairs[j/Panel*Panel*depth+j%Panel:]
				if run := m.int[rows-1]; run != nil {
					run(&sums[0], c.Stride, &left[0], &right[0], depth, &x.scales[i], &b.Scales[j])
				} else {
					intTile(Matrix{rows, Panel, c.Stride, sums}, left, right, depth, x.scales[i:], b.Scales[j:])
				}
			}
		}
	}
}

func intTile(c Matrix, a []uint32, b []uint16, depth int, rowScales, columnScales []float32) {
	for i := range c.Rows {
		var sums [Panel]int32
		for k, x := range a[i*depth:][:depth] {
			for j, y := range (*[Panel]uint16)(b[k*Panel:]) {
				sums[j] += int32(int16(x))*int32(int8(y)) + int32(int16(x>>16))*int32(int8(y>>8))
			}
		}
		for j, sum := range sums {
			c.Row(i)[j] += float32(sum) * columnScales[j] * rowScales[i]
		}
	}
}
