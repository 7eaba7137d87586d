package plain

import (
	"fmt"
	"iter"
	"slices"

	"github.com/shadowtick/shadowtick/internal/codec"
)

// List is an immutable sequence. The zero List is empty.
//
// Every change copies the items, so build a long list in a slice and call
// [ListOf] once. An index that is out of range panics.
type List[T any] struct {
	list codec.List[T]
}

// ListOf returns a list of a copy of items.
func ListOf[T any](items ...T) List[T] { return join(items, nil, nil) }

// Len counts the items.
func (l List[T]) Len() int { return len(l.list.Items()) }

// At returns item i.
func (l List[T]) At(i int) T {
	items := l.list.Items()
	if uint(i) >= uint(len(items)) {
		panic(indexError{i, len(items)})
	}
	return items[i]
}

// All yields each index and item, in order.
func (l List[T]) All() iter.Seq2[int, T] { return slices.All(l.list.Items()) }

// Values yields each item, in order. [slices.Collect] makes a slice of them.
func (l List[T]) Values() iter.Seq[T] { return slices.Values(l.list.Items()) }

// Append returns l followed by items.
func (l List[T]) Append(items ...T) List[T] { return l.Insert(l.Len(), items...) }

// Insert returns l with items placed before item i. At Len, it appends.
func (l List[T]) Insert(i int, items ...T) List[T] {
	old := l.list.Items()
	if uint(i) > uint(len(old)) {
		panic(indexError{i, len(old)})
	}
	if len(items) == 0 {
		return l
	}
	return join(old[:i], items, old[i:])
}

// With returns l with item i replaced by v.
func (l List[T]) With(i int, v T) List[T] {
	old := l.list.Items()
	if uint(i) >= uint(len(old)) {
		panic(indexError{i, len(old)})
	}
	return join(old[:i], []T{v}, old[i+1:])
}

// Slice returns the items from i up to but not including j. Alone among the
// changes it copies nothing, and so keeps all of l's items in memory.
func (l List[T]) Slice(i, j int) List[T] {
	items := l.list.Items()
	checkSpan(i, j, len(items))
	return List[T]{codec.NewList(items[i:j])}
}

// Delete returns l without the items from i up to but not including j.
func (l List[T]) Delete(i, j int) List[T] {
	old := l.list.Items()
	checkSpan(i, j, len(old))
	return join(old[:i], nil, old[j:])
}

// String formats l as a slice would be.
func (l List[T]) String() string { return fmt.Sprint(l.list.Items()) }

func checkSpan(i, j, length int) {
	if i < 0 || j < i || j > length {
		panic(fmt.Errorf("plain: range [%d:%d] is outside a list of length %d", i, j, length))
	}
}

func join[T any](head, middle, tail []T) List[T] {
	n := len(head) + len(middle) + len(tail)
	if err := codec.CheckListLen(int64(n)); err != nil {
		panic(fmt.Errorf("plain: %w", err))
	}
	return List[T]{codec.NewList(append(append(append(make([]T, 0, n), head...), middle...), tail...))}
}

// indexError formats late, which leaves At small enough to inline.
type indexError struct{ index, length int }

func (e indexError) Error() string {
	return fmt.Sprintf("plain: index %d is outside a list of length %d", e.index, e.length)
}
