package room

import (
	"slices"
	"time"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/internal/link"
	"github.com/shadowtick/shadowtick/internal/wire"
)

// maxAsked bounds the saves that one player may owe.
const maxAsked = 4

type fetchState uint8

const (
	asked fetchState = iota
	arrived
	failed // the rest of its chunks are thrown away
)

// fetch is a save on its way from a donor to its takers. It is passed on only once whole.
type fetch struct {
	tick     cadence.Tick
	snapshot *wire.Snapshot // nil for evidence
	donor    *Conn
	takers   []*Conn // that have yet to be sent all of it

	state        fetchState
	began, moved time.Duration
	size, got    int
	data         []byte
}

// trader is a connection's part in fetches.
type trader struct {
	owes      []*fetch // in the order asked
	askedAt   int64    // the end of the log when it was last asked
	gets      []*fetch // that have arrived
	sent      int      // bytes of gets[0]
	lastDonor int64
	attempts  int
	resyncs   int
}

func (r *room) ask(donor *Conn, f *fetch) {
	if len(donor.owes) == maxAsked {
		r.relay.counters.failedSaves.Add(1)
		return
	}
	f.donor, f.began, f.moved = donor, r.now, r.now
	r.fetches = append(r.fetches, f)
	r.log.add(entry{message: &wire.WantSave{Tick: f.tick}, tick: news, to: donor.number})
	donor.owes, donor.askedAt = append(donor.owes, f), r.log.end()
}

// fail leaves a fetch's takers as they were, so that those waiting try again.
func (r *room) fail(f *fetch) {
	if f.state == asked {
		f.state, f.takers, f.data = failed, nil, nil
		r.relay.counters.failedSaves.Add(1)
	}
}

func (r *room) saveBytes() (bytes int) {
	for _, f := range r.fetches {
		if f.state != failed {
			bytes += f.size
		}
	}
	return bytes
}

func (r *room) takeChunk(c *Conn, m *wire.Save) *wire.Refuse {
	if len(c.owes) == 0 {
		return breach("it sent a save that nobody asked for")
	}
	f := c.owes[0]
	if m.Tick != f.tick || m.Offset != f.got || f.got > 0 && m.Size != f.size || len(m.Data) == 0 && m.Size > 0 {
		return breach("it sent byte %d of a save of tick %d, and byte %d of one of tick %d was next", m.Offset, m.Tick, f.got, f.tick)
	}
	if f.got == 0 {
		if m.Size == 0 || m.Size > r.relay.limits.SaveBytes-r.saveBytes() {
			r.fail(f)
		}
		f.size, r.lastSave = m.Size, m.Size
	}
	for _, owed := range c.owes {
		owed.moved = r.now
	}
	if f.got += len(m.Data); f.state == asked {
		f.data = append(f.data, m.Data...)
	}
	if f.got == f.size {
		c.owes = slices.Delete(c.owes, 0, 1)
		r.deliver(f)
	}
	return nil
}

func (r *room) deliver(f *fetch) {
	if f.state != asked {
		return
	}
	f.state = arrived
	for _, c := range f.takers {
		if c.gets = append(c.gets, f); f.snapshot != nil {
			r.sendSnapshot(c, *f.snapshot)
		}
	}
}

func (c *Conn) pumpSaves() {
	for len(c.gets) > 0 && c.link.Backlog(link.Bulk) < bulkWindow {
		f := c.gets[0]
		data := f.data[c.sent:min(c.sent+wire.MaxChunk, f.size)]
		c.send(&wire.Save{Tick: f.tick, Evidence: f.snapshot == nil, Seat: f.donor.seat, Size: f.size, Offset: c.sent, Data: data})
		if c.sent += len(data); c.sent == f.size {
			c.gets, c.sent = slices.Delete(c.gets, 0, 1), 0
			f.drop(c)
		}
	}
}

func (f *fetch) drop(taker *Conn) {
	f.takers = slices.DeleteFunc(f.takers, func(c *Conn) bool { return c == taker })
}

// abandon takes a leaver out of every fetch.
func (r *room) abandon(c *Conn) {
	for _, f := range c.owes {
		r.fail(f)
	}
	for _, f := range r.fetches {
		f.drop(c)
	}
	c.owes, c.gets = nil, nil
}

// trading reports whether a save is still on its way to or from a member.
func (r *room) trading(c *Conn) bool {
	return slices.ContainsFunc(r.fetches, func(f *fetch) bool {
		return f.state == asked && f.donor == c || slices.Contains(f.takers, c)
	})
}

// sweepFetches gives up on the slow ones, and forgets those that are over.
func (r *room) sweepFetches() {
	limits := &r.relay.limits
	r.fetches = slices.DeleteFunc(r.fetches, func(f *fetch) bool {
		if r.now-f.moved > limits.Timeout || r.now-f.began > limits.JoinTimeout/2 {
			r.fail(f)
		}
		return f.state != asked && len(f.takers) == 0
	})
}
