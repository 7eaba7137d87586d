package present

import (
	"math"
	"slices"
)

// Times here are in seconds, and moments in ticks.
const (
	// The arrivals that are remembered: at most mostArrivals, and past
	// fewestArrivals none older than memory.
	mostArrivals, fewestArrivals, memory = 256, 24, 3.0
	// unevenness is how far off its time a tick may come and still count as jitter,
	// unless ticks are further apart than this anyway.
	unevenness = 0.1
	// margin is kept in hand, in ticks, beyond the latest arrival remembered.
	margin = 0.2
	// longFrame bounds how much of a frame's length counts as a tick's lateness.
	longFrame = 0.02
	// The gap to the target closes with a time constant of easeTime or easeTicks,
	// whichever is longer.
	easeTime, easeTicks = 0.5, 5.0
)

// arrival is a frame that found new ticks.
type arrival struct {
	time, newest float64
	// Until waited, there was nothing to show past had.
	waited, had float64
}

// playhead is the moment that is shown. It is told no time scale: it fits a line to
// the arrivals of ticks, and eases towards the parallel that none was too late for.
type playhead struct {
	moment, newest float64
	time           float64
	speed          float64 // ticks a second

	arrivals []arrival
	mean     arrival
	// batch is the usual number of ticks in an arrival.
	batch float64
	// target is where the moment should be, as of the last arrival.
	target float64
	// waiting holds the moment still, after a pause, until the target gets to it.
	waiting bool
}

func (p *playhead) reset(tick, rate float64) {
	*p = playhead{moment: tick, newest: tick, time: p.time, speed: rate, arrivals: p.arrivals[:0], batch: 1}
}

// advance moves on by dt, within the ticks that there are, and never backwards.
func (p *playhead) advance(dt, oldest, newest float64) {
	p.time += dt
	if newest > p.newest {
		p.arrive(dt, newest)
	}
	if n := len(p.arrivals); n > 0 {
		target := p.target + p.speed*(p.time-p.arrivals[n-1].time)
		if step := p.speed * dt; p.waiting {
			p.moment, p.waiting = max(p.moment, target), target < p.moment
		} else {
			ease := -math.Expm1(-dt / max(easeTime, easeTicks/p.speed))
			p.moment += max(step/2, step+(target-p.moment-step)*ease)
		}
	}
	p.moment = min(max(p.moment, oldest), newest)
}

func (p *playhead) arrive(dt, newest float64) {
	a := arrival{time: p.time, newest: newest, waited: p.time - max(0, dt-longFrame), had: p.newest}
	n := len(p.arrivals)
	if n > 0 && p.arrivals[n-1].time == a.time {
		p.arrivals[n-1].newest, p.newest = newest, newest
		return
	}
	off := newest - p.mean.newest - p.speed*(a.time-p.mean.time)
	if n == 0 || n > 2 && math.Abs(off) > max(1.5*p.batch, unevenness*p.speed) {
		// A pause, a stall or a new time scale: what came before says nothing of what follows.
		a.had = max(a.had, newest-p.batch-p.speed*dt)
		p.arrivals, p.waiting = p.arrivals[:0], p.moment == p.newest && a.had <= p.newest+p.speed*dt
	}
	for len(p.arrivals) == mostArrivals || len(p.arrivals) > fewestArrivals && p.arrivals[0].time < a.time-memory {
		p.arrivals = slices.Delete(p.arrivals, 0, 1)
	}
	p.arrivals, p.newest = append(p.arrivals, a), newest
	p.fit()
	p.target = newest
	for _, b := range p.arrivals {
		p.target = min(p.target, b.had+p.speed*(a.time-b.waited)-margin)
	}
}

// fit finds the speed by least squares. It keeps the old one while the arrivals are
// too few to refute it, since a handful of uneven ones give a poor slope.
func (p *playhead) fit() {
	n := float64(len(p.arrivals))
	p.mean = arrival{}
	for _, a := range p.arrivals {
		p.mean.time += a.time / n
		p.mean.newest += a.newest / n
	}
	if n < 2 {
		return
	}
	var rise, run float64
	for _, a := range p.arrivals {
		t := a.time - p.mean.time
		rise, run = rise+t*(a.newest-p.mean.newest), run+t*t
	}
	first, final := p.arrivals[0], p.arrivals[len(p.arrivals)-1]
	slope, length := rise/run, final.time-first.time
	p.batch = (final.newest - first.newest) / (n - 1)
	switch {
	case math.Abs(slope-p.speed)*length > 1.25*p.batch:
		p.speed = slope
	case n >= fewestArrivals/2:
		p.speed += (slope - p.speed) / n
	}
}
