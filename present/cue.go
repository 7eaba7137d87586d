package present

import (
	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/ticklite"
)

// Limits on the cues that wait for a frame. Past either, the oldest are lost.
const (
	MaxCueBacklog      = 1 << 14
	MaxCueBacklogBytes = 4 << 20 // of their values together
)

// CueStatus is what has become of a cue.
type CueStatus uint8

// A cue is Predicted once, and then once either Confirmed or Cancelled.
const (
	Predicted CueStatus = iota + 1 // a step emitted it
	Confirmed                      // its tick became final with it
	Cancelled                      // its tick was simulated again without it, or a load or rewind came first
)

// String returns the status in a word.
func (s CueStatus) String() string {
	if s < Predicted || s > Cancelled {
		return "unknown"
	}
	return [...]string{Predicted: "predicted", Confirmed: "confirmed", Cancelled: "cancelled"}[s]
}

// CueID names a cue for as long as a stage lasts. It is never zero or reused.
type CueID uint64

// CueEvent is news of one cue.
type CueEvent struct {
	ID     CueID
	Status CueStatus
	// Moot marks both events of a cue that was cancelled before any frame had it.
	// They come together, and nothing need be played.
	Moot bool
	// Tick is the state that the cue came with.
	Tick cadence.Tick
	// Emission is the cue as it was last simulated, so a confirmation has the final
	// value. Pass it to the cue's Value.
	ticklite.Emission
}

// CueLoss tells of cues that were dropped because no frame took them in time. No
// event of theirs is ever told. A cue that a frame has predicted is never lost.
type CueLoss struct {
	Count int64
	// First and Last bound their ticks.
	First, Last cadence.Tick
}

func (l *CueLoss) add(tick cadence.Tick) {
	if l.Count++; l.Count == 1 {
		l.First, l.Last = tick, tick
	}
	l.First, l.Last = min(l.First, tick), max(l.Last, tick)
}
