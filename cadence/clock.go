package cadence

import "time"

// Clock is a source of time, safe for use from many goroutines. It decides
// when steps run, never what they compute.
type Clock interface {
	// Now returns the time since an arbitrary origin. It never decreases.
	Now() time.Duration
	// After returns a channel that receives once, when d has passed; the value
	// means nothing. Calling stop, any number of times, gives up the wait.
	After(d time.Duration) (c <-chan time.Time, stop func())
}
