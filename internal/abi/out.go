package abi

import "math"

// Out is a caller's buffer, and the place for the length that a result needs.
type Out[T any] struct {
	Room   []T
	Needed *uint32
}

// Reserve sets Needed, and returns the room for n items or a ShortBuffer error.
func (o Out[T]) Reserve(n int) ([]T, error) {
	if uint64(n) > math.MaxUint32 {
		return nil, Invalid.Errorf("the result has a length of %d, which no buffer can have: ask for less at once", n)
	}
	*o.Needed = uint32(n)
	if n > len(o.Room) {
		return nil, ShortBuffer.Errorf("the result needs a capacity of %d, and was given %d: call again with more", n, len(o.Room))
	}
	return o.Room[:n], nil
}

// Put copies all the items, or none.
func (o Out[T]) Put(items []T) error {
	room, err := o.Reserve(len(items))
	copy(room, items)
	return err
}

// PutText copies text and a NUL, or nothing.
func PutText(out Out[byte], text string) error {
	room, err := out.Reserve(len(text) + 1)
	if err == nil {
		room[copy(room, text)] = 0
	}
	return err
}
