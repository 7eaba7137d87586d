package link

import "time"

const (
	// A path is crowded when crowdedRun round trips in a row exceed the least by crowdedDelay.
	// One alone may be jitter.
	crowdedDelay = 60 * time.Millisecond
	crowdedRun   = 3
	// leastRation still repeats a tick's inputs.
	leastRation = 64
	// rationRecovery is the time in which a ration grows by a byte.
	rationRecovery = 50 * time.Millisecond
)

// ration bounds the bytes of a packet that are repeats. On a path too narrow for them,
// they would lengthen the round trip, which leaves more to repeat, without end.
type ration struct {
	bytes   int
	used    int // by the latest packet that had repeats
	run     int
	changed time.Duration
}

func (r *ration) crowded() bool { return r.run >= crowdedRun }

func (r *ration) sample(queued, now time.Duration) {
	if r.run = min(r.run+1, crowdedRun); queued < crowdedDelay {
		r.run = 0
	}
	if r.crowded() {
		r.bytes, r.changed = max(min(r.bytes, r.used)/2, leastRation), now
	} else if gain := (now - r.changed) / rationRecovery; gain > 0 {
		r.bytes, r.changed = int(min(int64(r.bytes)+int64(gain), MaxPacket)), now
	}
}
