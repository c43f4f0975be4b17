package main

import (
	"fmt"
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

var constants = map[uint32]Mem{}

// bits is a vector of the widest kind with those bits in every lane.
func bits(lane uint32) Mem {
	if _, ok := constants[lane]; !ok {
		panic(fmt.Sprintf("the constant %x is not declared", lane))
	}
	return constants[lane]
}

func constant(x float32) Mem { return bits(math.Float32bits(x)) }

// taylor is the series of e^r, for |r| up to ln 2 / 2, from its highest power down.
var taylor = []float32{1.0 / 720, 1.0 / 120, 1.0 / 24, 1.0 / 6, 1.0 / 2, 1, 1}

const largestPower, lowHalf, tiny = 80, 0xFFFF, 1e-15

func init() {
	lanes := []uint32{lowHalf}
	for _, x := range append([]float32{largestPower, -largestPower, math.Log2E, math.Ln2, tiny}, taylor[:6]...) {
		lanes = append(lanes, math.Float32bits(x))
	}
	table := GLOBL("constants", RODATA|NOPTR)
	for i, lane := range lanes {
		constants[lane] = table.Offset(64 * i)
		for at := 0; at < 64; at += 8 {
			DATA(64*i+at, U64(uint64(lane)<<32|uint64(lane)))
		}
	}
}

// each runs body over a slice a vector at a time. at addresses the current one of any slice.
func (s isa) each(slice string, body func(at func(reg.Register) Mem)) {
	i, n := GP64(), Load(Param(slice).Len(), GP64())
	XORQ(i, i)
	Label("loop")
	body(func(base reg.Register) Mem { return Mem{Base: base, Index: i, Scale: 4} })
	ADDQ(U8(s.bytes/4), i)
	CMPQ(i, n)
	JL(LabelRef("loop"))
}

// exp replaces v[0] with its exponential, as 2^n e^r. It uses v[1] to v[3].
func (s isa) exp() {
	x, n, whole, sum := s.v[0], s.v[1], s.v[2], s.v[3]
	VMINPS(constant(largestPower), x, x)
	VMAXPS(constant(-largestPower), x, x)
	VMULPS(constant(math.Log2E), x, n)
	VCVTPS2DQ(n, n)
	VCVTDQ2PS(n, whole)
	VFNMADD231PS(constant(math.Ln2), whole, x)
	VMOVUPS(constant(taylor[0]), sum)
	for _, c := range taylor[1:] {
		VFMADD213PS(constant(c), x, sum)
	}
	VPSLLD(U8(23), n, n)
	VPADDD(n, sum, x)
}

// elementwise writes the kernels whose plain versions are in vector.go.
func (s isa) elementwise() {
	v := s.v

	s.text("mix", "func(dst, x, y []float32, p, q, r float32)")
	dst, x, y := base("dst"), base("x"), base("y")
	p, q, r := s.broadcast("p", v[4]), s.broadcast("q", v[5]), s.broadcast("r", v[6])
	s.each("dst", func(at func(reg.Register) Mem) {
		VMOVUPS(at(x), v[0])
		VFMADD213PS(r, p, v[0])
		VFMADD231PS(at(y), q, v[0])
		VMOVUPS(v[0], at(dst))
	})
	end()

	s.text("logistic", "func(dst, x []float32, p, q, r float32)")
	dst, x, p, q, r = base("dst"), base("x"), s.broadcast("p", v[4]), s.broadcast("q", v[5]), s.broadcast("r", v[6])
	s.each("dst", func(at func(reg.Register) Mem) {
		VMULPS(at(x), p, v[0])
		s.exp()
		VADDPS(constant(1), v[0], v[0])
		VDIVPS(v[0], q, v[0])
		VADDPS(r, v[0], v[0])
		VMOVUPS(v[0], at(dst))
	})
	end()

	s.text("exps", "func(dst, x []float32, shift float32, sums *[16]float32)")
	dst, x, p = base("dst"), base("x"), s.broadcast("shift", v[4])
	VXORPS(v[5], v[5], v[5])
	s.each("dst", func(at func(reg.Register) Mem) {
		VADDPS(at(x), p, v[0])
		s.exp()
		VADDPS(v[0], v[5], v[5])
		VMOVUPS(v[0], at(dst))
	})
	VMOVUPS(v[5], Mem{Base: number("sums")})
	end()

	s.text("extremes", "func(x []float32, lows, highs *[16]float32)")
	x = base("x")
	VMOVUPS(Mem{Base: x}, v[0])
	VMOVUPS(Mem{Base: x}, v[1])
	s.each("x", func(at func(reg.Register) Mem) {
		VMINPS(at(x), v[0], v[0])
		VMAXPS(at(x), v[1], v[1])
	})
	VMOVUPS(v[0], Mem{Base: number("lows")})
	VMOVUPS(v[1], Mem{Base: number("highs")})
	end()

	s.text("pairUp", "func(dst []uint32, x, y []float32, scale float32)")
	dst, x, y, p = base("dst"), base("x"), base("y"), s.broadcast("scale", v[4])
	s.each("dst", func(at func(reg.Register) Mem) {
		for i, half := range []reg.Register{x, y} {
			VMULPS(at(half), p, v[i])
			VCVTPS2DQ(v[i], v[i])
		}
		VANDPS(bits(lowHalf), v[0], v[0])
		VPSLLD(U8(16), v[1], v[1])
		VPADDD(v[1], v[0], v[0])
		VMOVUPS(v[0], at(dst))
	})
	end()

	s.text("adam", "func(weights, gradient, mean, square []float32, scale, beta1, beta2, rate, epsilon, keep float32)")
	weights, gradient, mean, square := base("weights"), base("gradient"), base("mean"), base("square")
	scale, beta1, beta2 := s.broadcast("scale", v[4]), s.broadcast("beta1", v[5]), s.broadcast("beta2", v[6])
	rate, epsilon, keep := s.broadcast("rate", v[7]), s.broadcast("epsilon", v[8]), s.broadcast("keep", v[9])
	VXORPS(v[10], v[10], v[10])
	s.each("weights", func(at func(reg.Register) Mem) {
		VMOVUPS(at(gradient), v[0])
		VMOVUPS(v[10], at(gradient))
		VFMADD213PS(constant(tiny), scale, v[0])
		VMULPS(v[0], v[0], v[1])
		for i, average := range []reg.Register{mean, square} { // new + beta (old - new)
			VMOVUPS(at(average), v[2])
			VSUBPS(v[i], v[2], v[2])
			VFMADD231PS(v[2], []reg.VecPhysical{beta1, beta2}[i], v[i])
			VMOVUPS(v[i], at(average))
		}
		VSQRTPS(v[1], v[1])
		VADDPS(epsilon, v[1], v[1])
		VDIVPS(v[1], v[0], v[0])
		VMULPS(at(weights), keep, v[2])
		VFNMADD231PS(v[0], rate, v[2])
		VMOVUPS(v[2], at(weights))
	})
	end()
}
