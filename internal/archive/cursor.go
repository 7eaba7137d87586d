package archive

import (
	"encoding/binary"
	"fmt"
)

// AppendCount appends what Cursor.Count reads.
func AppendCount(dst []byte, n int) []byte { return binary.LittleEndian.AppendUint32(dst, uint32(n)) }

// AppendBytes appends what Cursor.Bytes reads.
func AppendBytes[T string | []byte](dst []byte, data T) []byte {
	return append(AppendCount(dst, len(data)), data...)
}

// Cursor reads the fields of a record. After the first problem every read gives
// zero, so a parser can go straight on and ask End once.
type Cursor struct {
	rest []byte
	err  error
}

// NewCursor returns a cursor at the start of a record.
func NewCursor(record []byte) *Cursor { return &Cursor{rest: record} }

// Fail records a problem, unless there is one already.
func (c *Cursor) Fail(format string, args ...any) {
	if c.err == nil {
		c.rest, c.err = nil, fmt.Errorf(format, args...)
	}
}

// Take returns the next n bytes, which are still part of the record, or nil.
func (c *Cursor) Take(n int) []byte {
	if n > len(c.rest) {
		c.Fail("a record ends early")
		return nil
	}
	taken := c.rest[:n:n]
	c.rest = c.rest[n:]
	return taken
}

// Uint64 reads eight bytes.
func (c *Cursor) Uint64() uint64 {
	var raw [8]byte
	copy(raw[:], c.Take(8))
	return binary.LittleEndian.Uint64(raw[:])
}

// Count reads four bytes as a number up to most. If it counts items of at least
// itemSize bytes, the record must have room for them, which bounds the memory
// that a damaged count can ask for.
func (c *Cursor) Count(most, itemSize int) int {
	var raw [4]byte
	copy(raw[:], c.Take(4))
	n := int64(binary.LittleEndian.Uint32(raw[:]))
	if n > int64(most) || n*int64(itemSize) > int64(len(c.rest)) {
		c.Fail("a count of %d is impossible", n)
		return 0
	}
	return int(n)
}

// Bytes reads a Count, and that many bytes.
func (c *Cursor) Bytes() []byte { return c.Take(c.Count(len(c.rest), 1)) }

// End returns the first problem. Bytes that are left over are one.
func (c *Cursor) End() error {
	if len(c.rest) > 0 {
		c.Fail("a record is longer than its contents")
	}
	return c.err
}
