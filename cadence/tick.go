package cadence

import (
	"fmt"
	"time"
)

// Tick is the number of a state: state t is the world after t steps.
type Tick int64

// Tick rates, in steps a second.
const (
	DefaultRate = 120
	MaxRate     = 1000
)

// CheckRate returns an error unless 1 <= rate <= MaxRate.
func CheckRate(rate int) error {
	if rate < 1 || rate > MaxRate {
		return fmt.Errorf("cadence: a tick rate of %d Hz is out of range: use 1 to %d", rate, MaxRate)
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
