package room

import (
	"fmt"
	"slices"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/internal/wire"
)

// debt is what the room is waiting for from one player. The zero value is nothing.
type debt struct {
	what string
	tick cadence.Tick
}

func (d debt) String() string { return fmt.Sprintf("the %s of tick %d", d.what, d.tick) }

// debtOf blames only a player that needs nothing from anyone else. A missing hash
// comes first, since the others may have stopped for want of an Agreed.
func (r *room) debtOf(c *Conn) debt {
	next := r.sealed + 1
	switch {
	case r.agreed.Tick < r.sealed:
		if c.hashed <= r.agreed.Tick {
			return debt{"hash", c.hashed + 1}
		}
	case r.paused != 0 && r.sealed == r.paused:
	case c.next == next:
		return debt{"input", next}
	case slices.ContainsFunc(r.owners, func(o wire.Owns) bool { return o.Seat == c.seat && o.Due == next }):
		return debt{"verdict", next}
	}
	return debt{}
}

func (r *room) blame() {
	for c := range r.in(playing) {
		if d := r.debtOf(c); d != c.debt {
			c.debt, c.debtSince = d, r.now
		}
	}
}

// expire removes the members whose time is up.
func (r *room) expire() {
	for _, c := range r.members {
		c.dismiss(r.overdue(c))
	}
}

func (r *room) overdue(c *Conn) *wire.Refuse {
	limits, spent := &r.relay.limits, r.now-c.since
	switch {
	case r.now-c.link.LastHeard() > limits.Timeout:
		return refuse(wire.Lost, "it was silent for %v", limits.Timeout)
	case c.broken || c.backlog() > 0 && r.now-c.read > limits.Timeout:
		return refuse(wire.Backlog, "it read nothing for %v", limits.Timeout)
	}
	switch c.stage {
	case playing:
		if c.debt != (debt{}) && r.now-c.debtSince > limits.Timeout && c.debt == r.debtOf(c) {
			return refuse(wire.TimedOut, "it held up %v for %v", c.debt, limits.Timeout)
		}
	case unready, ready:
		if spent > limits.LobbyTimeout {
			return refuse(wire.TimedOut, "it was not in the game after %v in the lobby", limits.LobbyTimeout)
		}
	case waiting:
		if spent > limits.JoinTimeout {
			return refuse(wire.NoSave, "no save came within %v", limits.JoinTimeout)
		}
	case loading, catching, accused:
		if spent > limits.JoinTimeout {
			return refuse(wire.TimedOut, "it did not catch up within %v", limits.JoinTimeout)
		}
	}
	return nil
}
