package pacing

import (
	"cmp"
	"fmt"
	"math"
	"math/bits"
	"time"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/fixed"
)

// Never is the deadline of a paused [Pacer]. A [Waiter] waits for it until interrupted.
const Never = time.Duration(math.MaxInt64)

// tickWork is the progress that makes one tick. A nanosecond adds rate*scale,
// so progress is a whole number at every rate and scale, and nothing drifts.
const tickWork = uint64(time.Second) * uint64(fixed.One)

// Pacer decides when ticks are due. It has no clock: callers give it the time,
// and a time earlier than one given before counts as that one. It is not safe
// for concurrent use.
//
// At scale 1, tick n is due n/rate seconds after the start, rounded up to a
// nanosecond, however late the ticks before it ran.
type Pacer struct {
	rate, catchUp uint64
	scale         fixed.Q32
	paused        bool
	now           time.Duration // the time up to which progress is counted
	progress      uint64        // toward the next tick, below tickWork
	owed          uint64        // ticks due and not taken, at most catchUp
	dropped       int64
}

// NewPacer returns a Pacer whose first tick is due one period after now. When
// more than catchUp ticks are overdue (0 means cadence.DefaultCatchUp), it drops the
// oldest: the simulation skips no step, but falls behind the clock.
func NewPacer(rate, catchUp int, now time.Duration) (*Pacer, error) {
	if err := CheckRate(rate); err != nil {
		return nil, err
	}
	if catchUp < 0 || catchUp > cadence.MaxCatchUp {
		return nil, fmt.Errorf("cadence: a catch-up of %d ticks is out of range: use 1 to %d, or 0 for %d",
			catchUp, cadence.MaxCatchUp, cadence.DefaultCatchUp)
	}
	return &Pacer{rate: uint64(rate), catchUp: uint64(cmp.Or(catchUp, cadence.DefaultCatchUp)), scale: fixed.One, now: now}, nil
}

// Take claims the oldest tick that is due at now, if there is one, and says how
// long ago it fell due. Pauses do not count, and the present scale applies.
func (p *Pacer) Take(now time.Duration) (late time.Duration, ok bool) {
	p.advance(now)
	if p.paused || p.owed == 0 {
		return 0, false
	}
	late = p.lateness()
	p.owed--
	return late, true
}

// Deadline returns when the next tick is due, which is in the past while
// catching up, and Never while paused.
func (p *Pacer) Deadline() time.Duration {
	switch {
	case p.paused:
		return Never
	case p.owed > 0:
		return p.now - p.lateness()
	}
	wait := time.Duration((tickWork - p.progress + p.speed() - 1) / p.speed())
	return min(p.now, Never-wait) + wait
}

// Dropped returns how many ticks have been given up to bound the catch-up.
func (p *Pacer) Dropped() int64 { return p.dropped }

// Pause stops time at now. It does nothing if the Pacer is paused already.
func (p *Pacer) Pause(now time.Duration) {
	p.advance(now)
	p.paused = true
}

// Resume carries on from the point in the tick where Pause stopped. It does
// nothing if the Pacer is running.
func (p *Pacer) Resume(now time.Duration) {
	p.advance(now)
	p.paused = false
}

// Paused reports whether time is stopped.
func (p *Pacer) Paused() bool { return p.paused }

// Scale returns the time scale, at first fixed.One.
func (p *Pacer) Scale() fixed.Q32 { return p.scale }

// SetScale makes ticks come scale times as often as the rate, from now on. The
// part of the current tick that has passed is kept.
func (p *Pacer) SetScale(now time.Duration, scale fixed.Q32) error {
	if err := CheckScale(scale); err != nil {
		return err
	}
	p.advance(now)
	p.scale = scale
	return nil
}

// CheckScale returns an error unless cadence.MinScale <= scale <= cadence.MaxScale.
func CheckScale(scale fixed.Q32) error {
	if scale < cadence.MinScale || scale > cadence.MaxScale {
		return fmt.Errorf("cadence: a time scale of %v is out of range: use %v to %v (fixed.One is real time), or pause",
			scale, cadence.MinScale, cadence.MaxScale)
	}
	return nil
}

// speed returns the progress that one nanosecond makes, below 2^52.
func (p *Pacer) speed() uint64 { return p.rate * uint64(p.scale) }

func (p *Pacer) advance(now time.Duration) {
	if now <= p.now {
		return
	}
	elapsed := uint64(now - p.now)
	p.now = now
	if p.paused {
		return
	}
	hi, lo := bits.Mul64(elapsed, p.speed())
	lo, carry := bits.Add64(lo, p.progress, 0)
	var due uint64
	due, p.progress = bits.Div64(hi+carry, lo, tickWork)
	due += p.owed
	p.owed = min(due, p.catchUp)
	p.dropped += int64(due - p.owed)
}

// lateness returns the age of the oldest owed tick.
func (p *Pacer) lateness() time.Duration {
	hi, lo := bits.Mul64(p.owed-1, tickWork)
	lo, carry := bits.Add64(lo, p.progress, 0)
	age, _ := bits.Div64(hi+carry, lo, p.speed())
	return time.Duration(age)
}
