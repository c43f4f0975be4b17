//go:build !amd64 || purego

package kernel

const accelerated = false

func combineAVX(*float32, int, *float32, int, *float32, int) { panic("no AVX in this build") }

func blendAVX(*float32, int, *float32, *float32, *float32, float32, float32) float32 {
	panic("no AVX in this build")
}

func machines() []*machine { return nil }
