package link

import (
	"encoding/binary"
	"time"
)

// firstTimeout stands in until a round trip has been measured.
const firstTimeout = time.Second

// roundTrip measures the path. A stamp is the sender's clock, and its echo is
// that plus the time for which the peer held it, so the clocks need not agree.
type roundTrip struct {
	measured        bool
	mean, deviation time.Duration
	stampedAt       time.Duration

	owesEcho bool
	offset   uint16 // the peer's latest stamp, less this clock on its arrival
}

func millis(now time.Duration) uint16 { return uint16(now / time.Millisecond) }

func (t *roundTrip) stamped(stamp uint16, now time.Duration) {
	t.owesEcho, t.offset = true, stamp-millis(now)
}

func (t *roundTrip) echoed(echo uint16, now time.Duration) (sample time.Duration, ok bool) {
	elapsed := int16(millis(now) - echo)
	if elapsed < -1 { // the two clocks' rounding can make -1
		return 0, false
	}
	sample = time.Duration(max(elapsed, 0)) * time.Millisecond
	if !t.measured {
		t.measured, t.mean, t.deviation = true, sample, sample/4
	}
	t.deviation += (max(sample-t.mean, t.mean-sample) - t.deviation) / 8
	t.mean += (sample - t.mean) / 8
	return sample, true
}

// timeout is how long a piece may go unacknowledged before it counts as lost.
func (t *roundTrip) timeout() time.Duration {
	if !t.measured {
		return firstTimeout
	}
	return t.mean + max(4*t.deviation, t.mean/8) + beat + Poll
}

// appendTimes adds an echo if one is owed, and a stamp now and then, or always if eager.
func (t *roundTrip) appendTimes(packet []byte, eager bool, now time.Duration) []byte {
	if eager || !t.measured || now-t.stampedAt >= KeepAlive {
		t.stampedAt = now
		packet[0] |= hasStamp
		packet = binary.LittleEndian.AppendUint16(packet, millis(now))
	}
	if t.owesEcho {
		t.owesEcho = false
		packet[0] |= hasEcho
		packet = binary.LittleEndian.AppendUint16(packet, millis(now)+t.offset)
	}
	return packet
}
