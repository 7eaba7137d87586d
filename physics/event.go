package physics

import (
	"cmp"
	"iter"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/store"
)

// EventKind says what an Event reports.
type EventKind uint32

// Ends sort first, so a shape that is replaced in one step ends its old contact
// before it begins a new one.
const (
	// ContactEnd follows a ContactBegin once the shapes part or one is removed.
	ContactEnd EventKind = iota + 1
	// SensorEnd follows a SensorBegin in the same way.
	SensorEnd
	// ContactBegin reports that two solid shapes touch. A is the lower id.
	ContactBegin
	// SensorBegin reports that a shape of B overlaps a sensor of A.
	SensorBegin
	// LeftWorld reports that A was stopped at MaxCoordinate.
	LeftWorld
	// TooFast reports that A was slowed to MaxSpeed or MaxSpin.
	TooFast
)

// String returns the kind in words, as in "contact begin".
func (k EventKind) String() string {
	return nameOf(uint32(k), "no event", "contact end", "sensor end", "contact begin", "sensor begin", "left world", "too fast")
}

// Event is something that a step found. It is plain data.
type Event struct {
	// A and B are the bodies, which may since have been removed. LeftWorld and
	// TooFast have no B.
	A, B entity.ID
	// Point is where the shapes meet, and Normal points from A to B. In an end,
	// Point is that of A which is closest to B, and both are zero if a shape was
	// removed.
	Point, Normal fixed.Vec
	// Impulse is what pushed the bodies apart along Normal in the step of a
	// ContactBegin, in newton seconds.
	Impulse        fixed.Q32
	Kind           EventKind
	ShapeA, ShapeB ShapeNumber
}

func compareEvents(a, b Event) int {
	if a.A != b.A {
		return cmp.Compare(a.A, b.A)
	}
	return cmp.Or(cmp.Compare(a.B, b.B), cmp.Compare(a.ShapeA, b.ShapeA), cmp.Compare(a.ShapeB, b.ShapeB), cmp.Compare(a.Kind, b.Kind))
}

// Events yields the events of the step that made this state, sorted by A, B,
// ShapeA, ShapeB and Kind. A step finds contacts and overlaps before it moves
// the bodies.
func (s Space) Events() iter.Seq[Event] {
	return func(yield func(Event) bool) { s.events(s.at, yield) }
}

// EventsAt is Events for an earlier state. It reaches back Config.Lookback
// ticks, and in a system's window over the whole width, and panics past that.
func (s Space) EventsAt(tick cadence.Tick) iter.Seq[Event] {
	return func(yield func(Event) bool) { s.events(s.past(tick, s.access.Recent), yield) }
}

func (s Space) events(at *store.Snapshot, yield func(Event) bool) {
	for i := 0; ; i++ {
		events := worldOf(s).events.In(at)
		if i >= events.Len() || !yield(*events.At(i)) {
			return
		}
	}
}
