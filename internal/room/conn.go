package room

import (
	"errors"
	"sync"
	"time"

	"github.com/shadowtick/shadowtick/internal/link"
	"github.com/shadowtick/shadowtick/internal/wire"
)

// stage is where a connection is in its life.
type stage uint8

const (
	atDoor   stage = iota
	unready        // welcomed
	ready          // for the start
	waiting        // for a save
	loading        // the Snapshot that it was sent
	catching       // up, as a player with no Joined yet
	playing
	watching
	accused // of a desync, and exchanging evidence
	gone    // refused, and lingering until it has read why
)

// Conn is the relay's end of one connection.
type Conn struct {
	relay  *Relay
	number int64
	wake   func()

	// mu guards room, which is set once. The rest is under mu until then, and
	// under the room's lock afterwards.
	mu   sync.Mutex
	room *room

	link    *link.Link
	encoder wire.Encoder
	decoder wire.Decoder
	scratch []byte

	packets, bytes, requests allowance

	stage   stage
	now     time.Duration
	since   time.Duration // when the stage began
	read    time.Duration // when its backlog last shrank, or began
	refusal *wire.Refuse
	broken  bool // the link can carry nothing more
	closed  bool

	seat int
	player
	reader
	trader
}

// lock also moves the time on. Callers on several goroutines may bring theirs out of order.
func (c *Conn) lock(now time.Duration) {
	c.mu.Lock()
	if c.room != nil {
		c.room.mu.Lock()
		c.room.pass(now)
	}
	c.now = max(c.now, now)
}

func (c *Conn) unlock() {
	if c.room != nil {
		c.room.mu.Unlock()
	}
	c.mu.Unlock()
}

// Number tells the connection from the relay's others. They count from 1.
func (c *Conn) Number() int64 { return c.number }

// Receive takes a packet, and does not keep it. A malformed one is counted and
// dropped; anything else that is wrong gets the connection refused.
func (c *Conn) Receive(packet []byte, now time.Duration) {
	c.lock(now)
	defer c.unlock()
	counters, limits := &c.relay.counters, &c.relay.limits
	counters.packetsIn.Add(1)
	counters.bytesIn.Add(int64(len(packet)))
	if !c.packets.spend(1, limits.Packets, c.now) {
		c.dismiss(refuse(wire.TooFast, "it sent more than %d packets a second", limits.Packets))
	}
	before, bulk := c.backlog(), c.link.Backlog(link.Bulk)
	switch err := c.link.Receive(packet, c.now); {
	case errors.Is(err, link.ErrPacket):
		counters.badPackets.Add(1)
	case err != nil:
		c.dismiss(refuse(wire.TooFast, "%v", err))
	}
	if c.backlog() < before {
		c.read = c.now
		c.refund(bulk - c.link.Backlog(link.Bulk))
	}
	for data, ok := c.link.Next(); ok; data, ok = c.link.Next() {
		if c.stage != gone {
			c.dismiss(c.take(data))
		}
	}
	if c.room != nil {
		c.room.settle()
	}
}

// Packet applies the timeouts and returns the next packet to send, or nil if there
// is none for now. It overwrites buffer, which should have room for link.MaxPacket.
func (c *Conn) Packet(buffer []byte, now time.Duration) []byte {
	c.lock(now)
	defer c.unlock()
	if c.room != nil {
		c.room.poll()
	} else if timeout := c.relay.limits.Timeout; c.now-c.since > timeout {
		c.dismiss(refuse(wire.TimedOut, "it did not say Hello within %v", timeout))
	}
	if c.closed {
		return nil
	}
	packet := c.link.Packet(buffer, c.now)
	if packet != nil {
		c.relay.counters.packetsOut.Add(1)
		c.relay.counters.bytesOut.Add(int64(len(packet)))
	}
	return packet
}

// Done reports that the connection was refused, and has read why or had its time to.
func (c *Conn) Done() bool {
	c.lock(0)
	defer c.unlock()
	return c.closed || c.stage == gone && (c.broken || c.link.Backlog(link.Urgent) == 0 || c.now-c.since > c.relay.limits.Timeout)
}

// Refusal returns why the connection ended, or nil while it lasts.
func (c *Conn) Refusal() *wire.Refuse {
	c.lock(0)
	defer c.unlock()
	return c.refusal
}

// Close ends the connection; a member leaves as Lost. Further calls do nothing.
func (c *Conn) Close(now time.Duration) {
	c.lock(now)
	defer c.unlock()
	if c.closed {
		return
	}
	c.closed, c.broken = true, true
	c.relay.counters.connections.Add(-1)
	c.dismiss(refuse(wire.Lost, "its connection closed"))
	if c.room != nil {
		c.room.settle()
	}
}

func (c *Conn) backlog() int { return c.link.Backlog(link.Urgent) + c.link.Backlog(link.Bulk) }

func (c *Conn) enter(s stage) { c.stage, c.since = s, c.now }

// send breaks the connection if it fails, since later messages are coded against this one.
func (c *Conn) send(m wire.Message) {
	if c.broken {
		return
	}
	lane := link.Urgent
	if _, bulk := m.(*wire.Save); bulk {
		lane = link.Bulk
	}
	if c.backlog() == 0 {
		c.read = c.now
	}
	data, err := c.encoder.Append(c.scratch[:0], m)
	c.broken = err != nil || c.link.Send(lane, data) != nil
	if cap(data) <= 2*wire.MaxChunk {
		c.scratch = data
	}
	if c.wake != nil {
		c.wake()
	}
}

// dismiss refuses the connection, unless the refusal is nil or it already has one.
func (c *Conn) dismiss(refusal *wire.Refuse) {
	if refusal == nil || c.stage == gone {
		return
	}
	if c.room != nil {
		c.room.release(c, refusal.Reason)
	}
	c.enter(gone)
	c.refusal = refusal
	c.relay.counters.refused[refusal.Reason].Add(1)
	c.send(refusal)
}
