package simtest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"

	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

// errDiffers says that a run's current state is not the reference's.
var errDiffers = errors.New("the state differs from the reference")

// run is one simulation of the game.
type run struct {
	trial
	checker *checker
	result  *Trial
	sim     *sim.Sim
	// journal has the writes of the last step.
	journal state.Journal
	delay   delay
}

// start returns a run even with an error, though one without a simulation.
func (c *checker) start(t trial) (r *run, err error) {
	r = &run{trial: t, checker: c, journal: state.Journal{Reversed: t.reversed}}
	config := r.config()
	for _, s := range config.Systems {
		if s.Inbox != nil {
			return r, fmt.Errorf("system %q has an Inbox, which no one serves in a check: give it a Run that calls the same code", s.Name)
		}
	}
	r.sim, err = sim.New(config)
	return r, err
}

func (r *run) config() sim.Config {
	config := r.checker.game()
	config.Workers, config.History = cmp.Or(r.workers, 1), cmp.Or(r.history, 1)
	config.Jitter, config.Clock, config.Follower = 0, nil, r.follows
	if !r.warns {
		config.Logger = discard()
	}
	config.Systems = slices.Clone(config.Systems)
	for i, s := range config.Systems {
		// Flat out, a system that is not waited for would never get a block in.
		config.Systems[i].Late, config.Systems[i].MaxAge = harvester.Wait, 0
		if s.Run != nil {
			config.Systems[i].Run = r.checker.takingTurns(s)
		}
	}
	if r.delays {
		r.delay.impose(&config, r.checker.options)
	}
	return config
}

// takingTurns keeps, across all runs, the promise that calls of a system never
// overlap. One with memory in a package variable is then found, not raced.
func (c *checker) takingTurns(s harvester.System) func(context.Context, *harvester.Window) error {
	if c.turns[s.Name] == nil {
		c.turns[s.Name] = make(chan struct{}, 1)
	}
	turn := c.turns[s.Name]
	return func(ctx context.Context, w *harvester.Window) error {
		select {
		case turn <- struct{}{}:
			defer func() { <-turn }()
			return s.Run(ctx, w)
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// world returns the simulation's current world: a load replaces it.
func (r *run) world() *state.World {
	view, _ := r.sim.Pin() // no other view is held, so it cannot fail
	defer view.Release()
	return state.Reading(view).World
}

func (r *run) step(ctx context.Context, inputs []ticklite.Input) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	r.journal.Entries, r.world().Journal = nil, &r.journal
	return r.sim.StepWait(ctx, inputs...)
}

// agree takes the step that the reference took. The error is errDiffers or a *failure.
func (r *run) agree(ctx context.Context) error {
	tick := r.sim.Tick()
	for _, verdict := range r.checker.record(tick + 1).verdicts {
		if err := r.sim.Accept(verdict); err != nil {
			return &failure{tick + 1, err}
		}
	}
	if err := r.step(ctx, r.checker.options.inputs(tick)); err != nil {
		return &failure{tick + 1, err}
	}
	if r.sim.Hash() != r.checker.record(tick+1).hash {
		return errDiffers
	}
	return nil
}

func (r *run) close() {
	if r != nil && r.sim != nil {
		r.checker.unclosed = cmp.Or(r.checker.unclosed, r.sim.Close())
	}
}

func discard() *slog.Logger { return slog.New(slog.DiscardHandler) }
