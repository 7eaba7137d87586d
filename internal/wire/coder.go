package wire

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math/bits"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/fixed"
)

var errShort = errors.New("it is cut short")

// coder reads or writes fields, so that one function gives a message's layout
// and limits for both. Writing never stores to a field. After the first error
// nothing more is read.
type coder struct {
	stream  *stream
	buffer  []byte // what is written, or what is left to read
	reading bool
	err     error
}

func (c *coder) fail(err error) {
	if c.err == nil {
		c.err = err
	}
}

func store[T any](c *coder, field *T, value T) {
	if c.reading && c.err == nil {
		*field = value
	}
}

// varint writes x and returns it, or returns what it reads. So do signed and raw.
func (c *coder) varint(x uint64) uint64 {
	if !c.reading {
		c.buffer = binary.AppendUvarint(c.buffer, x)
		return x
	}
	x, n := binary.Uvarint(c.buffer)
	if n == 0 {
		c.fail(errShort)
	} else if n < 0 {
		c.fail(errors.New("a number has more than 64 bits"))
	}
	if c.err != nil {
		return 0
	}
	c.buffer = c.buffer[n:]
	return x
}

func (c *coder) signed(x int64) int64 {
	u := c.varint(uint64(x<<1) ^ uint64(x>>63))
	return int64(u>>1) ^ -int64(u&1)
}

func (c *coder) raw(data []byte, size int) []byte {
	if !c.reading {
		c.buffer = append(c.buffer, data...)
		return data
	}
	if size > len(c.buffer) {
		c.fail(errShort)
	}
	if c.err != nil {
		return nil
	}
	data, c.buffer = c.buffer[:size], c.buffer[size:]
	return data
}

func (c *coder) within(what string, x, low, high int64) int64 {
	if x < low || x > high {
		c.fail(fmt.Errorf("%s is %d, and must be from %d to %d", what, x, low, high))
		return low
	}
	return x
}

// number codes a field as its distance above low.
func number[T ~int | ~int64 | ~uint8](c *coder, what string, field *T, low, high int64) {
	x := int64(c.varint(uint64(int64(*field)-low))) + low
	store(c, field, T(c.within(what, x, low, high)))
}

func (c *coder) seat(field *int)          { number(c, "the seat", field, 0, MaxSeats-1) }
func (c *coder) seatOrNone(field *int)    { number(c, "the seat", field, NoSeat, MaxSeats-1) }
func (c *coder) tick(field *cadence.Tick) { number(c, "the tick", field, 0, MaxTick) }
func (c *coder) delay(field *int)         { number(c, "the delay", field, 0, MaxDelay) }
func (c *coder) reason(field *Reason)     { number(c, "the reason", field, 0, 127) }

// nearTick codes a tick as its distance from the stream's last.
func (c *coder) nearTick(field *cadence.Tick) {
	last := int64(c.stream.tick)
	store(c, field, cadence.Tick(c.within("the tick", last+c.signed(int64(*field)-last), 0, MaxTick)))
}

func (c *coder) flag(field *bool) {
	var x int
	if *field {
		x = 1
	}
	number(c, "a flag", &x, 0, 1)
	store(c, field, x == 1)
}

func (c *coder) word(field *uint64) {
	if !c.reading {
		c.buffer = binary.LittleEndian.AppendUint64(c.buffer, *field)
	} else if data := c.raw(nil, 8); data != nil {
		*field = binary.LittleEndian.Uint64(data)
	}
}

func (c *coder) secret(field *Secret) {
	if data := c.raw(field[:], len(field)); c.reading {
		copy(field[:], data)
	}
}

func (c *coder) bytes(what string, field *[]byte, limit int64) {
	size := len(*field)
	number(c, what, &size, 0, limit)
	if data := c.raw(*field, size); c.reading {
		*field = append([]byte(nil), data...)
	}
}

func (c *coder) text(what string, field *string, limit int64) {
	size := len(*field)
	number(c, what, &size, 0, limit)
	if c.reading {
		*field = string(c.raw(nil, size))
	} else {
		c.buffer = append(c.buffer, *field...)
	}
}

// list grows with the items that it reads, so a false count allocates nothing.
func list[T any](c *coder, what string, field *[]T, limit int64, item func(*T, *coder)) {
	count := len(*field)
	number(c, what, &count, 0, limit)
	for i := 0; i < count && c.err == nil; i++ {
		if c.reading {
			*field = append(*field, *new(T))
		}
		item(&(*field)[i], c)
	}
}

// seats codes an ascending list as a set of bits.
func (c *coder) seats(field *[]int) {
	var set uint64
	for _, seat := range *field {
		bit := uint64(1) << c.within("the seat", int64(seat), 0, MaxSeats-1)
		if bit <= set {
			c.fail(errors.New("the seats do not ascend"))
		}
		set |= bit
	}
	for set = c.varint(set); c.reading && set != 0; set &= set - 1 {
		*field = append(*field, bits.TrailingZeros64(set))
	}
}

// axis codes a stick's move without its low zero bits, of which a quantised
// stick has many.
func (c *coder) axis(field *fixed.Q32, last fixed.Q32) {
	move := int64(*field - last)
	shift := bits.TrailingZeros64(uint64(move)) & 63
	number(c, "a stick's shift", &shift, 0, 63)
	store(c, field, last+fixed.Q32(c.signed(move>>shift)<<shift))
}
