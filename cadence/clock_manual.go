package cadence

import (
	"context"
	"fmt"
	"math"
	"slices"
	"sync"
	"time"
)

// ManualClock is a [Clock] for tests, which moves only when it is told to.
type ManualClock struct {
	mu     sync.Mutex
	now    time.Duration
	alarms []alarm
	added  chan struct{} // if not nil, closed when the next alarm is set
}

type alarm struct {
	at time.Duration
	c  chan time.Time
}

// NewManualClock returns a clock that stands at 0.
func NewManualClock() *ManualClock { return new(ManualClock) }

// Now returns the sum of the advances so far.
func (m *ManualClock) Now() time.Duration {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.now
}

// After returns a channel that receives once the clock has advanced by d, or
// at once if d <= 0.
func (m *ManualClock) After(d time.Duration) (c <-chan time.Time, stop func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.set(m.later(d))
}

// Advance moves the clock on by d, if d is positive, and ends the waits that are due.
func (m *ManualClock) Advance(d time.Duration) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.now = m.later(d)
	m.ring()
}

// AwaitWaiters blocks until at least n waits are pending, which means begun
// and neither due nor stopped, or until ctx ends. Call it before Advance to be
// sure that another goroutine has reached its wait.
func (m *ManualClock) AwaitWaiters(ctx context.Context, n int) error {
	for {
		m.mu.Lock()
		if m.added == nil {
			m.added = make(chan struct{})
		}
		pending, added := len(m.alarms), m.added
		m.mu.Unlock()
		if pending >= n {
			return nil
		}
		select {
		case <-added:
		case <-ctx.Done():
			return fmt.Errorf("cadence: %d of %d waiters reached the clock: %w", pending, n, ctx.Err())
		}
	}
}

func (m *ManualClock) later(d time.Duration) time.Duration {
	return m.now + min(max(d, 0), math.MaxInt64-m.now)
}

func (m *ManualClock) set(deadline time.Duration) (c <-chan time.Time, stop func()) {
	a := alarm{deadline, make(chan time.Time, 1)}
	m.alarms = append(m.alarms, a)
	m.ring()
	if m.added != nil {
		close(m.added)
		m.added = nil
	}
	return a.c, func() {
		m.mu.Lock()
		defer m.mu.Unlock()
		m.alarms = slices.DeleteFunc(m.alarms, func(b alarm) bool { return a == b })
	}
}

func (m *ManualClock) ring() {
	m.alarms = slices.DeleteFunc(m.alarms, func(a alarm) bool {
		if a.at > m.now {
			return false
		}
		a.c <- time.Time{}.Add(m.now)
		return true
	})
}
