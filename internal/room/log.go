package room

import (
	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/internal/link"
	"github.com/shadowtick/shadowtick/internal/wire"
)

// news is the tick of an entry that only those who follow the log at the time get.
const news cadence.Tick = -1

// About what an entry and an order take in memory, without their data.
const (
	entryBytes = 160
	orderBytes = 48
)

type entry struct {
	message wire.Message // shared by all readers, and never changed
	tick    cadence.Tick // a Snapshot of an earlier tick needs the entry
	to      int64        // the number of the only connection to get a WantSave, or of a Joined's own
	payload int          // bytes of orders or block
	seat    int          // whose payload it is
}

// log holds the entries that a member has yet to be sent or a joiner could need.
type log struct {
	entries []entry
	first   int64 // the index of entries[0], counted from the room's start
	bytes   int
}

func (l *log) end() int64 { return l.first + int64(len(l.entries)) }

func (l *log) add(e entry) {
	l.entries = append(l.entries, e)
	l.bytes += entryBytes + e.payload
}

// drop removes the oldest entries, while they are before an index and no later than a tick.
func (l *log) drop(before int64, through cadence.Tick) {
	for l.first < before && l.entries[0].tick <= through {
		e := &l.entries[0]
		l.bytes -= entryBytes + e.payload
		*e = entry{}
		l.entries, l.first = l.entries[1:], l.first+1
	}
}

// reader is a connection's place in the log.
type reader struct {
	following bool
	cursor    int64
	// Of the entries before the index live, it gets those after the tick of its Snapshot.
	live  int64
	after cadence.Tick
}

func (c *Conn) pumpLog(window int) {
	l := &c.room.log
	for ; c.following && c.cursor < l.end() && c.link.Backlog(link.Urgent) < window; c.cursor++ {
		e := &l.entries[c.cursor-l.first]
		past := c.cursor < c.live
		if past && e.tick <= c.after {
			continue
		}
		m, own := e.message, e.to == c.number && !past
		if joined, ok := m.(*wire.Joined); ok && own {
			m = &wire.Joined{Seat: joined.Seat, Tick: joined.Tick, You: true}
		}
		if _, private := m.(*wire.WantSave); own || !private {
			c.send(m)
		}
	}
}

// trim drops what nobody needs. While the log is too large only for the sake of a
// slow reader or a slow save, it gives that up.
func (r *room) trim() {
	for {
		before, through := r.log.end(), r.agreed.Tick
		var reader *Conn
		var save *fetch
		for _, c := range r.members {
			if c.following && c.cursor < before {
				before, reader = c.cursor, c
			}
		}
		for _, f := range r.fetches {
			if f.snapshot != nil && f.state == asked && f.tick < through {
				through, save = f.tick, f
			}
		}
		r.log.drop(before, through)
		switch limit := r.relay.limits.LogBytes; {
		case r.log.bytes <= limit || len(r.log.entries) == 0 || r.log.entries[0].tick > r.agreed.Tick:
			return
		case r.log.first == before:
			reader.dismiss(refuse(wire.Backlog, "it fell more than %d bytes behind the log", limit))
		default:
			r.fail(save)
		}
	}
}

// charge logs a player's input or verdict, unless the log is full and much of it is theirs.
func (r *room) charge(c *Conn, m wire.Message, tick cadence.Tick, payload int) *wire.Refuse {
	if limit := r.relay.limits.LogBytes; payload > 0 && r.log.bytes+payload > limit {
		// What is kept only for a slow reader or save is not the sender's fault.
		all, own := payload, payload
		for i := range r.log.entries {
			if e := &r.log.entries[i]; e.tick > r.agreed.Tick {
				if all += e.payload; e.seat == c.seat {
					own += e.payload
				}
			}
		}
		if all > limit && own > limit/2/len(r.seats) {
			return refuse(wire.TooFast, "its orders and blocks fill the room's log of %d bytes", limit)
		}
	}
	r.log.add(entry{message: m, tick: tick, payload: payload, seat: c.seat})
	return nil
}
