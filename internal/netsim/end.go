package netsim

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"time"
)

// Traffic counts what an end has sent, whether or not it arrived.
type Traffic struct{ Packets, Bytes int64 }

type parcel struct {
	due  time.Duration
	data []byte
}

// End is one end of a pipe.
type End struct {
	network       *Network
	peer          *End
	conditions    Conditions
	luck, weather *rand.Rand
	sent          Traffic
	coming        []parcel // to this end, by time due and then as sent
	buffer        []byte

	cut         bool
	down        bool          // in an outage
	changes     time.Duration // when down next flips
	free        time.Duration // when the bottleneck has passed all that it was given
	lastArrival time.Duration
}

// Set changes the conditions for what this end sends from now on. It panics if c is out of range.
func (e *End) Set(c Conditions) {
	c.check()
	e.conditions, e.down = c, false
	e.changes = e.network.now + upTo(e.weather, 2*c.Uptime)
}

// Cut partitions the pipe in both directions until Heal. What is sent meanwhile is
// lost; on a reliable pipe, nothing arrives meanwhile and nothing is lost. To cut one
// direction, Set a Loss of 100.
func (e *End) Cut() { e.cut, e.peer.cut = true, true }

// Heal ends a Cut.
func (e *End) Heal() { e.cut, e.peer.cut = false, false }

// Sent returns the totals so far.
func (e *End) Sent() Traffic { return e.sent }

// Send puts a copy of a packet on its way to the other end.
func (e *End) Send(packet []byte) {
	e.sent.Packets++
	e.sent.Bytes += int64(len(packet))
	c, leaves := &e.conditions, e.network.now
	if e.inOutage() && c.Reliable {
		leaves = e.changes
	}
	if !c.Reliable && (e.cut || e.down) {
		return
	}
	if c.Rate > 0 {
		queue := c.Queue
		if queue == 0 {
			queue = time.Second
		}
		if !c.Reliable && e.free-leaves > queue {
			return
		}
		e.free = max(e.free, leaves) + time.Duration(len(packet))*time.Second/time.Duration(c.Rate)
		leaves = e.free
	}
	if c.Reliable {
		for e.chance(c.Loss) {
			leaves += 2 * c.Delay
		}
		e.lastArrival = max(e.lastArrival, leaves+c.Delay+upTo(e.luck, c.Jitter))
		e.peer.expect(packet, e.lastArrival)
		return
	}
	if e.chance(c.Loss) {
		return
	}
	e.peer.expect(packet, leaves+e.transit())
	if e.chance(c.Duplicate) {
		e.peer.expect(packet, leaves+e.transit())
	}
}

// Receive returns the next packet that has arrived by now. The caller may keep it.
func (e *End) Receive() (packet []byte, ok bool) {
	if len(e.coming) == 0 || e.coming[0].due > e.network.now || e.cut && e.peer.conditions.Reliable {
		return nil, false
	}
	packet = e.coming[0].data
	e.coming[0] = parcel{}
	e.coming = e.coming[1:]
	return packet, true
}

// Deliver gives receive every packet that has arrived, with the time.
func (e *End) Deliver(receive func(packet []byte, now time.Duration)) {
	for packet, ok := e.Receive(); ok; packet, ok = e.Receive() {
		receive(packet, e.network.now)
	}
}

// Collect sends what next returns, until that is nil. Next may use the buffer's memory.
func (e *End) Collect(next func(buffer []byte, now time.Duration) []byte) {
	for packet := next(e.buffer, e.network.now); packet != nil; packet = next(e.buffer, e.network.now) {
		e.Send(packet)
		e.buffer = packet[:0]
	}
}

func (e *End) expect(packet []byte, due time.Duration) {
	i := len(e.coming)
	for i > 0 && e.coming[i-1].due > due {
		i--
	}
	e.coming = slices.Insert(e.coming, i, parcel{due, bytes.Clone(packet)})
}

func (e *End) transit() time.Duration {
	c := &e.conditions
	d := c.Delay + upTo(e.luck, c.Jitter)
	if e.chance(c.Reorder) {
		d += upTo(e.luck, 2*c.Delay+50*time.Millisecond)
	}
	return d
}

func (e *End) inOutage() bool {
	for e.conditions.Outage > 0 && e.changes <= e.network.now {
		e.down = !e.down
		mean := e.conditions.Uptime
		if e.down {
			mean = e.conditions.Outage
		}
		e.changes += upTo(e.weather, 2*mean)
	}
	return e.down
}

func (e *End) chance(percent int) bool { return percent > 0 && e.luck.Int64N(100) < int64(percent) }

func upTo(r *rand.Rand, d time.Duration) time.Duration { return time.Duration(r.Int64N(int64(d) + 1)) }
