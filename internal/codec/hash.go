package codec

import (
	"encoding/binary"
	"unsafe"

	"github.com/zeebo/xxh3"
)

// A node caches its digest. Goroutines that race to fill the cache store the
// same value. Two values are reserved, so blank is exact and not a matter of
// probability.
const (
	unknown     = 0
	blank       = 1 // all zero cells; packed as 0, like an absent node
	leastDigest = 2
)

// hash hashes n values. The functions here use the space after the end of buf
// as a stack, and return buf because it may have grown.
func (p *plan) hash(buf []byte, rows unsafe.Pointer, n int) (uint64, []byte) {
	if p.direct {
		return xxh3.Hash(memory(rows, n*p.stride)), buf
	}
	start := len(buf)
	buf = p.pack(buf, rows, n, digests)
	return xxh3.Hash(buf[start:]), buf[:start]
}

func (p *plan) appendListDigest(buf []byte, l *listNode) []byte {
	if l == nil {
		return binary.LittleEndian.AppendUint64(buf, 0)
	}
	digest := l.digest.Load()
	if digest == unknown {
		digest, buf = p.hash(buf, l.items, l.length)
		digest = max(digest, leastDigest)
		l.digest.Store(digest)
	}
	return binary.LittleEndian.AppendUint64(buf, digest)
}

func (p *plan) appendGridDigest(buf []byte, n *gridNode, level int) []byte {
	digest := uint64(blank)
	if n != nil {
		digest = n.digest.Load()
	}
	if digest == unknown {
		start := len(buf)
		if level == 0 {
			buf = p.pack(buf, n.data, PageCells, digests)
		} else {
			for _, kid := range n.kids() {
				buf = p.appendGridDigest(buf, kid, level-1)
			}
		}
		if digest = blank; !allZero(buf[start:]) {
			digest = max(xxh3.Hash(buf[start:]), leastDigest)
		}
		n.digest.Store(digest)
		buf = buf[:start]
	}
	if digest == blank {
		digest = 0
	}
	return binary.LittleEndian.AppendUint64(buf, digest)
}
