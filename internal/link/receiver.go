package link

import (
	"encoding/binary"
	"fmt"
	"time"
)

type incoming struct {
	piece
	here bool
}

// receiver is the incoming half of a lane.
type receiver struct {
	lane    Lane
	count   uint64          // pieces taken in order
	early   queue[incoming] // from piece count to the newest that has come
	held    int             // the weight of early
	partial []byte

	// Since the last acknowledgement: whether and when a piece came, and how many were new.
	owing     bool
	owedSince time.Duration
	fresh     int
	weight    int // of the fresh
}

func (r *receiver) take(number uint64, p piece, box *inbox, now time.Duration) error {
	if !r.owing {
		r.owing, r.owedSince = true, now
	}
	if number < r.count {
		return nil
	}
	i := int(number - r.count)
	if i < r.early.len() && r.early.at(i).here {
		return nil
	}
	r.fresh++
	r.weight += p.weight()
	if i > 0 {
		return r.hold(i, p, box)
	}
	for {
		if err := r.join(p, box); err != nil {
			return err
		}
		r.count++
		if r.early.len() > 0 {
			r.early.pop()
		}
		if r.early.len() == 0 || !r.early.at(0).here {
			return nil
		}
		p = r.early.at(0).piece
		r.held -= p.weight()
	}
}

func (r *receiver) hold(i int, p piece, box *inbox) error {
	if limit := windowOf(r.lane).bytes; r.held+p.weight() > limit {
		return fmt.Errorf("%w: the peer sent more than %d bytes out of order", ErrLimit, limit)
	}
	for r.early.len() <= i {
		r.early.push(incoming{})
	}
	*r.early.at(i) = incoming{piece{box.copies.clone(p.data), p.more}, true}
	r.held += p.weight()
	return nil
}

func (r *receiver) join(p piece, box *inbox) error {
	if limit := box.config.MaxMessage; len(p.data) > limit-len(r.partial) {
		return fmt.Errorf("%w: the peer sent a message of more than %d bytes", ErrLimit, limit)
	}
	if !p.more && r.partial == nil {
		return box.put(box.copies.clone(p.data))
	}
	r.partial = append(r.partial, p.data...)
	if p.more {
		return nil
	}
	message := r.partial
	r.partial = nil
	return box.put(message)
}

// pressing reports whether an acknowledgement is worth a packet of its own.
func (r *receiver) pressing(now time.Duration) bool {
	switch {
	case !r.owing:
		return false
	case now-r.owedSince >= beat:
		return true
	case r.lane == Urgent:
		return r.weight >= urgentFlight/8 || r.fresh >= windowOf(Urgent).pieces/8
	}
	// A bitmap can run to hundreds of bytes, so one answers several packets.
	return r.early.len() <= 64 || r.fresh >= 16
}

// appendAck adds what is owed to a packet, if it takes no more than room, and sets the flags.
func (r *receiver) appendAck(packet []byte, room int) []byte {
	size := (r.early.len() + 6) / 8
	if !r.owing || varintSize(r.count)+2+size > room {
		return packet
	}
	r.owing, r.fresh, r.weight = false, 0, 0
	packet[0] |= hasAck << r.lane
	packet = binary.AppendUvarint(packet, r.count)
	if size == 0 {
		return packet
	}
	packet[0] |= hasBitmap << r.lane
	packet = binary.AppendUvarint(packet, uint64(size))
	for i := range r.early.len() - 1 {
		if i%8 == 0 {
			packet = append(packet, 0)
		}
		if r.early.at(i + 1).here {
			packet[len(packet)-1] |= 1 << (i % 8)
		}
	}
	return packet
}

// inbox holds whole messages until they are read.
type inbox struct {
	config   *Config
	messages queue[[]byte]
	bytes    int
	copies   slab
}

func (b *inbox) put(message []byte) error {
	if len(message) > b.config.MaxBacklog-b.bytes || b.messages.len() == MaxQueued {
		return fmt.Errorf("%w: more than %d bytes or %d messages are unread; call Next after Receive", ErrLimit, b.config.MaxBacklog, MaxQueued)
	}
	b.messages.push(message)
	b.bytes += len(message)
	return nil
}

func (b *inbox) next() ([]byte, bool) {
	if b.messages.len() == 0 {
		return nil, false
	}
	message := b.messages.pop()
	b.bytes -= len(message)
	return message, true
}
