package abi

import (
	"math"
	"sync"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/physics"
)

// MaxResult bounds the items or bytes that one bulk read or batch of queries gives.
const MaxResult = math.MaxInt32

// scratch is the memory that one call works in.
type scratch struct {
	verb, value []byte
	hits        []physics.Hit
	ids         []entity.ID
	ignore      [1]entity.ID
	number      knownNumber
}

var scratches = sync.Pool{New: func() any { return new(scratch) }}

func takeScratch() *scratch { return scratches.Get().(*scratch) }

func (s *scratch) release() { scratches.Put(s) }

// filler writes a result straight into a caller's buffer, and goes on counting once
// that is full.
type filler[T any] struct {
	out   Out[T]
	count int64
}

func (f *filler[T]) add(items ...T) {
	if f.count < int64(len(f.out.Room)) {
		copy(f.out.Room[f.count:], items)
	}
	f.count += int64(len(items))
}

func (f *filler[T]) finish() error {
	if f.count > MaxResult {
		return Invalid.Errorf("the result is over the limit of %d items or bytes: ask for less at once", MaxResult)
	}
	_, err := f.out.Reserve(int(f.count))
	return err
}
