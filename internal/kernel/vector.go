package kernel

import "math"

//go:generate go run -C generate . -out ../neural_amd64.s -stubs ../neural_amd64.go -pkg kernel

// Wide is what the lengths of the neural model's vectors are multiples of.
const Wide = 16

// A machine is one version of the neural model's kernels.
// Unlike those of Combine and Blend, the versions give results that differ in their last bits.
type machine struct {
	name     string
	columns  int // of a tile
	float    floatTiles
	int      intTiles
	mix      func(dst, x, y []float32, p, q, r float32)
	logistic func(dst, x []float32, p, q, r float32)
	exps     func(dst, x []float32, shift float32) float32
	extremes func(x []float32) (low, high float32)
	pairUp   func(dst []uint32, x, y []float32, scale float32)
	adam     func(weights, gradient, mean, square []float32, scale, beta1, beta2, rate, epsilon, keep float32)
}

// The kernels for tiles of 1, 2, … rows.
type (
	floatTiles [tileRows]func(c *float32, cRow int, a *float32, aRow, aStep int, b *float32, depth int)
	intTiles   [tileRows]func(c *float32, cRow int, a *uint32, b *uint16, depth int, rowScales, columnScales *float32)
)

// plain has no tiles: matrix.go has loops in their place.
var plain = machine{
	name: "plain Go", columns: Panel,
	mix: mix, logistic: logistic, exps: exps, extremes: extremes, pairUp: pairUp, adam: adam,
}

// chosen is the widest version that the CPU runs.
var chosen = append(machines(), &plain)[0]

// Name says which version of the kernels is in use.
func Name() string { return chosen.name }

// wide checks what assembly cannot: that a length is a positive multiple of Wide.
func wide(n int) int {
	if n == 0 || n%Wide != 0 {
		panic("kernel: a vector's length is not a multiple of Wide")
	}
	return n
}

// Mix sets dst to p x + q y + r. In all of these, dst may be an input.
func Mix(dst []float32, p float32, x []float32, q float32, y []float32, r float32) {
	n := wide(len(dst))
	chosen.mix(dst, x[:n], y[:n], p, q, r)
}

// Add adds p x to dst.
func Add(dst []float32, p float32, x []float32) { Mix(dst, p, x, 1, dst, 0) }

// Multiply sets dst to the products of x and y, and returns their sum.
func Multiply(dst, x, y []float32) float32 { return Blend(dst, 1, x, y, 0, x) }

// Sigmoid sets dst to 1 / (1 + e^-x).
func Sigmoid(dst, x []float32) { chosen.logistic(dst, x[:wide(len(dst))], -1, 1, 0) }

// Tanh sets dst to tanh x.
func Tanh(dst, x []float32) { chosen.logistic(dst, x[:wide(len(dst))], -2, 2, -1) }

// Exps sets dst to e^(x - the greatest x). It returns their sum, and the logarithm of the sum of e^x.
func Exps(dst, x []float32) (sum, logSum float32) {
	_, high := chosen.extremes(x[:wide(len(dst))])
	sum = chosen.exps(dst, x[:len(dst)], -high)
	return sum, high + float32(math.Log(float64(sum)))
}

// An AdamStep is the numbers of one step of Adam (Kingma and Ba 2015).
type AdamStep struct {
	Scale        float32 // of the gradient
	Beta1, Beta2 float32
	Rate         float32 // with the corrections for bias
	Epsilon      float32
	Keep         float32 // the share of a weight that does not decay
}

// Apply updates weights and their running averages, and clears their gradient.
func (s AdamStep) Apply(weights, gradient, mean, square []float32) {
	n := wide(len(weights))
	chosen.adam(weights, gradient[:n], mean[:n], square[:n], s.Scale, s.Beta1, s.Beta2, s.Rate, s.Epsilon, s.Keep)
}

func mix(dst, x, y []float32, p, q, r float32) {
	for i := range dst {
		dst[i] = p*x[i] + q*y[i] + r
	}
}

func exp(x float32) float32 { return float32(math.Exp(float64(min(max(x, -80), 80)))) }

func logistic(dst, x []float32, p, q, r float32) {
	for i := range dst {
		dst[i] = q/(1+exp(p*x[i])) + r
	}
}

func exps(dst, x []float32, shift float32) (sum float32) {
	for i := range dst {
		dst[i] = exp(x[i] + shift)
		sum += dst[i]
	}
	return sum
}

func extremes(x []float32) (low, high float32) {
	low, high = x[0], x[0]
	for _, value := range x {
		low, high = min(low, value), max(high, value)
	}
	return low, high
}

// pairUp rounds each x and y to 16 bits, and puts the two in one word.
func pairUp(dst []uint32, x, y []float32, scale float32) {
	round := func(value float32) uint32 { return uint32(uint16(int16(math.RoundToEven(float64(value * scale))))) }
	for i := range dst {
		dst[i] = round(x[i]) | round(y[i])<<16
	}
}

func adam(weights, gradient, mean, square []float32, scale, beta1, beta2, rate, epsilon, keep float32) {
	for i := range weights {
		g := gradient[i]*scale + 1e-15 // or the averages of an unused weight would turn subnormal, and slow
		gradient[i], mean[i], square[i] = 0, g+beta1*(mean[i]-g), g*g+beta2*(square[i]-g*g)
		weights[i] = keep*weights[i] - rate*mean[i]/(float32(math.Sqrt(float64(square[i])))+epsilon)
	}
}
