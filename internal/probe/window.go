package probe

import (
	"sync/atomic"
	"time"

	"github.com/shadowtick/shadowtick/cadence"
)

// Source is a system, or a kind of job, whose Width is the longest it may be given.
type Source struct {
	Name       string
	Width, Lag int
	Owned, Job bool
}

// Event is a turn in a window's life.
type Event uint8

// The events. Cancelled also follows Dropped and Failed.
const (
	Opened Event = iota
	Stalled
	Issued
	Dropped
	Failed
	Cancelled
)

// Window is an event in the life of one window.
type Window struct {
	Event Event
	// Source is an index in Subject.Sources, and Job is 0 for a system.
	Source    int
	Job       uint64
	View, Due cadence.Tick
	// Call is nil if the block came in a verdict, or the window never started.
	Call *Call
	// Waited is whether a step has waited for the call, and Since from when.
	Waited bool
	Since  time.Duration

	// The rest are for Issued, and never change. Skipped is ascending, and counts
	// through the block's Requests, which leave out requirements.
	Block    []byte
	Requests int
	Skipped  []int
}

// Call is the timing of one call of a system or job. It is safe from any goroutine.
type Call struct {
	think, ended time.Duration
	returned     atomic.Bool
}

// Return records the end of the call. It must happen at most once.
func (c *Call) Return(think, ended time.Duration) {
	c.think, c.ended = think, ended
	c.returned.Store(true)
}

// Returned gives how long the call took and when it ended, if it has.
func (c *Call) Returned() (think, ended time.Duration, ok bool) {
	if c == nil || !c.returned.Load() {
		return 0, 0, false
	}
	return c.think, c.ended, true
}
