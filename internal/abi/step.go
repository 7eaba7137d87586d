package abi

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"time"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/harvester"
)

// patience is how long one try at a step waits for a system. The world is let go
// between tries, since that system's own thread may be waiting to roll it back.
const patience = 10 * time.Millisecond

// errReached ends a loop of steps that has got where it was going.
var errReached = errors.New("the tick is reached")

var errImpatient = errors.New("a world with a mirrored system on its own thread cannot be held for that long")

// step tries one step, under control. It gives Serve or Stalled for a late system.
func (w *world) step(wait bool) error {
	if w.playback != nil {
		return w.outcome(w.replay(wait))
	}
	inputs := w.inputs.gather()
	err := w.sim.Step(inputs...)
	if wait && isStall(err) {
		ctx, cancel := context.WithTimeout(w.life, patience)
		err = w.sim.StepWait(ctx, inputs...)
		cancel()
	}
	if err == nil {
		w.inputs.spend()
	}
	return w.outcome(err)
}

// replay waits without limit where it can, as the report of a mismatch needs that time.
// It runs no owned system, and so waits for none.
func (w *world) replay(wait bool) error {
	switch {
	case !wait:
		return w.playback.step(hurried)
	case !slices.ContainsFunc(w.systems, func(s *system) bool { return s.mirrored && !s.inbox.SameGoroutine }):
		return w.playback.step(w.life)
	}
	ctx, cancel := context.WithTimeoutCause(w.life, patience, errImpatient)
	defer cancel()
	return w.playback.step(ctx)
}

func isStall(err error) bool {
	_, ok := errors.AsType[*harvester.Stall](err)
	return ok
}

func (w *world) outcome(err error) error {
	switch {
	case err == nil:
		return nil
	case w.gone() != nil:
		return w.gone()
	case w.systems.awaited(err):
		return Serve
	case isStall(err):
		return Stalled
	case w.playback != nil && w.playback.ended(err):
		return err
	}
	return Failed.Wrap(err)
}

// byHand takes a step on the caller's thread, if wanted returns nil.
func (w *world) byHand(wait bool, wanted func() error, then func()) error {
	return w.controlling(func() error {
		if w.pace.kept() {
			return WrongState.Errorf("the busy worker steps this world: call st_world_stop first")
		}
		if err := wanted(); err != nil {
			return err
		}
		if w.systems.ready() && !w.playback.over() {
			return Serve
		}
		err := w.step(wait)
		if err == nil {
			then()
		}
		return err
	})
}

// short returns errReached unless the world has yet to make a tick.
func (w *world) short(tick cadence.Tick) error {
	if w.sim.Tick() < tick || w.playback != nil && w.playback.mismatch != nil {
		return nil
	}
	return errReached
}

// WorldStepTo is st_world_step_to.
func WorldStepTo(h World, tick cadence.Tick) error {
	w, err := ownWorld(h)
	if err != nil {
		return err
	}
	if now := w.sim.Tick(); tick < now && !w.pace.kept() {
		return fmt.Errorf("the world is at tick %d, past %d: to go back, use st_world_rollback or st_replay_rewind", now, tick)
	}
	for err == nil || errors.Is(err, Stalled) {
		err = w.byHand(true, func() error { return w.short(tick) }, func() {})
	}
	if errors.Is(err, errReached) {
		return nil
	}
	return err
}

// WorldAdvance is st_world_advance.
func WorldAdvance(h World, elapsedNs int64) error {
	w, err := ownWorld(h)
	if err != nil {
		return err
	}
	if elapsedNs < 0 {
		return fmt.Errorf("elapsed_ns is %d: pass the time since the last call, or 0", elapsedNs)
	}
	elapsed := time.Duration(elapsedNs)
	wanted := func() error {
		w.pace.add(elapsed)
		elapsed = 0
		if due, _ := w.pace.due(); !due {
			return errReached
		}
		return nil
	}
	for err == nil {
		err = w.byHand(false, wanted, w.pace.stepped)
	}
	if runtime.GOARCH == "wasm" {
		runtime.Gosched() // Go's systems and jobs run only during a call
	}
	if errors.Is(err, errReached) {
		return nil
	}
	return err
}

// WorldRollback is st_world_rollback.
func WorldRollback(h World, tick cadence.Tick) error {
	w, err := ownWorld(h)
	if err != nil {
		return err
	}
	if w.playback != nil {
		return errPlayback
	}
	return w.controlling(func() error { return w.sim.Rollback(tick) })
}
