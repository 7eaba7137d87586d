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
	// Seat is this peer's player number in the simulation's inputs, or NoSeat.
	Seat   int
	Ticket Ticket

	// The room's settings. Meta must not be changed.
	Players, Delay, Depth int
	Meta                  []byte
	Paused                bool

	// Tick is the simulation's. Those after Confirmed are predicted. Agreed is the
	// last whose hash the room has compared, and Hash is that hash.
	Tick, Confirmed, Agreed cadence.Tick
	Hash                    uint64

	// RTT is the round trip to the relay.
	RTT time.Duration
	// Rollbacks counts corrections, and Resimulated the steps that they took again.
	Rollbacks, Resimulated int64
	// Stalls counts the ticks that could not be made when they were due.
	Stalls int64
}
