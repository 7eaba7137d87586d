package boxtree

import (
	"unsafe"

	"github.com/shadowtick/shadowtick/internal/store"
)

const (
	fanOut = 8
	// minFill is the fewest entries in any node but a root. It bounds the depth.
	minFill = 4
	// A step moves items all over the tree, and history keeps each page that it edits,
	// so pages are small.
	pageNodes = 2

	itemFlag = 1 << 31
)

// entry is one child of a node, or zero for a vacant slot.
type entry struct {
	rect Rect
	ref  uint32 // a node's number, or an item with itemFlag
}

// node n has the rows from n*fanOut on.
type node [fanOut]entry

// sliver is what the store takes for a row: its share of a page of nodes.
type sliver [pageNodes * unsafe.Sizeof(node{}) / store.PageRows]byte

func nodeIn(page unsafe.Pointer, n uint32) *node {
	return &(*[pageNodes]node)(page)[n%pageNodes]
}

func (n *node) bounds() (r Rect) {
	for i := range n {
		r = r.union(n[i].rect)
	}
	return r
}

// filled returns a bit for each slot in use.
func (n *node) filled() (slots uint32) {
	for i := range n {
		slots |= bit(n[i].ref != 0) << i
	}
	return slots
}

// overlapping returns a bit for each entry that overlaps a packed rect. It is
// unrolled and has no branch, since every walk spends most of its time here.
func (n *node) overlapping(lows, highs uint64) uint32 {
	both := n[0].meets(lows, highs)>>7 | n[1].meets(lows, highs)>>6 |
		n[2].meets(lows, highs)>>5 | n[3].meets(lows, highs)>>4 |
		n[4].meets(lows, highs)>>3 | n[5].meets(lows, highs)>>2 |
		n[6].meets(lows, highs)>>1 | n[7].meets(lows, highs)
	return uint32(both>>32&both) >> 24
}

// meets returns a carry for each axis on which the entry overlaps a packed rect.
func (e *entry) meets(lows, highs uint64) uint64 {
	return (e.rect.lows() + highs) & (e.rect.highs() + lows) & carries
}

func bit(b bool) uint32 {
	if b {
		return 1
	}
	return 0
}

// queue holds a key for each slot of a node that is yet to be visited. A key is
// a distance or cost with the slot in its low bits, which rounds it down.
type queue [fanOut]uint64

func key(distance uint64, slot int) uint64 { return distance&^(fanOut-1) | uint64(slot) }

// pop removes the least of the first size keys.
func (q *queue) pop(size int) (distance uint64, slot int) {
	least := q[(size-1)&(fanOut-1)]
	for i := range size - 1 {
		k := q[i&(fanOut-1)]
		least, q[i&(fanOut-1)] = min(least, k), max(least, k)
	}
	return least &^ (fanOut - 1), int(least % fanOut)
}
