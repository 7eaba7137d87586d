package boxtree

import (
	"math/bits"
	"unsafe"

	"github.com/shadowtick/shadowtick/internal/store"
)

// Index queries one version of a Tree, from any number of goroutines. Queries
// allocate nothing. A visit must not edit the tree.
type Index struct {
	rows store.Rows[sliver]
}

func (x Index) node(n uint32) *node {
	return nodeIn(unsafe.Pointer(x.rows.At(int(n/pageNodes)*store.PageRows)), n)
}

// blank reports whether the tree never held an item, and so has no top node.
func (x Index) blank() bool { return x.rows.Page(top) == nil }

// Overlap visits each item whose box overlaps r, until visit returns false.
func (x Index) Overlap(r Rect, visit func(item uint32) bool) {
	if x.blank() {
		return
	}
	lows, highs := r.lows(), r.highs()
	var stack [(maxHeight + 1) * fanOut]uint32
	stack[0] = top
	for size := 1; size > 0; {
		size--
		entries := x.node(stack[size])
		for slots := entries.overlapping(lows, highs); slots != 0; slots &= slots - 1 {
			if ref := entries[bits.TrailingZeros32(slots)%fanOut].ref; ref < itemFlag {
				stack[size] = ref
				size++
			} else if !visit(ref - itemFlag) {
				return
			}
		}
	}
}
