package codec

import (
	"fmt"
	"sync/atomic"
	"unsafe"
)

// List is the storage of plain.List. The zero List is empty.
type List[T any] struct {
	_    [0][]T // tells reflection the item type, and forbids ==
	node *listNode
}

// listNode is never empty: an empty list has no node.
type listNode struct {
	digest atomic.Uint64
	items  unsafe.Pointer
	length int
}

// NewList takes over items, which nobody may write to afterwards.
func NewList[T any](items []T) List[T] {
	if len(items) == 0 {
		return List[T]{}
	}
	return List[T]{node: &listNode{items: unsafe.Pointer(&items[0]), length: len(items)}}
}

// Items returns the shared items, for reading only.
func (l List[T]) Items() []T {
	if l.node == nil {
		return nil
	}
	return unsafe.Slice((*T)(l.node.items), l.node.length)
}

// CheckListLen reports a length over [MaxList].
func CheckListLen(n int64) error {
	if n > MaxList {
		return fmt.Errorf("a list of %d items passes the limit of %d: shorten or split it", n, MaxList)
	}
	return nil
}
