//go:build !purego

package store

import "unsafe"

// prefetch asks for memory without waiting for it. Every amd64 has the instruction.
//
//go:noescape
func prefetch(at unsafe.Pointer, size uintptr)
