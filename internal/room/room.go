package room

import (
	"crypto/sha256"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/internal/wire"
)

// grain is how often a room that gets no packets looks at its timeouts.
const grain = 5 * time.Millisecond

type seat struct {
	holder *Conn
	secret wire.Secret
	used   bool
	left   cadence.Tick  // of its latest Left
	kept   time.Duration // until when it is only for the holder of its secret
}

type room struct {
	relay   *Relay
	name    string
	token   [sha256.Size]byte
	locked  bool
	rules   []wire.Rule
	systems []wire.System
	terms   wire.Terms
	listing atomic.Pointer[wire.Listing] // for List, which takes no room's lock

	mu             sync.Mutex
	now, settled   time.Duration
	members        []*Conn // in order of arrival; those gone are swept out by settle
	seats          []seat
	started, ended bool

	log     log
	sealed  cadence.Tick
	highest cadence.Tick // of any input so far
	paused  cadence.Tick // 0 outside a pause
	owners  []wire.Owns  // Due is that of the next verdict
	agreed  wire.Agreed
	roster  roster
	fetches []*fetch
	ledAt   time.Duration
	// lastSave is the size of the latest save, as a guess at the next.
	lastSave int
}

func newRoom(relay *Relay, h *wire.Hello, now time.Duration) *room {
	r := &room{
		relay: relay, name: h.Room, token: sha256.Sum256([]byte(h.Token)), locked: h.Token != "",
		rules: h.Rules, systems: h.Systems, terms: h.Terms, now: now,
	}
	r.terms.Seats = max(r.terms.Seats, r.terms.Players)
	r.seats = make([]seat, r.terms.Seats)
	r.publish()
	return r
}

func (r *room) publish() {
	l := wire.Listing{Name: r.name, Players: r.terms.Players, Seats: r.terms.Seats, Started: r.started, Locked: r.locked}
	for _, c := range r.members {
		if c.stage != gone && c.seat == wire.NoSeat {
			l.Spectators++
		} else if c.stage != gone {
			l.Taken++
		}
	}
	r.listing.Store(&l)
}

// in yields the members that are in a stage when their turn comes.
func (r *room) in(s stage) func(func(*Conn) bool) {
	return func(yield func(*Conn) bool) {
		for _, c := range r.members {
			if c.stage == s && !yield(c) {
				return
			}
		}
	}
}

func (r *room) any(stages ...stage) bool {
	return slices.ContainsFunc(r.members, func(c *Conn) bool { return c.seat != wire.NoSeat && slices.Contains(stages, c.stage) })
}

// pass moves the time on, before anything else changes.
func (r *room) pass(now time.Duration) {
	if now <= r.now {
		return
	}
	r.measureLeads(now - r.now)
	r.now = now
	for _, c := range r.members {
		c.now = now
	}
}

func (r *room) poll() {
	if r.now-r.settled >= grain {
		r.settle()
	}
}

// settle does all that follows from the messages taken and the time.
func (r *room) settle() {
	if r.ended {
		return
	}
	r.settled = r.now
	r.expire()
	r.start()
	if r.started {
		r.compare()
		r.restore()
		r.seal()
		r.blame()
		r.tellLeads()
	}
	for _, c := range r.members {
		c.pumpLog(urgentWindow)
		c.pumpSaves()
	}
	r.trim()
	r.members = slices.DeleteFunc(r.members, func(c *Conn) bool { return c.stage == gone })
	if refusal := r.ending(); refusal != nil {
		r.end(refusal)
	}
}

func (r *room) start() {
	if r.started {
		return
	}
	var present []int
	for i, s := range r.seats {
		if s.holder != nil && s.holder.stage == ready {
			present = append(present, i)
		}
	}
	if len(present) < r.terms.Players || r.relay.draining.Load() {
		return
	}
	base := r.terms.Base
	r.started, r.ledAt = true, r.now
	r.sealed, r.highest, r.agreed.Tick = base, base, base-1
	r.roster.begin(present, r.terms.Delay)
	for c := range r.in(ready) {
		c.send(&wire.Start{Present: present})
		c.following = true
		if c.enter(watching); c.seat != wire.NoSeat {
			c.enter(playing)
			c.player = player{first: base + 1, next: base + 1, hashed: base - 1}
		}
	}
	for i, s := range r.systems {
		r.owners = append(r.owners, wire.Owns{System: i, Seat: wire.NoSeat, Due: s.DueAfter(base)})
	}
	r.handOver()
	r.relay.counters.started.Add(1)
	r.publish()
}

// release takes a member out, and sends it what it has missed of the log.
func (r *room) release(c *Conn, why wire.Reason) {
	if c.stage == playing {
		c.stage = gone
		r.unseat(c, why)
	}
	c.stage = gone
	c.pumpLog(maxBacklog / 2)
	c.following = false
	r.abandon(c)
	if c.seat != wire.NoSeat {
		s := &r.seats[c.seat]
		if s.holder = nil; why == wire.Quit || why == wire.Desynced {
			s.secret, s.kept = wire.Secret{}, 0
		} else if r.started {
			s.kept = r.now + r.relay.limits.JoinTimeout
		}
		// Before the start, a seat that nobody can reclaim is as good as new.
		s.used = r.started || s.secret != wire.Secret{}
	}
	r.relay.counters.members(c.seat).Add(-1)
	r.publish()
}

func (r *room) ending() *wire.Refuse {
	switch {
	case r.relay.stopped.Load(), r.relay.draining.Load() && !r.started:
		return refuse(wire.Draining, "the relay is shutting down: use another")
	case r.log.bytes > 2*r.relay.limits.LogBytes:
		return refuse(wire.TooFast, "the room's log passed twice its limit of %d bytes", r.relay.limits.LogBytes)
	case r.started && !r.any(playing, loading, catching):
		return refuse(wire.Ended, "no player is left in room %q", r.name)
	case len(r.members) == 0:
		return refuse(wire.Ended, "nobody is left")
	}
	return nil
}

func (r *room) end(refusal *wire.Refuse) {
	r.ended = true
	for c := range r.in(playing) {
		c.stage = watching // so that no leave is stamped
	}
	for _, c := range r.members {
		c.dismiss(refusal)
	}
	r.members, r.fetches, r.log = nil, nil, log{}
	r.relay.forget(r.name)
}
