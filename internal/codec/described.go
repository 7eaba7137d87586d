package codec

import (
	"fmt"
	"reflect"
	"unsafe"

	"github.com/shadowtick/shadowtick/entity"
)

// Described is the codec of a type that was made at run time. Its pointers lead to
// values of that type, and its methods are those of a [Codec].
type Described struct{ plan *plan }

// Describe compiles the codec of t.
func Describe(t reflect.Type) (Described, error) {
	c := compiler{verbatim: littleEndian()}
	p, err := c.plan(t, "value")
	return Described{p}, err
}

// Schema describes the canonical bytes.
func (d Described) Schema() *Type { return d.plan.schema }

// Append appends the canonical bytes of n values.
func (d Described) Append(dst []byte, values unsafe.Pointer, n int) []byte {
	return d.plan.pack(dst, values, n, contents)
}

// Check returns why data is not exactly n values.
func (d Described) Check(data []byte, n int) error {
	rest, err := d.plan.schema.skipItems(data, n)
	if err == nil && len(rest) > 0 {
		return fmt.Errorf("%d bytes follow the value: the data is damaged or of another type", len(rest))
	}
	return err
}

// Decode reads n values from bytes that Check accepts.
func (d Described) Decode(data []byte, values unsafe.Pointer, n int) {
	d.plan.unpack(data, values, n)
}

// Hash returns the hash of n values.
func (d Described) Hash(values unsafe.Pointer, n int, scratch *[]byte) (sum uint64) {
	sum, *scratch = d.plan.hash((*scratch)[:0], values, n)
	return sum
}

// MapIDs returns a value's bytes, which Check accepts, with each id other than zero
// replaced by f(id). It leaves data as it is.
func (d Described) MapIDs(data []byte, f func(entity.ID) entity.ID) []byte {
	if len(d.plan.links) == 0 {
		return data
	}
	value := reflect.New(d.plan.goType).UnsafePointer()
	d.Decode(data, value, 1)
	d.plan.mapIDs(value, 1, f)
	return d.Append(make([]byte, 0, len(data)), value, 1)
}

// Raw returns the same codec for one value at a time.
func (d Described) Raw() *Raw { return &Raw{d.plan} }
