package lockstep

import (
	"fmt"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/save"
)

// Kind says what an Event tells of, and which of its fields are set.
type Kind uint8

// The kinds of event.
const (
	// Welcomed: the relay let this peer in, at Seat. Status has the room's settings.
	Welcomed Kind = iota + 1
	// Refused: this peer may not enter, for the reason in Err. The session has ended.
	Refused
	// Started: Session.Sim is there, at Tick. It is 0 except for a late joiner.
	Started
	// Joined: Seat plays from the step that makes Tick.
	Joined
	// Left: Seat is absent from the step that makes Tick, for the reason in Err.
	Left
	// Paused: the room stops at Tick.
	Paused
	// Resumed: the room goes on.
	Resumed
	// DelayChanged: from Tick on, the input delay is Delay.
	DelayChanged
	// HandedOver: Seat runs the owned System, from its expiry at Tick.
	HandedOver
	// Desynced: the hashes of Tick differ, and Seats are in the minority. Report has
	// the fields, for a peer that got the other side's save.
	Desynced
	// Resynced: the simulation has loaded another peer's state of Tick.
	Resynced
	// Rejected: an order of Seat, or a block of System, for Tick was not valid for
	// this game, as Err says. Every peer leaves it out.
	Rejected
	// Warning: Err says what is amiss and what to set. The session goes on.
	Warning
)

var kindNames = [...]string{
	"none", "welcomed", "refused", "started", "joined", "left", "paused", "resumed", "delay changed",
	"handed over", "desynced", "resynced", "rejected", "warning",
}

func (k Kind) String() string {
	if int(k) >= len(kindNames) {
		return fmt.Sprintf("kind %d", k)
	}
	return kindNames[k]
}

// Event is news for the game. It arrives when the relay's word does, which may be
// before or after the simulation comes to its Tick.
type Event struct {
	Kind   Kind
	Tick   cadence.Tick
	Seat   int
	Seats  []int
	Delay  int
	System string
	Report *save.Desync
	Err    error
}

// String gives the event in words, for a log.
func (e Event) String() string {
	switch e.Kind {
	case Welcomed:
		if e.Seat == NoSeat {
			return "welcomed as a spectator"
		}
		return fmt.Sprintf("welcomed to seat %d", e.Seat)
	case Refused, Warning:
		return fmt.Sprintf("%v: %v", e.Kind, e.Err)
	case Joined:
		return fmt.Sprintf("seat %d joined at tick %d", e.Seat, e.Tick)
	case Left:
		return fmt.Sprintf("seat %d left at tick %d: %v", e.Seat, e.Tick, e.Err)
	case Resumed:
		return e.Kind.String()
	case DelayChanged:
		return fmt.Sprintf("the delay is %d from tick %d", e.Delay, e.Tick)
	case HandedOver:
		return fmt.Sprintf("seat %d runs system %q from tick %d", e.Seat, e.System, e.Tick)
	case Desynced:
		if e.Report == nil {
			return fmt.Sprintf("seats %v desynced at tick %d", e.Seats, e.Tick)
		}
		return fmt.Sprintf("seats %v desynced: %v", e.Seats, e.Report)
	case Rejected:
		return fmt.Sprintf("rejected from seat %d for tick %d: %v", e.Seat, e.Tick, e.Err)
	default:
		return fmt.Sprintf("%v at tick %d", e.Kind, e.Tick)
	}
}
