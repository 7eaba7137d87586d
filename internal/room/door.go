package room

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"fmt"
	"slices"
	"strings"

	"github.com/shadowtick/shadowtick/internal/wire"
)

// knock answers a Hello. If it lets the connection in, the room stays locked.
func (c *Conn) knock(h *wire.Hello) *wire.Refuse {
	if h.Room == "" {
		return refuse(wire.BadTerms, "a room needs a name")
	}
	if h.Spectate && h.Secret != (wire.Secret{}) {
		return refuse(wire.BadTerms, "a spectator has no seat to reclaim: leave out the secret")
	}
	slices.SortFunc(h.Rules, func(a, b wire.Rule) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Value, b.Value))
	})
	r, refusal := c.relay.lockRoom(h, c.now)
	if refusal != nil {
		return refusal
	}
	r.pass(c.now)
	if refusal = r.checkGame(h); refusal == nil {
		c.seat, refusal = r.place(h)
	}
	if refusal != nil {
		r.mu.Unlock()
		return refusal
	}
	welcome := &wire.Welcome{Seat: c.seat, Terms: r.terms}
	if c.seat != wire.NoSeat {
		s := &r.seats[c.seat]
		if s.holder != nil {
			s.holder.dismiss(refuse(wire.Replaced, "its seat was reclaimed from another connection"))
		}
		if s.secret = h.Secret; s.secret == (wire.Secret{}) {
			_, _ = rand.Read(s.secret[:]) // it never fails
		}
		s.holder, s.used, welcome.Secret, welcome.Left, welcome.Timeout = c, true, s.secret, s.left, r.relay.limits.Timeout
	}
	c.room, c.now, r.members = r, r.now, append(r.members, c)
	c.relay.counters.members(c.seat).Add(1)
	c.enter(unready)
	c.send(welcome)
	r.publish()
	return nil
}

func (r *Relay) checkTerms(h *wire.Hello) *wire.Refuse {
	switch t := h.Terms; {
	case t.Seats != 0 && t.Seats < t.Players:
		return refuse(wire.BadTerms, "%d players do not fit in %d seats", t.Players, t.Seats)
	case max(t.Seats, t.Players) > r.limits.Seats:
		return refuse(wire.BadTerms, "a room here has at most %d seats, not %d", r.limits.Seats, max(t.Seats, t.Players))
	case t.Rate == 0:
		return refuse(wire.BadTerms, "a room needs a tick rate")
	case t.Base > wire.MaxTick/2:
		return refuse(wire.BadTerms, "a game cannot start after tick %d", int64(wire.MaxTick/2))
	}
	return nil
}

// checkGame tries the token first, so that a stranger learns nothing of the rules.
func (r *room) checkGame(h *wire.Hello) *wire.Refuse {
	token := sha256.Sum256([]byte(h.Token)) // of one length, so that the time taken tells nothing
	if subtle.ConstantTimeCompare(token[:], r.token[:]) != 1 {
		return refuse(wire.BadToken, "room %q has another token", r.name)
	}
	names, lines := differences(h.Rules, r.rules)
	switch {
	case slices.Equal(names, []string{wire.FloatRule}):
		return refuse(wire.OtherFloats, "this build's floats differ from the room's: %s; use the same build, or the portable solver", lines[0])
	case len(names) > 0:
		return refuse(wire.OtherRules, "its rules differ from the room's: %s", strings.Join(lines, "; "))
	case !slices.Equal(h.Systems, r.systems):
		return refuse(wire.OtherRules, "its owned systems are %v, and the room's are %v", h.Systems, r.systems)
	}
	return nil
}

// differences compares two lists that are sorted by name.
func differences(theirs, ours []wire.Rule) (names, lines []string) {
	note := func(name, format string, args ...any) {
		names, lines = append(names, name), append(lines, fmt.Sprintf("%.128q ", name)+fmt.Sprintf(format, args...))
	}
	for len(theirs)+len(ours) > 0 {
		switch {
		case len(ours) == 0 || len(theirs) > 0 && theirs[0].Name < ours[0].Name:
			note(theirs[0].Name, "is not in the room")
			theirs = theirs[1:]
		case len(theirs) == 0 || ours[0].Name < theirs[0].Name:
			note(ours[0].Name, "is only in the room")
			ours = ours[1:]
		default:
			if theirs[0] != ours[0] {
				note(ours[0].Name, "is %.128q, and %.128q in the room", theirs[0].Value, ours[0].Value)
			}
			theirs, ours = theirs[1:], ours[1:]
		}
	}
	return names, lines
}

// place chooses a seat, and changes nothing.
func (r *room) place(h *wire.Hello) (int, *wire.Refuse) {
	if h.Spectate {
		if limit := r.relay.limits.Spectators; r.listing.Load().Spectators >= limit {
			return wire.NoSeat, refuse(wire.Full, "room %q has its limit of %d spectators", r.name, limit)
		}
		return wire.NoSeat, nil
	}
	if h.Secret != (wire.Secret{}) {
		if h.Seat < 0 || h.Seat >= len(r.seats) || subtle.ConstantTimeCompare(h.Secret[:], r.seats[h.Seat].secret[:]) != 1 {
			return wire.NoSeat, refuse(wire.BadSecret, "that is not the secret of seat %d: join as a newcomer", h.Seat)
		}
		return h.Seat, nil
	}
	// A seat that was left is kept for its player as long as there is another, and one
	// that was lost for a while even if there is not.
	free := slices.IndexFunc(r.seats, func(s seat) bool { return !s.used })
	if free < 0 {
		free = slices.IndexFunc(r.seats, func(s seat) bool { return s.holder == nil && r.now >= s.kept })
	}
	if free < 0 {
		return wire.NoSeat, refuse(wire.Full, "all %d seats of room %q are taken: spectate, or try later", len(r.seats), r.name)
	}
	return free, nil
}
