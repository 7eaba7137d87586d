package link

import (
	"encoding/binary"
	"fmt"
	"math/bits"
)

// The first byte of a packet. The bits for acknowledgements are shifted left by the lane.
const (
	hasStamp  = 1 << 0
	hasEcho   = 1 << 1
	hasAck    = 1 << 2
	hasBitmap = 1 << 4

	versionShift = 6
	version      = 1
)

// A piece starts with one of these. The last of a message adds its length to lastPiece.
const (
	endOfRun = iota
	fullPiece
	lastPiece
)

// maxPiece leaves room in a packet for its times and both lanes' counts.
const maxPiece = 1064

// piece is a message, or a part of one. Each lane numbers its pieces from zero.
type piece struct {
	data []byte
	more bool // the message goes on, and data has maxPiece bytes
}

func (p piece) tag() uint64 {
	if p.more {
		return fullPiece
	}
	return lastPiece + uint64(len(p.data))
}

// weight is never zero, so that empty messages count against the bounds.
func (p piece) weight() int { return len(p.data) + 1 }

func varintSize(v uint64) int { return (bits.Len64(v|1) + 6) / 7 }

// ack says that all pieces below count have arrived, and piece count+1+i for each bit i.
type ack struct {
	count  uint64
	bitmap []byte
}

type header struct {
	flags       byte
	stamp, echo uint16
	acks        [lanes]ack
}

// reader takes fields from a packet. Once bad, it has no bytes left.
type reader struct {
	rest []byte
	bad  bool

	inRun  bool
	lane   Lane
	number uint64
	piece  piece
}

func (r *reader) fail() { r.rest, r.bad = nil, true }

func (r *reader) varint() uint64 {
	v, n := binary.Uvarint(r.rest)
	if n <= 0 {
		r.fail()
		return 0
	}
	r.rest = r.rest[n:]
	return v
}

func (r *reader) bytes(n uint64, limit int) []byte {
	if n > uint64(min(limit, len(r.rest))) {
		r.fail()
		return nil
	}
	taken := r.rest[:n]
	r.rest = r.rest[n:]
	return taken
}

func (r *reader) uint16() uint16 {
	if b := r.bytes(2, 2); !r.bad {
		return binary.LittleEndian.Uint16(b)
	}
	return 0
}

func (r *reader) header(flags byte) header {
	h := header{flags: flags}
	if flags&hasStamp != 0 {
		h.stamp = r.uint16()
	}
	if flags&hasEcho != 0 {
		h.echo = r.uint16()
	}
	for lane := range lanes {
		switch flags >> lane & (hasAck | hasBitmap) {
		case hasAck:
			h.acks[lane].count = r.varint()
		case hasAck | hasBitmap:
			h.acks[lane].count = r.varint()
			h.acks[lane].bitmap = r.bytes(r.varint(), windowOf(lane).pieces/8)
		case hasBitmap:
			r.fail()
		}
	}
	return h
}

// next moves to the following piece, and sets lane, number and piece.
func (r *reader) next() bool {
	for len(r.rest) > 0 {
		r.number++
		if !r.inRun {
			start := r.varint()
			r.lane, r.number, r.inRun = Lane(start&1), start>>1, true
		}
		switch tag := r.varint(); tag {
		case endOfRun:
			r.inRun = false
			continue
		case fullPiece:
			r.piece = piece{r.bytes(maxPiece, maxPiece), true}
		default:
			r.piece = piece{r.bytes(tag-lastPiece, maxPiece), false}
		}
		return !r.bad
	}
	return false
}

// check reads a whole packet without acting on it. The reader is at its first piece.
func (l *Link) check(packet []byte) (h header, body reader, err error) {
	if len(packet) == 0 || len(packet) > MaxPacket {
		return h, body, fmt.Errorf("%w: %d bytes, not 1 to %d", ErrPacket, len(packet), MaxPacket)
	}
	if v := packet[0] >> versionShift; v != version {
		return h, body, fmt.Errorf("%w: version %d, not %d; run the same release at both ends", ErrPacket, v, version)
	}
	body.rest = packet[1:]
	h = body.header(packet[0])
	for lane := range lanes {
		if !l.out[lane].couldEarn(h.acks[lane]) {
			return h, body, fmt.Errorf("%w: it acknowledges a piece that was never sent", ErrPacket)
		}
	}
	r := body
	for r.next() {
		if r.number >= l.in[r.lane].count+uint64(windowOf(r.lane).pieces) {
			return h, body, fmt.Errorf("%w: piece %d is beyond the window", ErrPacket, r.number)
		}
	}
	if r.bad {
		return h, body, fmt.Errorf("%w: a field is cut short or out of range", ErrPacket)
	}
	return h, body, nil
}
