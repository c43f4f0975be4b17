// Package reuse gives scratch slices a new length, in their own memory if that fits.
package reuse

import "slices"

// Resized returns n elements with any values.
func Resized[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

// Zeros returns n zero elements.
func Zeros[T any](s []T, n int) []T {
	s = Resized(s, n)
	clear(s)
	return s
}
