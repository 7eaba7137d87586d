package sim

import (
	"context"
	"fmt"
	"runtime"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/internal/probe"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/internal/store"
	"github.com/shadowtick/shadowtick/ticklite"
)

// step is the whole tick, from state t to t+1.
func (s *Sim) step(inputs []ticklite.Input) error {
	t := s.world.Store.Newest()
	s.probe.Start()
	if err := s.systems.Gate(t.Tick); err != nil {
		return err
	}
	s.probe.Lap(probe.Gate)
	if err := s.ticklites.Calculate(t.Tick, inputs); err != nil {
		return err
	}
	s.probe.Lap(probe.Calculate)
	if err := s.ticklites.Apply(); err != nil {
		return err
	}
	s.probe.Lap(probe.Apply)
	s.physics.Step()
	s.probe.Lap(probe.Physics)
	s.commit(t)
	return nil
}

// commit appends the delta, updates the hash, publishes the state to readers and
// starts windows.
func (s *Sim) commit(before *store.Snapshot) {
	now := clock{Tick: before.Tick + 1, Seed: s.world.Seed, Previous: before.Hash}
	*s.clock.Edit() = now
	s.world.Store.Commit()
	s.floor = max(s.floor, now.Tick-cadence.Tick(s.config.History))
	s.systems.Open(now.Tick)
	s.systems.Finalize(s.floor)
	s.probe.Finish(now.Tick)
}

// Step takes one step, with an input for each player in order, and never blocks.
// After any error the state is as it was. The error is a *harvester.Stall if a
// system is late, a *harvester.Error if one failed, and a *ticklite.Error if a
// ticklite panicked.
func (s *Sim) Step(inputs ...ticklite.Input) error {
	await, err := s.try(inputs)
	if await != nil {
		runtime.Gosched() // on a single thread, this is the system's only chance to run
	}
	return err
}

// CheckInput returns why a step would refuse one player's input, or nil. It changes
// nothing, and the answer depends only on the rules.
func (s *Sim) CheckInput(input ticklite.Input) error {
	return s.chain.World().Ticklites.(scheduler).CheckInput(input)
}

// StepWait is Step that waits for a late system, until ctx ends or the system's
// Timeout passes. Either error names the system. It does not wait for a system
// whose Inbox the caller itself serves.
func (s *Sim) StepWait(ctx context.Context, inputs ...ticklite.Input) error {
	for {
		await, err := s.try(inputs)
		if await == nil {
			return err
		}
		if await(ctx); ctx.Err() != nil {
			return fmt.Errorf("%w: %w", err, context.Cause(ctx))
		}
	}
}

// try takes a step or undoes it. At a stalled gate it also returns a way to wait.
func (s *Sim) try(inputs []ticklite.Input) (await func(context.Context), err error) {
	s.stepping.Lock()
	defer s.stepping.Unlock()
	if err := s.idle(); err != nil {
		return nil, err
	}
	// The copy keeps a caller's list of inputs off the heap.
	s.told.Inputs = append(s.told.Inputs[:0], inputs...)
	if err := s.guardedStep(s.told.Inputs); err != nil {
		return s.undo(err), err
	}
	s.announce(Stepped, s.told.Inputs)
	return nil, nil
}

// idle says why no step can start now.
func (s *Sim) idle() error {
	switch {
	case s.closed:
		return ErrClosed
	case s.spread.begun:
		return ErrMidStep
	}
	return nil
}

func (s *Sim) guardedStep(inputs []ticklite.Input) (err error) {
	defer s.catch(&err)
	return s.step(inputs)
}

// catch, when deferred, turns a panic into the step's error.
func (s *Sim) catch(err *error) {
	if value := recover(); value != nil {
		*err = fmt.Errorf("the step from tick %d failed: %w", s.world.Store.Newest().Tick, state.Recovered(value))
	}
}

func (s *Sim) undo(cause error) (await func(context.Context)) {
	if _, ok := cause.(*harvester.Stall); ok { //nolint:errorlint // only the gate's own stall, not one wrapped in a user's error
		s.probe.Stall()
		return s.systems.Await()
	}
	s.world.Store.Restore(s.world.Store.Newest().Tick)
	return nil
}
