package bench

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/internal/pacing"
	"github.com/shadowtick/shadowtick/sim"
)

// progressTicks is how often a trial reports progress.
const progressTicks = 64

// inRealTime runs a trial of the game on the busy worker.
func (s *sweeper) inRealTime(ctx context.Context, at setting, progress func()) (trial Trial, err error) {
	config := s.game()
	system, err := at.apply(&config, s.System)
	if err == nil {
		err = slowDown(system, config.Clock, at.think.thinker(s.Seed))
	}
	if err != nil {
		return trial, err
	}
	g, err := s.start(config, system)
	if err != nil {
		return trial, err
	}
	defer func() { err = errors.Join(err, g.Close()) }()
	if err := g.warmUp(ctx); err != nil {
		return trial, err
	}

	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	m, moved := newMeter(g.Sim, s.System, at, g.clock.Now()), make(chan struct{}, 1)
	worker, err := g.Start(sim.WorkerConfig{
		Ticks: s.Ticks, CatchUp: s.CatchUp, Inputs: s.Inputs,
		Stepped: func(tick cadence.Tick, late time.Duration) {
			if _, err := m.stepped(g.clock.Now(), late); err != nil {
				fail(err)
			}
			if tick%progressTicks == 0 {
				nudge(moved)
			}
		},
	})
	if err != nil {
		return trial, err
	}
	for {
		select {
		case <-moved:
			progress()
			continue
		case <-worker.Done():
		case <-ctx.Done():
		}
		err = cmp.Or(worker.Stop(), context.Cause(ctx))
		return m.trial(), err
	}
}

// slowDown makes each of a system's windows but the first last as long as think says.
func slowDown(system *harvester.System, clock cadence.Clock, think thinker) error {
	waiter, err := pacing.NewWaiter(clock, 0)
	run, warm, origin := system.Run, false, time.Duration(0)
	system.Timeout += min(MaxThink+time.Second, pacing.Never/2-system.Timeout) // a frame lasts up to a second
	system.Run = func(ctx context.Context, w *harvester.Window) error {
		opened := clock.Now()
		if err := run(ctx, w); err != nil {
			return err
		}
		if warm {
			waiter.Wait(opened+think(opened-origin), ctx.Done())
		} else {
			warm, origin = true, clock.Now()
		}
		return nil
	}
	return err
}
