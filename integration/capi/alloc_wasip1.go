package capi

import (
	"unsafe"

	"github.com/shadowtick/shadowtick/internal/abi"
)

// maxAlloc is the largest block, in bytes, that the host may ask for. Running out of memory would end the instance.
const maxAlloc = 1 << 30

// blocks keeps the host's memory from the collector. The host can reach no memory but the module's.
var blocks = map[uintptr][]uint64{}

//go:wasmexport st_alloc
func alloc(size uint32) uintptr {
	if size > maxAlloc {
		report("st_alloc", abi.Invalid.Errorf("%d bytes is more than the limit of %d", size, maxAlloc))
		return 0
	}
	block := make([]uint64, size/8+1)
	address := uintptr(unsafe.Pointer(&block[0]))
	blocks[address] = block
	return address
}

//go:wasmexport st_free
func free(address uintptr) int32 {
	if blocks[address] == nil {
		return report("st_free", abi.Invalid.Errorf("%d is not a block from st_alloc, or was freed", address))
	}
	delete(blocks, address)
	return int32(abi.OK)
}
