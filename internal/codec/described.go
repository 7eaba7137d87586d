package codec

import "unsafe"

// AppendRows appends the canonical bytes of n values.
func (c *Raw) AppendRows(dst []byte, rows unsafe.Pointer, n int) []byte {
	return c.plan.pack(dst, rows, n, contents)
}

// DecodeRows reads n values from the front of src, which it does not check. It is for
// types of which any bytes are a value.
func (c *Raw) DecodeRows(src []byte, rows unsafe.Pointer, n int) (rest []byte) {
	return c.plan.unpack(src, rows, n)
}
