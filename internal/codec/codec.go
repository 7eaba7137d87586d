// Package codec derives encoding, hashing, equality, a schema, JSON and
// field-level differences from the Go type of a plain value.
//
// [For] compiles a [Codec]. Its [Type] describes the canonical bytes well
// enough for [ToJSON], [FromJSON] and [Diff] to work without the Go type.
//
// The canonical form is little-endian and unpadded, and a zero value is all
// zero bytes:
//
//	bool           one byte, 0 or 1
//	number, id     its own width
//	array, struct  the parts in declared order, without blank fields
//	string, list   a uint32 count, then the bytes or items
//	grid           uint32 width, height and page count, then for each page that
//	               is not all zero, ascending: a uint32 index and its 64 cells
package codec

import (
	"reflect"
	"unsafe"

	"github.com/shadowtick/shadowtick/entity"
)

// Codec works on values of one plain type. It is immutable, so goroutines may
// share it.
type Codec[T any] struct{ raw *Raw }

// For compiles the codec of T. If T is not plain data, the error names the
// field and what to use instead.
func For[T any]() (*Codec[T], error) {
	raw, err := RawFor(reflect.TypeFor[T]())
	if err != nil {
		return nil, err
	}
	return &Codec[T]{raw}, nil
}

// Schema describes the canonical bytes of T.
func (c *Codec[T]) Schema() *Type { return c.raw.Schema() }

// Append appends the canonical bytes of *v to dst.
func (c *Codec[T]) Append(dst []byte, v *T) []byte {
	return c.raw.Append(dst, unsafe.Pointer(v))
}

// Decode reads one value from the front of src into *v, which keeps no
// reference to src. It accepts only canonical bytes, and checks all of them
// before it writes or allocates anything.
func (c *Codec[T]) Decode(src []byte, v *T) (rest []byte, err error) {
	return c.raw.Decode(src, unsafe.Pointer(v))
}

// Check reports a string in *v that is longer than [MaxString], which is the
// only way for Append to write what Decode refuses. It costs nothing for a
// type without strings.
func (c *Codec[T]) Check(v *T) error {
	return c.raw.Check(unsafe.Pointer(v))
}

// Hash returns the xxh3 hash of the rows' canonical bytes, in which a digest
// stands for the contents of each list and grid. It works in *scratch, and
// allocates only to grow it.
func (c *Codec[T]) Hash(rows []T, scratch *[]byte) uint64 {
	return c.raw.Hash(unsafe.Pointer(unsafe.SliceData(rows)), len(rows), scratch)
}

// Equal reports whether *a and *b have the same canonical bytes.
func (c *Codec[T]) Equal(a, b *T) bool {
	return c.raw.Equal(unsafe.Pointer(a), unsafe.Pointer(b))
}

// MapIDs replaces each id in *v, other than the zero ID, with f(id), in
// encoding order. It writes into lists and grids, so *v must be fresh from
// Decode and not yet shared.
func (c *Codec[T]) MapIDs(v *T, f func(entity.ID) entity.ID) {
	c.raw.MapIDs(unsafe.Pointer(v), f)
}
