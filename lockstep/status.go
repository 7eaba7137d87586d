package lockstep

import (
	"fmt"
	"time"

	"github.com/shadowtick/shadowtick/cadence"
)

// NoSeat is the seat of a spectator, and of a peer that is not in a room.
const NoSeat = -1

// Phase is how far a session has come.
type Phase uint8

// The phases.
const (
	Connecting Phase = iota // the relay has not answered yet
	Waiting                 // in the room, which has not started
	CatchingUp              // getting a save, or simulating the ticks since
	Playing                 // or spectating, or paused
	Finished                // the room agrees on the hash of Config.LastTick
	Ended                   // Advance returns the reason
)

func (p Phase) String() string {
	if p > Ended {
		return fmt.Sprintf("phase %d", p)
	}
	return [...]string{"connecting", "waiting", "catching up", "playing", "finished", "ended"}[p]
}

// Status is a session at one moment.
type Status struct {
	Phase Phase
	// Seat is this peer's place in the room, or NoSeat. A seat's number is the player
	// number that the simulation knows it by, as in View.Held and Sender.Player.
	Seat   int
	Ticket Ticket

	// The room's settings. Meta must not be changed.
	Players, Seats, Delay, Depth int
	Meta                         []byte
	Paused                       bool

	// Tick is the simulation's. Those after Confirmed are predicted. Agreed is the
	// last of the rest whose hash the room has compared, and Hash is that hash.
	Tick, Confirmed, Agreed cadence.Tick
	Hash                    uint64

	// RTT is the round trip to the relay.
	RTT time.Duration
	// Rollbacks counts corrections, and Resimulated the steps that they took again.
	Rollbacks, Resimulated int64
	// Stalls counts the ticks that could not be made when they were due.
	Stalls int64
}

// Status returns where the session stands.
func (s *Session) Status() Status {
	st := Status{
		Phase: s.phase(), Seat: s.ticket.Seat, Ticket: s.ticket,
		Players: s.terms.Players, Seats: s.terms.Seats, Delay: s.delay, Depth: s.terms.Depth, Meta: s.terms.Meta, Paused: s.pause != 0,
		Confirmed: s.confirmed, Agreed: s.checked.Tick, Hash: s.checked.Hash,
		RTT: s.conn.link.RTT(), Rollbacks: s.rollbacks, Resimulated: s.resimulated, Stalls: s.stalls,
	}
	if s.sim != nil {
		st.Tick = s.sim.Tick()
	}
	return st
}

func (s *Session) phase() Phase {
	switch {
	case s.err != nil:
		return Ended
	case s.stage == greeting:
		return Connecting
	case s.stage == waiting:
		return Waiting
	case s.stage == loading:
		return CatchingUp
	case s.finished():
		return Finished
	case s.stage == seated || s.stage == following && s.config.Spectate:
		return Playing
	}
	return CatchingUp
}
