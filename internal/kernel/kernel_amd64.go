//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

var accelerated = cpu.X86.HasAVX

//go:noescape
func combineAVX(dst *float32, vectors int, weights *float32, count int, rows *float32, stride int)

//go:noescape
func blendAVX(dst *float32, vectors int, a, b, c *float32, p, q float32) float32
