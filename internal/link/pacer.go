package link

import "time"

const (
	// MaxBulkRate bounds the bulk lane, in bytes a second.
	MaxBulkRate = 8 << 20

	// The bulk bytes that may be on their way.
	leastFlight = maxPiece
	firstFlight = 8 * MaxPacket
	mostFlight  = 1 << 20

	// queueTarget is the delay that a transfer may add to the path.
	queueTarget = 25 * time.Millisecond
	// floorPeriod is how long the least round trip is trusted, since routes change.
	floorPeriod = 30 * time.Second
	// Loss is judged over lossSample pieces, and above heavyLoss percent it means congestion.
	lossSample = 64
	heavyLoss  = 40
)

// pacer decides how fast the bulk lane goes. It backs off from delay, which is
// what would hold up the urgent lane, and ignores the loss of a merely bad path.
type pacer struct {
	window int // bytes that may be flying
	credit int // bytes that may go now
	asked  time.Duration

	floor, nextFloor lowest
	floorSince       time.Duration

	roundSince    time.Duration
	least         lowest // of this round
	arrived, lost int    // pieces
	filled        bool   // the window or the pace held the lane back in this round
	careful       bool   // the path's limit has been met
	settling      bool   // this round still shows the window before a cut
}

type lowest struct {
	value time.Duration
	known bool
}

func (l *lowest) add(d time.Duration) {
	if !l.known || d < l.value {
		*l = lowest{d, true}
	}
}

func (p *pacer) sample(trip, now time.Duration) {
	if now-p.floorSince >= floorPeriod {
		p.floor, p.nextFloor, p.floorSince = p.nextFloor, lowest{}, now
	}
	p.floor.add(trip)
	p.nextFloor.add(trip)
	p.least.add(trip)
}

// allows is asked whenever a piece is waiting.
func (p *pacer) allows(flying int, t *roundTrip, now time.Duration) bool {
	if p.window == 0 || flying == 0 && now-p.asked > silence+t.timeout() {
		*p = pacer{
			window: firstFlight, credit: firstFlight, asked: now, roundSince: now,
			floor: p.floor, nextFloor: p.nextFloor, floorSince: p.floorSince,
		}
	}
	if now-p.roundSince >= t.mean+Poll && p.least.known {
		p.endRound(t, now)
	}
	// A little faster than a window each round trip, so that the window is what binds.
	rate := min(int64(p.window)*5/4*int64(time.Second)/int64(max(t.mean, time.Millisecond)), MaxBulkRate)
	earned := func(d time.Duration) int { return int(rate * int64(min(d, time.Second)) / int64(time.Second)) }
	if gain := earned(now - p.asked); gain > 0 {
		p.credit, p.asked = min(p.credit+gain, max(earned(Poll), 4*MaxPacket)), now
	}
	allowed := flying < p.window && p.credit > 0
	p.filled = p.filled || flying >= p.window || p.credit <= 0 && rate < MaxBulkRate
	return allowed
}

func (p *pacer) endRound(t *roundTrip, now time.Duration) {
	lossy := false
	if total := p.arrived + p.lost; total >= lossSample || p.settling {
		lossy = p.lost*100 > total*heavyLoss
		p.arrived, p.lost = 0, 0
	}
	queued := p.least.value - p.floor.value
	switch {
	case p.settling:
		p.settling = false
	case lossy:
		p.window, p.careful, p.settling = p.window/2, true, true
	case queued > queueTarget+t.deviation:
		fits := int(int64(p.window) * int64(p.floor.value+queueTarget/2) / int64(p.least.value))
		p.window, p.careful, p.settling = max(fits, p.window/4), true, true
	case queued > queueTarget/2+t.deviation: // near enough
	case p.filled && (p.careful || queued > queueTarget/4+t.deviation):
		p.window += p.window / 8
	case p.filled:
		p.window += p.window / 2
	}
	p.window = min(max(p.window, leastFlight), mostFlight)
	p.roundSince, p.least, p.filled = now, lowest{}, false
}
