package room

import (
	"time"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/internal/wire"
)

// player is what a connection has contributed since Start or its latest Snapshot.
type player struct {
	first, next cadence.Tick // of its inputs
	hashed      cadence.Tick
	hashes      []uint64 // of the ticks after the agreed one, up to hashed
	caughtUp    bool

	debt      debt
	debtSince time.Duration

	lead, leadSpan int64 // the integral of its lead over microseconds, and how many
}

func (r *room) takeInput(c *Conn, m *wire.Input) *wire.Refuse {
	switch {
	case m.Seat != c.seat:
		return breach("seat %d sent an input for seat %d", c.seat, m.Seat)
	case m.Tick != c.next:
		return breach("it sent the input of tick %d, and that of %d was next", m.Tick, c.next)
	case m.Tick > r.sealed+wire.MaxAhead:
		return breach("its input of tick %d is more than %d ahead of the seal at %d", m.Tick, wire.MaxAhead, r.sealed)
	}
	payload := 0
	for _, o := range m.Orders {
		payload += orderBytes + len(o.Command) + len(o.Data)
	}
	if refusal := r.charge(c, m, m.Tick, payload); refusal != nil {
		return refusal
	}
	c.next, r.highest = c.next+1, max(r.highest, m.Tick)
	return nil
}

func (r *room) takeVerdict(c *Conn, m *wire.Verdict) *wire.Refuse {
	if m.System >= len(r.owners) {
		return breach("it sent a verdict of system %d, and there are %d", m.System, len(r.owners))
	}
	owner, system := &r.owners[m.System], r.systems[m.System]
	width := cadence.Tick(system.Width)
	switch {
	case m.Epoch < owner.Epoch:
		r.relay.counters.staleVerdicts.Add(1)
		return nil
	case m.Epoch > owner.Epoch || owner.Seat != c.seat:
		return breach("seat %d does not own system %q in epoch %d", c.seat, system.Name, m.Epoch)
	case m.Due != owner.Due:
		return breach("it sent the verdict of %q for tick %d, and that for %d was next", system.Name, m.Due, owner.Due)
	case m.Due > r.sealed+wire.MaxAhead+width:
		return breach("its verdict of %q for tick %d is too far ahead of the seal at %d", system.Name, m.Due, r.sealed)
	}
	if refusal := r.charge(c, m, m.Due, len(m.Block)); refusal != nil {
		return refusal
	}
	owner.Due += width
	return nil
}

// seal closes the ticks for which nothing is missing.
func (r *room) seal() {
	if !r.any(playing) {
		return
	}
	through := r.agreed.Tick + MaxUnagreed
	for c := range r.in(playing) {
		through = min(through, c.next-1)
	}
	for _, owner := range r.owners {
		through = min(through, owner.Due-1)
	}
	if r.paused != 0 {
		through = min(through, r.paused)
	}
	if through > r.sealed {
		r.relay.counters.ticks.Add(int64(through - r.sealed))
		r.sealed = through
		r.log.add(entry{message: &wire.Seal{Tick: through}, tick: through})
	}
}

// unsealed returns a tick for a stamp, which few players will have predicted yet.
func (r *room) unsealed() cadence.Tick { return max(r.sealed, r.highest) + 1 }

// seatPlayer stamps a player in, late enough that its first input holds nobody up.
func (r *room) seatPlayer(c *Conn) {
	trip := cadence.Tick(min(c.link.RTT(), time.Second) * time.Duration(r.terms.Rate) / time.Second)
	tick := max(r.unsealed()+min(trip+1, wire.MaxAhead/4), r.seats[c.seat].left+1)
	c.enter(playing)
	c.first, c.next, c.attempts = tick, tick, 0
	r.stamp(tick, &wire.Joined{Seat: c.seat, Tick: tick}, c)
	r.handOver()
}

// unseat stamps the leave of one that is no longer in the stage of playing.
func (r *room) unseat(c *Conn, why wire.Reason) {
	tick := c.next
	for i := range r.owners {
		if owner := &r.owners[i]; owner.Seat == c.seat {
			tick, owner.Seat = min(tick, owner.Due), wire.NoSeat
		}
	}
	tick = max(tick, c.first)
	// A joiner must get a void input only along with the Left that voids it.
	for i := range r.log.entries {
		if in, ok := r.log.entries[i].message.(*wire.Input); ok && in.Seat == c.seat && in.Tick > tick {
			r.log.entries[i].tick = tick
		}
	}
	r.seats[c.seat].left = tick
	r.stamp(tick, &wire.Left{Seat: c.seat, Tick: tick, Reason: why}, nil)
	r.handOver()
}

// handOver gives each system without an owner to the player that has fewest.
func (r *room) handOver() {
	var owned [wire.MaxSeats]int
	for _, owner := range r.owners {
		if owner.Seat != wire.NoSeat {
			owned[owner.Seat]++
		}
	}
	for i := range r.owners {
		owner := &r.owners[i]
		if owner.Seat != wire.NoSeat {
			continue
		}
		var heir *Conn
		for c := range r.in(playing) {
			if heir == nil || owned[c.seat] < owned[heir.seat] || owned[c.seat] == owned[heir.seat] && c.senior(heir) {
				heir = c
			}
		}
		if heir == nil {
			return
		}
		owned[heir.seat]++
		owner.Seat, owner.Epoch = heir.seat, owner.Epoch+1
		told := *owner
		r.log.add(entry{message: &told, tick: news})
	}
}

func (c *Conn) senior(other *Conn) bool {
	return c.first < other.first || c.first == other.first && c.seat < other.seat
}
