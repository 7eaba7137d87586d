package bench

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/harvester"
)

// A recording has a window at least, and ends at either bound or the ticks of a trial.
const (
	recordedWindows = 256
	recordedTime    = 2 * time.Second
)

// recording is how long a game's steps and its system's windows really took.
type recording struct{ steps, thinks []time.Duration }

// record runs the game flat out, at the system's own Width and Lag. Steps and the
// system take turns, so that neither slows the other.
func (s *sweeper) record(ctx context.Context, rate int, progress func()) (r recording, err error) {
	if r, ok := s.recordings[rate]; ok {
		return r, nil
	}
	config, at := s.game(), setting{rate: rate, width: cmp.Or(s.system.Width, cadence.DefaultWidth), lag: s.system.Lag}
	system, err := at.apply(&config, s.System)
	if err != nil {
		return r, err
	}
	system.Late, system.MaxAge = harvester.Wait, 0 // the slow windows matter most
	g, err := s.start(config, system)
	if err != nil {
		return r, err
	}
	defer func() { err = errors.Join(err, g.Close()) }()
	if err := g.warmUp(ctx); err != nil {
		return r, err
	}

	start := g.clock.Now()
	m := newMeter(g.Sim, s.System, at, start)
	enough := func() bool {
		return len(m.think) >= recordedWindows || int64(len(r.steps)) >= s.Ticks || g.clock.Now()-start >= recordedTime
	}
	for len(m.think) == 0 || !enough() {
		progress()
		g.awaitSystem(ctx)
		inputs, began := s.Inputs(g.Tick()), g.clock.Now()
		if err := cmp.Or(context.Cause(ctx), g.StepWait(ctx, inputs...)); err != nil {
			return r, err
		}
		ended := g.clock.Now()
		waited, err := m.stepped(ended, 0)
		if err != nil {
			return r, err
		}
		r.steps = append(r.steps, max(0, ended-began-waited))
	}
	r.thinks = m.think
	s.recordings[rate] = r
	return r, nil
}

// playBack returns each of some times in turn, round and round.
func playBack(times []time.Duration) thinker {
	next := -1
	return func(time.Duration) time.Duration {
		next = (next + 1) % len(times)
		return times[next]
	}
}
