package room

import (
	"time"

	"github.com/shadowtick/shadowtick/internal/wire"
)

// A Lead covers the longer of these.
const (
	leadPeriod = 250 * time.Millisecond
	leadTicks  = 4
)

// measureLeads adds up how far each player's inputs stand ahead of the mean for a
// while. Weighting by time sees a fraction of a tick, and needs no shared clock.
func (r *room) measureLeads(elapsed time.Duration) {
	var sum, count int64
	for c := range r.in(playing) {
		if c.next > c.first {
			sum, count = sum+int64(c.next-r.sealed), count+1
		}
	}
	if count < 2 || r.paused != 0 {
		return
	}
	span := min(elapsed, time.Minute).Microseconds()
	for c := range r.in(playing) {
		if c.next > c.first {
			c.lead += (int64(c.next-r.sealed)*count - sum) * wire.LeadUnit / count * span
			c.leadSpan += span
		}
	}
}

func (r *room) tellLeads() {
	if r.now-r.ledAt < max(leadPeriod, leadTicks*time.Second/time.Duration(r.terms.Rate)) {
		return
	}
	r.ledAt = r.now
	for c := range r.in(playing) {
		if c.leadSpan > 0 && r.paused == 0 {
			c.send(&wire.Lead{Ahead: int(c.lead / c.leadSpan)})
		}
		c.lead, c.leadSpan = 0, 0
	}
}
