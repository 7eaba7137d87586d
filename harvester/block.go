package harvester

import (
	"bytes"
	"cmp"

	"github.com/google/btree"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/state"
)

// block holds a window's batches in the order of issue. It is gathered a little
// on each tick, so the tick that issues it has no sorting to do.
type block struct {
	batches ordered[arrival]
}

// ordered is a *btree.BTreeG. Naming that type in a field would make every package
// that imports this one compile the tree again.
type ordered[T any] interface {
	ReplaceOrInsert(item T) (old T, replaced bool)
	Ascend(visit btree.ItemIteratorG[T])
	Min() (T, bool)
	DeleteMin() (T, bool)
}

type arrival struct {
	source entity.ID
	bytes  []byte
	// number keeps batches apart that are alike in every byte, whose order
	// among themselves cannot matter.
	number int
}

const blockDegree = 16

func (b *block) merge(arrivals []arrival) {
	if b.batches == nil && len(arrivals) > 0 {
		b.batches = btree.NewG(blockDegree, issuedBefore)
	}
	for _, a := range arrivals {
		b.batches.ReplaceOrInsert(a)
	}
}

func issuedBefore(a, b arrival) bool {
	if a.source != b.source {
		return a.source < b.source
	}
	return cmp.Or(bytes.Compare(a.bytes, b.bytes), cmp.Compare(a.number, b.number)) < 0
}

// appendTo appends the bytes of the block.
func (b *block) appendTo(dst []byte) []byte {
	if b.batches != nil {
		b.batches.Ascend(func(batch arrival) bool {
			dst = (&state.Batch{Source: batch.source, Bytes: batch.bytes}).AppendTo(dst)
			return true
		})
	}
	return dst
}
