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
	// The latest arrivals, at least this many over at least this long, show a new
	// speed if they are off the old by more than drift and than their scatter explains.
	recentArrivals, recentTime, drift = 8, 0.6, 0.04
	// unevenness is how far off its time a tick may come and still count as jitter,
	// unless ticks are further apart than this anyway.
	unevenness = 0.1
	// margin is kept in hand, in ticks, beyond the latest arrival and their scatter.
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
	line     line
	// changed is when a new speed last showed. Arrivals before it may be of the old one.
	changed float64
	// batch is the usual number of ticks in an arrival.
	batch float64
	// target is where the moment should be, as of the last arrival.
	target float64
	// waiting holds the moment still, after a pause, until the target gets to it.
	waiting bool
}

func (p *playhead) reset(tick, rate float64) {
	*p = playhead{moment: tick, newest: tick, time: p.time, speed: rate, arrivals: p.arrivals[:0]}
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
	early, late := newest-p.expected(a.time), p.expected(a.waited)-a.had-p.batch
	if n == 0 || n > 2 && max(early, late) > max(1.5*p.batch, unevenness*p.speed) {
		// A pause, a stall or a new time scale: what came before says nothing of what follows.
		if n == 0 {
			p.batch = max(1, p.speed*min(dt, unevenness))
		}
		a.had = max(a.had, newest-p.batch)
		p.arrivals, p.waiting = p.arrivals[:0], p.moment == p.newest && a.had <= p.newest+p.speed*dt
	}
	for len(p.arrivals) == mostArrivals || len(p.arrivals) > fewestArrivals && p.arrivals[0].time < a.time-memory {
		p.arrivals = slices.Delete(p.arrivals, 0, 1)
	}
	p.arrivals, p.newest = append(p.arrivals, a), newest
	p.fit()
	p.target = newest
	for _, b := range p.arrivals {
		p.target = min(p.target, b.had+p.speed*(a.time-b.waited)-margin-p.line.scatter)
	}
}

func (p *playhead) expected(time float64) float64 { return p.line.tick + p.speed*(time-p.line.time) }

// fit finds the speed. It keeps the old one while the arrivals are too few to
// refute it, since a handful of uneven ones give a poor slope.
func (p *playhead) fit() {
	for i := len(p.arrivals) - recentArrivals; i > 0; i-- {
		if p.time-p.arrivals[i].time < recentTime {
			continue
		}
		recent := lineThrough(p.arrivals[i:])
		if math.Abs(recent.slope-p.speed) > max(drift*p.speed, 5*recent.doubt) {
			p.changed = p.time
		}
		if p.arrivals[0].time < p.changed {
			p.arrivals, p.speed = slices.Delete(p.arrivals, 0, i), recent.slope
		}
		break
	}
	p.line = lineThrough(p.arrivals)
	n := float64(len(p.arrivals))
	if n < 2 {
		return
	}
	first := p.arrivals[0]
	p.batch = (p.newest - first.newest) / (n - 1)
	switch gap := p.line.slope - p.speed; {
	case math.Abs(gap)*(p.time-first.time) > 1.25*p.batch:
		p.speed = p.line.slope
	case n >= recentArrivals:
		p.speed += gap / recentArrivals
	}
}

// line is a least-squares fit: its centre, its slope, and the standard errors of an
// arrival and of the slope. The slope takes two arrivals, and the errors three.
type line struct{ time, tick, slope, scatter, doubt float64 }

func lineThrough(arrivals []arrival) (l line) {
	n := float64(len(arrivals))
	for _, a := range arrivals {
		l.time, l.tick = l.time+a.time/n, l.tick+a.newest/n
	}
	var xx, xy, yy float64
	for _, a := range arrivals {
		x, y := a.time-l.time, a.newest-l.tick
		xx, xy, yy = xx+x*x, xy+x*y, yy+y*y
	}
	l.slope = xy / xx
	if n > 2 {
		l.scatter = math.Sqrt(max(0, yy-l.slope*xy) / (n - 2))
		l.doubt = l.scatter / math.Sqrt(xx)
	}
	return l
}
