//go:build (amd64 || arm64) && !purego

package store

// Prefetch starts to load the cache line of p and returns at once.
//
//go:noescape
func Prefetch(p *uint32)
