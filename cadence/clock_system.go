package cadence

import "time"

// SystemClock returns the machine's monotonic clock, counting from this call.
func SystemClock() Clock { return systemClock{time.Now()} }

type systemClock struct{ origin time.Time }

func (c systemClock) Now() time.Duration { return time.Since(c.origin) }

func (systemClock) After(d time.Duration) (c <-chan time.Time, stop func()) {
	timer := time.NewTimer(d)
	return timer.C, func() { timer.Stop() }
}

// ReusableAfter returns an After that does not allocate, for one wait at a time.
func (systemClock) ReusableAfter() func(time.Duration) (<-chan time.Time, func()) {
	timer := time.NewTimer(time.Hour)
	stop := func() { timer.Stop() }
	stop()
	return func(d time.Duration) (<-chan time.Time, func()) {
		timer.Reset(d)
		return timer.C, stop
	}
}
