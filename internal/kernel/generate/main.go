// Generate writes the kernels of the neural model. Each is written once, for any
// vector width, so the AVX2 and AVX-512 versions differ only in their registers and offsets.
package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// An isa is a width of vectors.
type isa struct {
	name  string
	bytes int
	v     []reg.VecPhysical
}

func main() {
	ConstraintExpr("!purego")
	for _, s := range []isa{
		{"AVX2", 32, []reg.VecPhysical{
			reg.Y0, reg.Y1, reg.Y2, reg.Y3, reg.Y4, reg.Y5, reg.Y6, reg.Y7,
			reg.Y8, reg.Y9, reg.Y10, reg.Y11, reg.Y12, reg.Y13, reg.Y14, reg.Y15,
		}},
		{"AVX512", 64, []reg.VecPhysical{
			reg.Z0, reg.Z1, reg.Z2, reg.Z3, reg.Z4, reg.Z5, reg.Z6, reg.Z7,
			reg.Z8, reg.Z9, reg.Z10, reg.Z11, reg.Z12, reg.Z13, reg.Z14, reg.Z15,
		}},
	} {
		for rows := 1; rows <= tileRows; rows++ {
			s.floatTile(rows)
			s.intTile(rows)
		}
		s.elementwise()
	}
	Generate()
}

func (s isa) text(name, signature string) {
	TEXT(name+s.name, NOSPLIT, signature)
	Pragma("noescape")
}

func number(name string) reg.Register { return Load(Param(name), GP64()) }
func base(name string) reg.Register   { return Load(Param(name).Base(), GP64()) }

func (s isa) broadcast(name string, to reg.VecPhysical) reg.VecPhysical {
	address, err := Param(name).Resolve()
	if err != nil {
		panic(err)
	}
	VBROADCASTSS(address.Addr, to)
	return to
}

func end() {
	VZEROUPPER()
	RET()
}

// These are as in package kernel.
const tileRows, panel = 6, 32

// rowsAt addresses up to six rows that lie so many floats apart, from two registers.
func rowsAt(first, floats reg.Register) (at func(row int) Mem, fourth reg.Register) {
	SHLQ(U8(2), floats)
	fourth = GP64()
	LEAQ(Mem{Base: first, Index: floats, Scale: 2}, fourth)
	ADDQ(floats, fourth)
	return func(row int) Mem {
		m := Mem{Base: []reg.Register{first, fourth}[row/3]}
		if row%3 > 0 {
			m.Index, m.Scale = floats, uint8(row%3)
		}
		return m
	}, fourth
}

// floatTile adds to some rows of c, two vectors wide, the products over the depth of a panel.
func (s isa) floatTile(rows int) {
	s.text(fmt.Sprint("floatTile", rows),
		"func(c *float32, cRow int, a *float32, aRow, aStep int, b *float32, depth int)")
	c, _ := rowsAt(number("c"), number("cRow"))
	first, step, b, depth := number("a"), number("aStep"), number("b"), number("depth")
	a, fourth := rowsAt(first, number("aRow"))
	SHLQ(U8(2), step)
	for i := range 2 * rows {
		VMOVUPS(c(i/2).Offset(i%2*s.bytes), s.v[i])
	}
	Label("loop")
	VMOVUPS(Mem{Base: b}, s.v[12])
	VMOVUPS(Mem{Base: b, Disp: s.bytes}, s.v[13])
	for row := range rows {
		VBROADCASTSS(a(row), s.v[14+row%2])
		VFMADD231PS(s.v[12], s.v[14+row%2], s.v[2*row])
		VFMADD231PS(s.v[13], s.v[14+row%2], s.v[2*row+1])
	}
	ADDQ(step, first)
	ADDQ(step, fourth)
	ADDQ(U32(4*panel), b)
	DECQ(depth)
	JNZ(LabelRef("loop"))
	for i := range 2 * rows {
		VMOVUPS(s.v[i], c(i/2).Offset(i%2*s.bytes))
	}
	end()
}

// intTile is floatTile for pairs of 16-bit inputs and 8-bit weights, whose sums it scales by row and column.
func (s isa) intTile(rows int) {
	s.text(fmt.Sprint("intTile", rows),
		"func(c *float32, cRow int, a *uint32, b *uint16, depth int, rowScales, columnScales *float32)")
	first, b, depth := number("a"), number("b"), number("depth")
	a, fourth := rowsAt(first, number("depth"))
	for i := range 2 * rows {
		VXORPS(s.v[i], s.v[i], s.v[i])
	}
	Label("loop")
	VPMOVSXBW(Mem{Base: b}, s.v[12])
	VPMOVSXBW(Mem{Base: b, Disp: s.bytes / 2}, s.v[13])
	for row := range rows {
		VBROADCASTSS(a(row), s.v[14])
		VPMADDWD(s.v[12], s.v[14], s.v[15])
		VPMADDWD(s.v[13], s.v[14], s.v[14])
		VPADDD(s.v[15], s.v[2*row], s.v[2*row])
		VPADDD(s.v[14], s.v[2*row+1], s.v[2*row+1])
	}
	ADDQ(U8(4), first)
	ADDQ(U8(4), fourth)
	ADDQ(U8(2*panel), b)
	DECQ(depth)
	JNZ(LabelRef("loop"))
	c, _ := rowsAt(number("c"), number("cRow"))
	rowScales, columnScales := number("rowScales"), number("columnScales")
	for i := range 2 * rows {
		at := c(i / 2).Offset(i % 2 * s.bytes)
		VCVTDQ2PS(s.v[i], s.v[i])
		VMULPS(Mem{Base: columnScales, Disp: i % 2 * s.bytes}, s.v[i], s.v[i])
		VBROADCASTSS(Mem{Base: rowScales, Disp: i / 2 * 4}, s.v[14])
		VFMADD213PS(at, s.v[14], s.v[i])
		VMOVUPS(s.v[i], at)
	}
	end()
}
