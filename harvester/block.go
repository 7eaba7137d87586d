package harvester

import (
	"bytes"
	"cmp"
	"encoding/binary"

	"github.com/google/btree"
	"github.com/zeebo/xxh3"

	"github.com/shadowtick/shadowtick/internal/state"
)

// block holds a window's batches in the order of issue. It is gathered a little
// on each tick, so the tick that issues it has no sorting to do.
type block struct {
	batches *btree.BTreeG[*arrival]
}

type arrival struct {
	state.Batch
	// number keeps batches apart that are alike in every byte, whose order
	// among themselves cannot matter.
	number int
}

const blockDegree = 16

func (b *block) merge(arrivals []*arrival) {
	if b.batches == nil && len(arrivals) > 0 {
		b.batches = btree.NewG(blockDegree, issuedBefore)
	}
	for _, a := range arrivals {
		b.batches.ReplaceOrInsert(a)
	}
}

func issuedBefore(a, b *arrival) bool {
	if a.Source != b.Source {
		return a.Source < b.Source
	}
	return cmp.Or(bytes.Compare(a.Bytes, b.Bytes), cmp.Compare(a.number, b.number)) < 0
}

// issue applies every batch, and returns the digest of them all.
func (b *block) issue(a *state.Access, out *state.Outcome) (digest uint64) {
	if b.batches == nil {
		return 0
	}
	b.batches.Ascend(func(batch *arrival) bool {
		var link [24]byte
		binary.LittleEndian.PutUint64(link[0:], digest)
		binary.LittleEndian.PutUint64(link[8:], uint64(batch.Source))
		binary.LittleEndian.PutUint64(link[16:], xxh3.Hash(batch.Bytes))
		digest = xxh3.Hash(link[:])
		a.Issue(&batch.Batch, out)
		return true
	})
	return digest
}
