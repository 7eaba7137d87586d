// Package link carries reliable, ordered messages over packets that may be
// lost, repeated or reordered. It has no socket, clock or goroutine.
//
// Each end makes a [Link] with [New] and queues messages with [Link.Send]. It
// gives every packet that arrives to [Link.Receive] and then empties
// [Link.Next]. After either, and at least every [Poll], it sends what
// [Link.Packet] returns until that is nil. docs/wire.md has the bytes.
package link

import (
	"cmp"
	"errors"
	"fmt"
	"time"
)

// Lane is a stream of messages. There is no order between lanes.
type Lane uint8

const (
	// Urgent goes first, and is repeated until it is acknowledged.
	Urgent Lane = iota
	// Bulk is paced to what the path carries without building a queue.
	Bulk
	lanes
)

const (
	// MaxPacket is the size of the largest packet, in bytes.
	MaxPacket = 1100
	// DefaultMaxMessage is the default of Config.MaxMessage.
	DefaultMaxMessage = 64 << 20
	// DefaultMaxBacklog is the default of Config.MaxBacklog.
	DefaultMaxBacklog = 128 << 20
	// MaxQueued bounds the unread messages, and each lane's unacknowledged pieces.
	// A message has a piece for about every kilobyte.
	MaxQueued = 1 << 20
	// KeepAlive is the longest that a link goes without a packet to send.
	KeepAlive = 100 * time.Millisecond
	// Poll is the longest gap between calls of Packet at which a link keeps its speed.
	Poll = 20 * time.Millisecond
)

var (
	// ErrPacket means that a packet was malformed. It changed nothing.
	ErrPacket = errors.New("link: bad packet")
	// ErrLimit means that a message or a queue passed its bound.
	ErrLimit = errors.New("link: over a limit")
)

// Config describes one end of a link. The zero value suits datagrams.
type Config struct {
	// Reliable promises that the transport loses nothing, so nothing is sent twice.
	Reliable bool
	// MaxMessage bounds a message in either direction, in bytes.
	MaxMessage int
	// MaxBacklog bounds each lane's Backlog, and the bytes that wait for Next.
	MaxBacklog int
}

// Link is one end of a connection. It is not safe for concurrent use.
type Link struct {
	config Config
	out    [lanes]sender
	in     [lanes]receiver
	inbox  inbox
	trip   roundTrip
	pace   pacer
	ration ration
	draft  draft
	copies slab
	broken error

	heard, spoke time.Duration
	repeated     time.Duration // when urgent pieces last went
	swept        time.Duration // when spare was last topped up
	spare        int           // packets left for pieces that have had few copies
}

// New returns a link that counts as having heard from its peer at now.
func New(config Config, now time.Duration) *Link {
	config.MaxMessage = cmp.Or(config.MaxMessage, DefaultMaxMessage)
	config.MaxBacklog = cmp.Or(config.MaxBacklog, DefaultMaxBacklog)
	l := &Link{config: config, heard: now, spoke: now, repeated: now, swept: now}
	l.ration.bytes = MaxPacket
	l.inbox.config = &l.config
	for lane := range lanes {
		l.out[lane].lane, l.in[lane].lane = lane, lane
	}
	return l
}

// Send queues a copy of a message, which may be empty. After an error, which
// wraps ErrLimit, nothing was queued and the link is still good.
func (l *Link) Send(lane Lane, message []byte) error {
	s := &l.out[lane]
	pieces := max(1, (len(message)+maxPiece-1)/maxPiece)
	switch {
	case len(message) > l.config.MaxMessage:
		return fmt.Errorf("%w: a message of %d bytes, and the most is %d; send it in parts", ErrLimit, len(message), l.config.MaxMessage)
	case len(message)+pieces > l.config.MaxBacklog-s.backlog, s.pieces.len()+pieces > MaxQueued:
		return fmt.Errorf("%w: the backlog holds %d bytes or %d pieces; wait for the peer, or drop it", ErrLimit, l.config.MaxBacklog, MaxQueued)
	}
	s.queue(l.copies.clone(message))
	return nil
}

// Receive takes a packet, and does not keep it. An error that wraps ErrPacket
// changed nothing. One that wraps ErrLimit is final: close the connection.
func (l *Link) Receive(packet []byte, now time.Duration) error {
	if l.broken != nil {
		return l.broken
	}
	h, body, err := l.check(packet)
	if err != nil {
		return err
	}
	l.heard = now
	if h.flags&hasStamp != 0 {
		l.trip.stamped(h.stamp, now)
	}
	if h.flags&hasEcho != 0 {
		if sample, ok := l.trip.echoed(h.echo, now); ok {
			l.pace.sample(sample, now)
			l.ration.sample(sample-l.pace.floor.value, now)
		}
	}
	l.out[Urgent].acknowledge(h.acks[Urgent], now)
	l.pace.arrived += l.out[Bulk].acknowledge(h.acks[Bulk], now)
	for l.broken == nil && body.next() {
		l.broken = l.in[body.lane].take(body.number, body.piece, &l.inbox, now)
	}
	return l.broken
}

// Next returns the oldest unread message of either lane. The caller may keep it.
func (l *Link) Next() (message []byte, ok bool) { return l.inbox.next() }

// RTT returns the smoothed round trip, to about a millisecond, without the
// time for which the peer held its reply. It is zero until one is measured.
func (l *Link) RTT() time.Duration { return l.trip.mean }

// Backlog returns the bytes queued on a lane that the peer has yet to get in
// order and acknowledge, plus one for each piece. Zero means that all arrived.
func (l *Link) Backlog(lane Lane) int { return l.out[lane].backlog }

// LastHeard returns the time of the latest good packet, or else that of New.
func (l *Link) LastHeard() time.Duration { return l.heard }
