package feature

import (
	"iter"
	"slices"
	"strconv"
)

// A Vector holds values or weights: those of one feature, or those of a List's features end to end.
type Vector []float32

// Dot is the weighted sum of values. It gives the same bits on every CPU.
func (v Vector) Dot(values []float32) (sum float32) {
	for i, value := range values {
		sum += float32(v[i] * value) // the conversion forbids fusing
	}
	return sum
}

// A List is a model's features. It is never changed in place: the With methods make a new one.
type List []Feature

// Values is the length of the list's vectors.
func (l List) Values() (n int) {
	for i := range l {
		n += len(l[i].Weights)
	}
	return n
}

// Split yields each feature with its part of v.
func (l List) Split(v Vector) iter.Seq2[*Feature, Vector] {
	return func(yield func(*Feature, Vector) bool) {
		for i := range l {
			n := len(l[i].Weights)
			if !yield(&l[i], v[:n:n]) {
				return
			}
			v = v[n:]
		}
	}
}

// Find returns the feature of a type that reads a part, or nil.
func (l List) Find(t Type, part int) *Feature {
	for i := range l {
		if l[i].Type == t && l[i].Part == part {
			return &l[i]
		}
	}
	return nil
}

// Weight is the weight of a feature that has one, or 0 if the list lacks it.
func (l List) Weight(t Type, part int) float32 {
	if f := l.Find(t, part); f != nil {
		return f.Weights[0]
	}
	return 0
}

// Weights returns a copy of the weights that search uses.
func (l List) Weights() (v Vector) {
	for i := range l {
		v = append(v, l[i].Weights...)
	}
	return v
}

// Rescoring returns a copy of the weights that rescoring uses, or nil if there are none.
func (l List) Rescoring() (v Vector) {
	for i := range l {
		v = append(v, l[i].Rescoring...)
	}
	return v
}

// WithWeights returns the list with other weights for search.
func (l List) WithWeights(v Vector) List {
	l = slices.Clone(l)
	for f, weights := range l.Split(slices.Clone(v)) {
		f.Weights = weights
	}
	return l
}

// WithRescoring returns the list with other weights for rescoring.
func (l List) WithRescoring(v Vector) List {
	l = slices.Clone(l)
	for f, weights := range l.Split(slices.Clone(v)) {
		f.Rescoring = weights
	}
	return l
}

// Fixed lists the places in a vector whose weights tuning must leave alone.
func (l List) Fixed() (places []int) {
	at := 0
	for i := range l {
		for range l[i].Weights {
			if !l[i].Tunable() {
				places = append(places, at)
			}
			at++
		}
	}
	return places
}

// Named returns the parts of v by the names of their features.
func (l List) Named(v Vector) map[string][]float32 {
	named := make(map[string][]float32, len(l))
	for f, values := range l.Split(v) {
		named[f.Name] = values
	}
	return named
}

// Spell writes v as Moses does: each feature as NAME= and its values, to so many digits, or exactly with -1.
func (l List) Spell(v Vector, digits int, between string) string {
	var text []byte
	for f, values := range l.Split(v) {
		if text != nil {
			text = append(text, between...)
		}
		text = append(append(text, f.Name...), '=')
		for _, value := range values {
			text = strconv.AppendFloat(append(text, ' '), float64(value), 'g', digits, 32)
		}
	}
	return string(text)
}
