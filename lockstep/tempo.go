package lockstep

import (
	"time"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/pacing"
	"github.com/shadowtick/shadowtick/internal/wire"
)

// The bounds on how far time sync bends the tick rate: in all, and for good.
const (
	maxBend  = fixed.One / 10
	maxDrift = fixed.One / 50
)

// tempo is the local clock, steered so that this peer's inputs reach the relay
// with everyone else's. Its gains are per report of the lead, so they hold at any rate.
type tempo struct {
	pacer *pacing.Pacer
	// interval is the time from one report to the next, and ticks the same in ticks.
	interval time.Duration
	ticks    int
	steered  time.Duration
	// drift is how much faster than the room this peer's clock is taken to be.
	drift fixed.Q32
}

func newTempo(rate int, now time.Duration) tempo {
	// Catching up on a tenth of a second lets slow frames keep a high rate.
	pacer, _ := pacing.NewPacer(rate, max(cadence.DefaultCatchUp, rate/10), now) // the rate is a simulation's
	ticks := max(rate/4, 4)
	return tempo{pacer: pacer, ticks: ticks, interval: time.Duration(ticks) * time.Second / time.Duration(rate), steered: now}
}

// steer takes a report of how far ahead this peer is. A quarter of that is given up
// before the next, and what persists is put down to drift.
func (t *tempo) steer(ahead int, now time.Duration) {
	lead := fixed.Q32(ahead) * (fixed.One / wire.LeadUnit) / fixed.Q32(t.ticks)
	if bend := lead / 4; -maxBend < bend && bend < maxBend {
		// It leaks, or the whole room could drift together with no lead to show it.
		t.drift = min(max(t.drift+lead/56-t.drift/256, -maxDrift), maxDrift)
	}
	t.steered = now
	t.bend(min(max(lead/4+t.drift, -maxBend), maxBend))
}

func (t *tempo) bend(by fixed.Q32) {
	_ = t.pacer.SetScale(t.steered, fixed.One-by) // always in range
}

// take claims a tick that is due.
func (t *tempo) take(now time.Duration) bool {
	if now-t.steered > 4*t.interval { // it is alone, or was paused
		t.steered = now
		t.bend(0)
	}
	_, ok := t.pacer.Take(now)
	return ok
}

// idle lets the ticks that are due go by.
func (t *tempo) idle(now time.Duration) {
	for t.take(now) {
	}
}
