//go:build !(amd64 || arm64) || purego

package store

// Prefetch is a hint that this build cannot give.
func Prefetch(*uint32) {}
