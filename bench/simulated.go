package bench

import (
	"context"
	"errors"
	"time"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/internal/pacing"
	"github.com/shadowtick/shadowtick/sim"
)

// simulated runs a trial on one goroutine and a manual clock. The gate, the late
// policy and the pacer are the real ones; the world is empty, as only times matter.
func (s *sweeper) simulated(ctx context.Context, at setting, progress func()) (trial Trial, err error) {
	h := &host{clock: cadence.NewManualClock(), think: playBack([]time.Duration{0})}
	think, step := at.think.thinker(s.Seed), playBack([]time.Duration{s.Step})
	if at.think == Own() {
		r, err := s.record(ctx, at.rate, progress)
		if err != nil {
			return trial, err
		}
		think, step = playBack(r.thinks), playBack(r.steps)
	}
	config := sim.Config{Workers: 1, History: 1, Clock: h.clock, Systems: []harvester.System{
		{Name: s.System, Mode: s.system.Mode, Late: s.system.Late, MaxAge: s.system.MaxAge, Inbox: &h.inbox},
	}}
	if _, err := at.apply(&config, s.System); err != nil {
		return trial, err
	}
	pacer, err := pacing.NewPacer(at.rate, s.CatchUp, 0)
	if err != nil {
		return trial, err
	}
	if h.sim, err = sim.New(config); err != nil {
		return trial, err
	}
	defer func() { err = errors.Join(err, h.sim.Close()) }()
	for range at.width { // the first window takes no time, as it is not measured in real time either
		h.serve()
		h.advance(0)
		if err := h.step(); err != nil {
			return trial, err
		}
	}

	h.think = think
	m := newMeter(h.sim, s.System, at, 0)
	for tick := int64(0); tick < s.Ticks && err == nil; tick++ {
		h.serve()
		h.advance(pacer.Deadline())
		late, _ := pacer.Take(h.clock.Now())
		if err = h.step(); err != nil {
			break
		}
		h.advance(h.clock.Now() + step(0))
		if _, err = m.stepped(h.clock.Now(), late); err == nil && tick%progressTicks == 0 {
			progress()
			err = context.Cause(ctx)
		}
	}
	return m.trial(), err
}

// host serves a system by the manual clock.
type host struct {
	sim   *sim.Sim
	clock *cadence.ManualClock
	inbox harvester.Inbox
	think thinker

	window *harvester.Window // being thought about, until ready
	ready  time.Duration
}

// serve gives up a window that was dropped, and takes one that has opened.
func (h *host) serve() {
	if h.window != nil && h.window.Context().Err() != nil {
		h.submit()
	}
	if w := h.inbox.Poll(); w != nil {
		now := h.clock.Now()
		h.window, h.ready = w, now+h.think(now)
	}
}

func (h *host) submit() {
	_ = h.window.Submit(nil) // ErrClosed for a dropped window, which the meter counts
	h.window = nil
}

// advance moves the clock up to a time, and submits a window that is ready by then.
func (h *host) advance(to time.Duration) {
	if h.window != nil && h.ready <= max(to, h.clock.Now()) {
		h.clock.Advance(h.ready - h.clock.Now())
		h.submit()
	}
	h.clock.Advance(to - h.clock.Now())
}

// step is StepWait, with the clock moved on to the end of a stall.
func (h *host) step() error {
	err := h.sim.Step()
	if _, stalled := errors.AsType[*harvester.Stall](err); stalled {
		h.advance(h.ready)
		err = h.sim.Step()
	}
	return err
}
