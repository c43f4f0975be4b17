//go:build !purego

package kernel

import (
	"slices"

	"golang.org/x/sys/cpu"
)

var accelerated = cpu.X86.HasAVX

//go:noescape
func combineAVX(dst *float32, vectors int, weights *float32, count int, rows *float32, stride int)

//go:noescape
func blendAVX(dst *float32, vectors int, a, b, c *float32, p, q float32) float32

// machines lists the versions that the CPU runs, the widest first.
func machines() (all []*machine) {
	if cpu.X86.HasAVX512F && cpu.X86.HasAVX512DQ && cpu.X86.HasAVX512BW {
		all = append(all, &avx512)
	}
	if cpu.X86.HasAVX2 && cpu.X86.HasFMA {
		all = append(all, &avx2)
	}
	return all
}

var avx2 = machine{
	name: "AVX2", columns: 16, mix: mixAVX2, logistic: logisticAVX2, pairUp: pairUpAVX2, adam: adamAVX2,
	float: floatTiles{floatTile1AVX2, floatTile2AVX2, floatTile3AVX2, floatTile4AVX2, floatTile5AVX2, floatTile6AVX2},
	int:   intTiles{intTile1AVX2, intTile2AVX2, intTile3AVX2, intTile4AVX2, intTile5AVX2, intTile6AVX2},
	exps: func(dst, x []float32, shift float32) float32 {
		var sums [Wide]float32
		expsAVX2(dst, x, shift, &sums)
		return total(sums[:8])
	},
	extremes: func(x []float32) (low, high float32) {
		var ends [2][Wide]float32
		extremesAVX2(x, &ends[0], &ends[1])
		return slices.Min(ends[0][:8]), slices.Max(ends[1][:8])
	},
}

var avx512 = machine{
	name: "AVX-512", columns: 32, mix: mixAVX512, logistic: logisticAVX512, pairUp: pairUpAVX512, adam: adamAVX512,
	float: floatTiles{
		floatTile1AVX512, floatTile2AVX512, floatTile3AVX512, floatTile4AVX512, floatTile5AVX512, floatTile6AVX512,
	},
	int: intTiles{intTile1AVX512, intTile2AVX512, intTile3AVX512, intTile4AVX512, intTile5AVX512, intTile6AVX512},
	exps: func(dst, x []float32, shift float32) float32 {
		var sums [Wide]float32
		expsAVX512(dst, x, shift, &sums)
		return total(sums[:16])
	},
	extremes: func(x []float32) (low, high float32) {
		var ends [2][Wide]float32
		extremesAVX512(x, &ends[0], &ends[1])
		return slices.Min(ends[0][:16]), slices.Max(ends[1][:16])
	},
}

func total(lanes []float32) (sum float32) {
	for _, x := range lanes {
		sum += x
	}
	return sum
}
