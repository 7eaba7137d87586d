//go:build cgo || wasip1

package capi

import (
	"unsafe"

	"github.com/shadowtick/shadowtick/internal/abi"
)

// at returns the host's memory at an address. Go neither moves nor frees it.
func at[T any](address uintptr) *T { return *(**T)(unsafe.Pointer(&address)) }

func items[T any](address uintptr, count uint32) []T {
	if count == 0 {
		return nil // the address may be anything
	}
	return unsafe.Slice(at[T](address), count)
}

func out[T any](address uintptr, capacity uint32, needed uintptr) abi.Out[T] {
	return abi.Out[T]{Room: items[T](address, capacity), Needed: at[uint32](needed)}
}

// text copies a string that ends with a NUL.
func text(address uintptr) string {
	var n uint32
	for *at[byte](address + uintptr(n)) != 0 {
		n++
	}
	return string(items[byte](address, n))
}

func optionalText(address uintptr) *string {
	if address == 0 {
		return nil
	}
	return new(text(address))
}
