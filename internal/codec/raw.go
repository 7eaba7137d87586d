package codec

import (
	"reflect"
	"unsafe"

	"github.com/shadowtick/shadowtick/entity"
)

// Raw is a Codec without its type: each pointer must be to a value of the type that
// it was made for. Generic code uses it to stay small.
type Raw struct{ plan *plan }

// RawFor is For, given the type as a value.
func RawFor(t reflect.Type) (*Raw, error) { return compile(t, littleEndian()) }

func compile(t reflect.Type, verbatim bool) (*Raw, error) {
	name := t.Name()
	if name == "" {
		name = "value"
	}
	c := compiler{verbatim: verbatim}
	p, err := c.plan(t, name)
	if err != nil {
		return nil, err
	}
	return &Raw{p}, nil
}

// Schema is [Codec.Schema].
func (c *Raw) Schema() *Type { return c.plan.schema }

// Append is [Codec.Append].
func (c *Raw) Append(dst []byte, v unsafe.Pointer) []byte { return c.plan.pack(dst, v, 1, contents) }

// Decode is [Codec.Decode].
func (c *Raw) Decode(src []byte, v unsafe.Pointer) (rest []byte, err error) {
	if rest, err = c.plan.schema.Skip(src); err != nil {
		return nil, err
	}
	c.plan.unpack(src, v, 1)
	return rest, nil
}

// Check is [Codec.Check].
func (c *Raw) Check(v unsafe.Pointer) error { return c.plan.checkStrings(v, 1) }

// Hash is [Codec.Hash] for n rows.
func (c *Raw) Hash(rows unsafe.Pointer, n int, scratch *[]byte) (sum uint64) {
	sum, *scratch = c.plan.hash((*scratch)[:0], rows, n)
	return sum
}

// Equal is [Codec.Equal].
func (c *Raw) Equal(a, b unsafe.Pointer) bool { return c.plan.equal(a, b) }

// MapIDs is [Codec.MapIDs].
func (c *Raw) MapIDs(v unsafe.Pointer, f func(entity.ID) entity.ID) { c.plan.mapIDs(v, 1, f) }

// Assign is *to = *from, but for padding and blank fields. Unlike a typed function
// that is called through a variable, it lets *from stay on the stack.
func (c *Raw) Assign(to, from unsafe.Pointer) {
	for i := range c.plan.steps {
		s := &c.plan.steps[i]
		switch to, from := unsafe.Add(to, s.offset), unsafe.Add(from, s.offset); s.op {
		case opBytes, opNumbers:
			copy(memory(to, s.size), memory(from, s.size))
		case opString:
			*(*string)(to) = *(*string)(from)
		case opList:
			*(**listNode)(to) = *(**listNode)(from)
		case opGrid:
			*(*tree)(to) = *(*tree)(from)
		}
	}
}

// AppendRows appends the canonical bytes of n values.
func (c *Raw) AppendRows(dst []byte, rows unsafe.Pointer, n int) []byte {
	return c.plan.pack(dst, rows, n, contents)
}

// DecodeRows reads n values from the front of src, which it does not check. It is for
// types of which any bytes are a value.
func (c *Raw) DecodeRows(src []byte, rows unsafe.Pointer, n int) (rest []byte) {
	return c.plan.unpack(src, rows, n)
}
