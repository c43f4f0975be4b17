package kernel

import "github.com/targum-mt/targum/internal/kernel/reuse"

// A Matrix is rows of floats, Stride apart. It may be a view of a larger one.
type Matrix struct {
	Rows, Columns, Stride int
	Data                  []float32
}

// Dense views data as rows with nothing between them.
func Dense(data []float32, rows, columns int) Matrix {
	return Matrix{rows, columns, columns, data[:rows*columns]}
}

// Resize gives m a shape, in its own memory if that fits, and with any values. The
// rows are padded, or those of a power of two would all fall into the same few cache sets.
func (m *Matrix) Resize(rows, columns int) {
	size := rows * (columns + Wide)
	*m = Matrix{rows, columns, columns + Wide, reuse.Resized(m.Data, size)}
}

// Row returns one row.
func (m *Matrix) Row(i int) []float32 { return m.Data[i*m.Stride:][:m.Columns] }

// Slice views the rows from from up to to.
func (m *Matrix) Slice(from, to int) Matrix {
	return Matrix{to - from, m.Columns, m.Stride, m.Data[from*m.Stride:]}
}

// Strip views the columns from from up to to.
func (m *Matrix) Strip(from, to int) Matrix {
	return Matrix{m.Rows, to - from, m.Stride, m.Data[from:]}
}

// Clear sets m to zero.
func (m *Matrix) Clear() {
	for i := range m.Rows {
		clear(m.Row(i))
	}
}

// Panel is what the columns of a product are a multiple of.
const Panel = 32

const tileRows = 6 // by two vectors: twelve sums, which leaves AVX2 four registers

// Panels is the right-hand side of products, laid out as they read it: by Panel columns, then by row.
type Panels struct {
	Depth, Columns int
	Data           []float32
}

// Resize gives p a shape, in its own memory if that fits, and with any values.
func (p *Panels) Resize(depth, columns int) {
	*p = Panels{depth, columns, reuse.Resized(p.Data, depth*columns)}
}

// SetRows copies m into the rows of p from first on.
func (p *Panels) SetRows(first int, m Matrix) {
	for i := range m.Rows {
		for column, row := 0, m.Row(i); column < p.Columns; column += Panel {
			copy(p.Data[column*p.Depth+(first+i)*Panel:][:Panel], row[column:])
		}
	}
}

// SetColumn copies values into a column of p.
func (p *Panels) SetColumn(column int, values []float32) { setColumn(p.Data, column, values) }

func setColumn[T float32 | uint16](panels []T, column int, values []T) {
	panel := panels[column/Panel*Panel*len(values)+column%Panel:]
	for k, value := range values {
		panel[k*Panel] = value
	}
}

// MultiplyAdd adds a b to c. Each sum runs in order of depth, so a row's result does not depend on the other rows.
func MultiplyAdd(c, a Matrix, b *Panels) { chosen.multiplyAdd(c, a.Data, a.Stride, 1, b) }

// TransposeMultiplyAdd adds aᵀ b to c.
func TransposeMultiplyAdd(c, a Matrix, b *Panels) { chosen.multiplyAdd(c, a.Data, 1, a.Stride, b) }

// tile is how many of the remaining rows to take at once. It avoids ending with a tile of few rows,
// which has too few independent sums to keep the CPU busy.
func tile(left int) int {
	if left > tileRows && left < tileRows+4 {
		return 4
	}
	return min(left, tileRows)
}

// multiplyAdd takes b in blocks that fit the L2 cache, and a in tiles that fit the L1 cache.
func (m *machine) multiplyAdd(c Matrix, a []float32, aRow, aStep int, b *Panels) {
	const maxDepth, block = 512, 48 << 10
	if c.Rows == 0 || b.Depth == 0 {
		return
	}
	// The assembly checks no bounds, so check the last element of each matrix here.
	_ = c.Data[(c.Rows-1)*c.Stride+b.Columns-1]
	_ = a[(c.Rows-1)*aRow+(b.Depth-1)*aStep]
	_ = b.Data[b.Depth*(b.Columns/Panel*Panel)-1]
	for k := 0; k < b.Depth; k += maxDepth {
		depth := min(maxDepth, b.Depth-k)
		for from, width := 0, block/depth/Panel*Panel; from < b.Columns; from += width {
			for i := 0; i < c.Rows; i += tile(c.Rows - i) {
				rows := tile(c.Rows - i)
				for j := from; j < min(from+width, b.Columns); j += m.columns {
					sums := c.Data[i*c.Stride+j:]
					left := a[i*aRow+k*aStep:]
					right := b.Data[j/Panel*Panel*b.Depth+k*Panel+j%Panel:]
					if run := m.float[rows-1]; run != nil {
						run(&sums[0], c.Stride, &left[0], aRow, aStep, &right[0], depth)
					} else {
						floatTile(Matrix{rows, Panel, c.Stride, sums}, left, aRow, aStep, right, depth)
					}
				}
			}
		}
	}
}

func floatTile(c Matrix, a []float32, aRow, aStep int, b []float32, depth int) {
	for i := range c.Rows {
		for j := 0; j < Panel; j += 4 {
			sums := (*[4]float32)(c.Row(i)[j:])
			s0, s1, s2, s3 := sums[0], sums[1], sums[2], sums[3]
			for k := range depth {
				x, y := a[i*aRow+k*aStep], (*[4]float32)(b[k*Panel+j:])
				s0, s1, s2, s3 = s0+x*y[0], s1+x*y[1], s2+x*y[2], s3+x*y[3]
			}
			*sums = [4]float32{s0, s1, s2, s3}
		}
	}
}
