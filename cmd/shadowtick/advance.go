package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/sim"
)

const (
	// maxTicks bounds --ticks: 290 years at 120 Hz.
	maxTicks = 1 << 40

	progressPeriod = 5 * time.Second
)

// advance takes a number of steps, flat out or at the tick rate. After an error
// or an interrupt the simulation is at its last whole tick.
func advance(env *environment, s *sim.Sim, ticks int64, realtime bool) error {
	goal := s.Tick() + cadence.Tick(ticks)
	progress := reporter(env, goal)
	var err error
	if realtime && ticks > 0 {
		err = pace(env.ctx, s, sim.WorkerConfig{Ticks: ticks, Stepped: func(tick cadence.Tick, _ time.Duration) { progress(tick) }})
	} else {
		for err == nil && env.ctx.Err() == nil && s.Tick() < goal {
			err = s.StepWait(env.ctx)
			progress(s.Tick())
		}
	}
	switch {
	case s.Tick() == goal:
		return nil
	case env.ctx.Err() != nil:
		return fmt.Errorf("interrupted at tick %d of %d", s.Tick(), goal)
	}
	return failedCheck{fmt.Errorf("stopped at tick %d of %d: %w", s.Tick(), goal, err)}
}

// reporter returns a function that now and then prints the tick it is given.
func reporter(env *environment, goal cadence.Tick) func(cadence.Tick) {
	reported := time.Now()
	return func(tick cadence.Tick) {
		if time.Since(reported) >= progressPeriod {
			fmt.Fprintf(env.stderr, "tick %d of %d\n", tick, goal)
			reported = time.Now()
		}
	}
}

func pace(ctx context.Context, s *sim.Sim, config sim.WorkerConfig) error {
	worker, err := s.Start(config)
	if err != nil {
		return err
	}
	select {
	case <-worker.Done():
	case <-ctx.Done():
	}
	return worker.Stop()
}

// closeSim adds a system that would not stop to a command's error.
func closeSim(s *sim.Sim, err *error) {
	if closeErr := s.Close(); closeErr != nil {
		*err = errors.Join(*err, failedCheck{closeErr})
	}
}
