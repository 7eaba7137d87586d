package lockstep

import (
	"fmt"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/save"
	"github.com/shadowtick/shadowtick/ticklite"
)

// maxEvents bounds the unread events. Past half of it Rejected ones are left out,
// and past all of it the oldest are lost.
const maxEvents = 1024

// EventKind says what an Event tells of, and which of its fields are set.
type EventKind uint8

// The kinds of event.
const (
	// Welcomed: the relay let this peer in, at Seat. Status has the room's settings.
	Welcomed EventKind = iota + 1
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
	// Desynced: the hashes of Tick differ, and Seats are in the minority. With Tie
	// another group was as large, so nobody knows who is right. For a spectator that
	// alone differs, Seats is empty.
	Desynced
	// Diagnosed: Report has the fields in which this peer (A) and Seat (B) differ at
	// Tick. It follows Desynced, for the minority and for one of the majority.
	Diagnosed
	// Resynced: the simulation has loaded another peer's state of Tick.
	Resynced
	// Rejected: an order of Seat, or a block of System, for Tick was not valid for
	// this game, as Err says. Every peer leaves it out. This peer's own are not sent.
	Rejected
	// Warning: Err says what is amiss and what to set. The session goes on. If a window of
	// a System that this peer owns has failed, Err wraps the *harvester.Error. The next
	// failure is told only after a window has succeeded.
	Warning
	// Unsure: this peer sent Orders before it lost its seat, and cannot learn which of
	// them acted. They are not sent again. It plays again from Tick.
	Unsure
)

var kindNames = [...]string{
	"none", "welcomed", "refused", "started", "joined", "left", "paused", "resumed", "delay_changed",
	"handed_over", "desynced", "diagnosed", "resynced", "rejected", "warning", "unsure",
}

func (k EventKind) String() string {
	if int(k) >= len(kindNames) {
		return fmt.Sprintf("kind %d", k)
	}
	return kindNames[k]
}

// Event is news for the game. It arrives when the relay's word does, which may be
// before or after the simulation comes to its Tick.
type Event struct {
	Kind   EventKind
	Tick   cadence.Tick
	Seat   int
	Seats  []int
	Tie    bool
	Delay  int
	System string
	Orders []ticklite.Order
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
		if len(e.Seats) == 0 {
			return fmt.Sprintf("this peer differs from the room by tick %d", e.Tick)
		}
		return fmt.Sprintf("seats %v desynced at tick %d", e.Seats, e.Tick)
	case Diagnosed:
		return fmt.Sprintf("this peer against seat %d: %v", e.Seat, e.Report)
	case Rejected:
		return fmt.Sprintf("rejected from seat %d for tick %d: %v", e.Seat, e.Tick, e.Err)
	case Unsure:
		return fmt.Sprintf("%d orders from before tick %d may not have acted", len(e.Orders), e.Tick)
	default:
		return fmt.Sprintf("%v at tick %d", e.Kind, e.Tick)
	}
}

// Event takes the oldest event, if there is one.
func (s *Session) Event() (Event, bool) {
	if len(s.events) == 0 {
		return Event{}, false
	}
	e := s.events[0]
	s.events[0], s.events = Event{}, s.events[1:]
	return e, true
}

func (s *Session) tell(e Event) {
	if e.Kind == Rejected && len(s.events) >= maxEvents/2 {
		return
	}
	if len(s.events) == maxEvents {
		s.Event()
	}
	s.events = append(s.events, e)
}
