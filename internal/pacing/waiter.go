package pacing

import (
	"cmp"
	"fmt"
	"runtime"
	"time"

	"github.com/shadowtick/shadowtick/cadence"
)

// DefaultSpin is how long a [Waiter] spins before a deadline.
const DefaultSpin = 1200 * time.Microsecond

// napMargin is how long before a deadline a nap is to end.
const napMargin = 200 * time.Microsecond

// Waiter waits for deadlines. A sleep can overshoot by a millisecond, so it
// wakes early and spins for the rest. It serves one goroutine at a time, and on
// the system clock allocates nothing.
type Waiter struct {
	clock cadence.Clock
	spin  time.Duration
	nap   func(time.Duration) // if not nil, takes the place of all but the end of the spin
	alarm func(deadline time.Duration) (<-chan time.Time, func())
}

// NewWaiter returns a Waiter on clock that spins for the last spin of each
// wait: 0 means DefaultSpin, and cadence.NoSpin only sleeps. It spins on the system
// clock alone, and never in WebAssembly, where that would block the only thread.
//
// With 0 on Linux, it spends all but the last 0.2 ms of that time in the kernel's
// own sleep, which is finer and delays an interrupt by up to a millisecond.
func NewWaiter(clock cadence.Clock, spin time.Duration) (*Waiter, error) {
	if spin != cadence.NoSpin && (spin < 0 || spin > cadence.MaxSpin) {
		return nil, fmt.Errorf("cadence: a spin of %v is out of range: use up to %v, 0 for %v, or NoSpin",
			spin, cadence.MaxSpin, DefaultSpin)
	}
	w, after := &Waiter{clock: clock}, clock.After
	switch c := clock.(type) {
	case *cadence.ManualClock:
		w.alarm = func(deadline time.Duration) (<-chan time.Time, func()) { return manualAlarm(c, deadline) }
		return w, nil
	case systemClock:
		after = c.ReusableAfter()
		if spin != cadence.NoSpin && runtime.GOARCH != "wasm" {
			w.spin = cmp.Or(spin, DefaultSpin)
		}
		if spin == 0 {
			w.nap = systemNap()
		}
	}
	w.alarm = func(deadline time.Duration) (<-chan time.Time, func()) { return after(deadline - clock.Now()) }
	return w, nil
}

// systemClock is what cadence.SystemClock returns.
type systemClock interface {
	ReusableAfter() func(time.Duration) (<-chan time.Time, func())
}

// manualAlarm rings at a deadline, which a concurrent Advance cannot displace.
func manualAlarm(c *cadence.ManualClock, deadline time.Duration) (<-chan time.Time, func()) {
	for {
		now := c.Now()
		rung, stop := c.After(deadline - now)
		if c.Now() == now {
			return rung, stop
		}
		stop()
	}
}

// Wait returns true once the clock has reached deadline, or false as soon as it
// can receive from interrupt, which may be nil. It looks at interrupt first, so
// a loop that is always late can still be stopped.
func (w *Waiter) Wait(deadline time.Duration, interrupt <-chan struct{}) bool {
	for {
		select {
		case <-interrupt:
			return false
		default:
		}
		now := w.clock.Now()
		if now >= deadline {
			return true
		}
		if wake := deadline - w.spin; now < wake {
			rung, stop := w.alarm(wake)
			select {
			case <-rung:
				stop()
			case <-interrupt:
				stop()
				return false
			}
		} else if left := deadline - now - napMargin; left > 0 && w.nap != nil {
			w.nap(left)
		}
	}
}
