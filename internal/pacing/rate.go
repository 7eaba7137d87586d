// Package pacing works out when windows start and when steps are due.
//
// A [Window] is a rule of the game. The rest affects only timing: a [Pacer]
// works out deadlines, a [Waiter] waits for them on a clock, and together they
// make a fixed-rate loop:
//
//	for waiter.Wait(pacer.Deadline(), ctx.Done()) {
//		if _, ok := pacer.Take(clock.Now()); ok {
//			step()
//		}
//	}
package pacing

import (
	"fmt"
	"time"

	"github.com/shadowtick/shadowtick/cadence"
)

// CheckRate returns an error unless 1 <= rate <= cadence.MaxRate.
func CheckRate(rate int) error {
	if rate < 1 || rate > cadence.MaxRate {
		return fmt.Errorf("cadence: a tick rate of %d Hz is out of range: use 1 to %d", rate, cadence.MaxRate)
	}
	return nil
}

// periods returns how long n ticks last, rounded down, or 0 without a rate.
func periods(n, rate int) time.Duration {
	if rate < 1 {
		return 0
	}
	return time.Duration(n) * time.Second / time.Duration(rate)
}
