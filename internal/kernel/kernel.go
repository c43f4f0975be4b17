// Package kernel holds what inner loops are made of, in assembly with a plain Go fallback.
//
// Combine and Blend do the same operations in the same order either way and fuse none, so
// they give the same bits. Their vectors' lengths are multiples of Lanes. The neural model's
// products and activations come from the program in generate, for AVX2 and for AVX-512.
package kernel

// Lanes is the number of floats that one instruction handles.
const Lanes = 8

// Pad rounds n up to a multiple of Lanes.
func Pad(n int) int { return (n + Lanes - 1) &^ (Lanes - 1) }

// Combine sets dst[i] to the sum over k of weights[k] * rows[first+k*stride+i].
// With a stride of 1 or -1 that is a correlation or a convolution.
func Combine(dst, weights, rows []float32, first, stride int) {
	last := first + (len(weights)-1)*stride
	_, _ = rows[first:][len(dst)-1], rows[last:][len(dst)-1]
	if accelerated {
		combineAVX(&dst[0], len(dst)/Lanes, &weights[0], len(weights), &rows[first], stride)
	} else {
		combine(dst, weights, rows, first, stride)
	}
}

func combine(dst, weights, rows []float32, first, stride int) {
	clear(dst)
	for k, weight := range weights {
		for i, value := range rows[first+k*stride:][:len(dst)] {
			dst[i] += float32(weight * value)
		}
	}
}

// Blend sets dst[i] to p*(a[i]*b[i]) + q*c[i] and returns their sum. dst may be one of the inputs.
func Blend(dst []float32, p float32, a, b []float32, q float32, c []float32) float32 {
	_, _, _ = a[len(dst)-1], b[len(dst)-1], c[len(dst)-1]
	if accelerated {
		return blendAVX(&dst[0], len(dst)/Lanes, &a[0], &b[0], &c[0], p, q)
	}
	return blend(dst, p, a, b, q, c)
}

func blend(dst []float32, p float32, a, b []float32, q float32, c []float32) float32 {
	var s [Lanes]float32
	for i := range dst {
		dst[i] = float32(p*float32(a[i]*b[i])) + float32(q*c[i])
		s[i%Lanes] += dst[i]
	}
	return ((s[0] + s[4]) + (s[2] + s[6])) + ((s[1] + s[5]) + (s[3] + s[7]))
}

// OneIf compiles to no branch, for tests that the CPU cannot predict.
func OneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
