package abi

import (
	"sync"
	"time"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/pacing"
)

// MaxOwed is the most time that waits to be turned into steps. Any more is lost.
const MaxOwed = 250 * time.Millisecond

// pace turns time into steps. The time is the host's or, while the busy worker
// runs, a clock's.
type pace struct {
	mu      sync.Mutex
	pacer   *pacing.Pacer
	spent   time.Duration // the pacer's present
	owed    time.Duration
	claimed bool // a tick was taken from the pacer, and its step has not been

	clock cadence.Clock // nil without a worker
	read  time.Duration // from it
	nudge chan struct{} // tells the worker of a change
}

func (p *pace) add(elapsed time.Duration) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.owe(elapsed)
}

func (p *pace) owe(elapsed time.Duration) { p.owed += min(elapsed, MaxOwed-p.owed) }

// claim spends time up to the next tick.
func (p *pace) claim() {
	if p.clock != nil {
		now := p.clock.Now()
		// A wait for one slow tick may be longer than what can be owed.
		p.owed, p.read = p.owed+now-p.read, now
	}
	if !p.claimed || p.pacer.Paused() {
		used := min(p.owed, p.pacer.Deadline()-p.spent)
		p.spent, p.owed = p.spent+used, p.owed-used
		_, due := p.pacer.Take(p.spent)
		p.claimed = p.claimed || due
	}
	p.owed = min(p.owed, MaxOwed)
}

// due reports whether a step is due, until stepped is called. If none is, it says when
// one will be on the worker's clock.
func (p *pace) due() (_ bool, next time.Duration) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.claim(); p.pacer.Paused() {
		return false, pacing.Never
	}
	return p.claimed, p.read + p.pacer.Deadline() - p.spent
}

func (p *pace) stepped() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.claimed = false
}

// keep makes a clock the source of time, or for nil the host. What was owed is lost.
func (p *pace) keep(clock cadence.Clock, nudge chan struct{}) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.clock, p.nudge, p.owed, p.claimed = clock, nudge, 0, false; clock != nil {
		p.read = clock.Now()
	}
}

func (p *pace) kept() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.clock != nil
}

func (p *pace) setScale(scale fixed.Q32) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.claim() // the time so far passed at the old scale
	defer signal(p.nudge)
	if scale == 0 {
		p.pacer.Pause(p.spent)
		return nil
	}
	if p.pacer.SetScale(p.spent, scale) != nil {
		return Invalid.Errorf("a time scale of %v is out of range: use 1/1024 to 1024, where ST_ONE is real time, or 0 to pause", scale)
	}
	p.pacer.Resume(p.spent)
	return nil
}

func signal(c chan struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

// WorldScale is st_world_scale.
func WorldScale(h World, scale fixed.Q32) error {
	w, err := ownWorld(h)
	if err != nil {
		return err
	}
	return w.pace.setScale(scale)
}
