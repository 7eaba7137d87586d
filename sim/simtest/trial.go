package simtest

import (
	"bytes"
	"cmp"
	"context"
	"fmt"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/save"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

// trial is a way to run the game. The zero value is a plain run on one worker.
type trial struct {
	name             string
	workers, history int
	reversed, delays bool
	// follows makes owned systems' blocks come from the reference.
	follows bool
	// warns lets the game's Logger be used.
	warns bool
	// disturb follows each step, and ends on the tick that it started from.
	disturb func(*run, context.Context) error
	// What it says of a ticklite, or of a system, if no earlier trial fails.
	ticklite, system string
}

// trials lists those that are compared with the reference, the gentlest first.
func trials() []trial {
	return []trial{
		{name: "second run", ticklite: causeVariable, system: causeFickleSystem},
		{name: "reverse order", reversed: true, ticklite: causeOrder, system: causeFickleSystem},
		{name: "queries", history: leg, disturb: (*run).query, ticklite: causeVariable, system: causeFickleSystem},
		{name: "delays", delays: true, disturb: (*run).letSystemsRun, ticklite: causeTiming, system: causeTiming},
		{name: "rollback", history: maxDepth, disturb: (*run).rollBack, ticklite: causeVariable, system: causeMemory},
		{name: "save and load", disturb: (*run).reload, ticklite: causeVariable, system: causeMemory},
		{name: "2 workers", workers: 2, ticklite: causeOrder, system: causeFickleSystem},
		{name: "7 workers", workers: 7, ticklite: causeOrder, system: causeFickleSystem},
	}
}

// Most rollbacks are shallow, since a deep one costs as many steps.
const (
	usualDepth      = 4
	maxDepth        = sim.DefaultHistory
	deepOneIn       = 16
	mispredictOneIn = 3
)

// rollBack goes back and comes forward again, at times by way of a wrong future.
func (r *run) rollBack(ctx context.Context) error {
	now := r.sim.Tick()
	random, deepest := r.checker.options.rand(now, forRollbacks), usualDepth
	if random.IntN(deepOneIn) == 0 {
		deepest = maxDepth
	}
	from := max(0, now-1-cadence.Tick(random.IntN(deepest)))
	if random.IntN(mispredictOneIn) == 0 {
		if err := r.sim.Rollback(from); err != nil {
			return &failure{now, err}
		}
		guess := mispredict(r.checker.options.inputs(cadence.Tick(random.IntN(int(min(now, 1<<30))))))
		for range now - from {
			if r.step(ctx, guess) != nil {
				break // an error on a predicted tick is no fault: the real inputs may avoid it
			}
		}
	}
	if err := r.sim.Rollback(from); err != nil {
		return &failure{now, err}
	}
	for r.sim.Tick() < now {
		if err := r.agree(ctx); err != nil {
			return err
		}
	}
	return nil
}

// mispredict repeats what was held on some tick, without the orders. The flipped
// button makes the states differ even in a game with no inputs, so that windows
// run again.
func mispredict(inputs []ticklite.Input) []ticklite.Input {
	guess := make([]ticklite.Input, max(len(inputs), 1))
	for i, input := range inputs {
		guess[i].Held = input.Held
	}
	guess[0].Held.Buttons ^= 1 << 63
	return guess
}

// reload goes through the bytes of a save. The 1st, 2nd, 4th time and so on it also
// starts the game afresh, as a new process would, without calling Setup.
func (r *run) reload(context.Context) error {
	now, every := r.sim.Tick(), cadence.Tick(r.checker.options.LoadEvery)
	if now%every != 0 {
		return nil
	}
	file, err := throughBytes(r.sim)
	if nth := now / every; err == nil && nth&(nth-1) != 0 {
		_, err = r.sim.Load(file)
	} else if err == nil {
		r.close()
		var fresh *sim.Sim
		fresh, _, err = sim.Open(r.config(), file)
		r.sim = cmp.Or(fresh, r.sim)
	}
	switch {
	case err != nil:
		return &failure{now, fmt.Errorf("%w: %w", errReload, err)}
	case r.sim.Hash() != r.checker.record(now).hash:
		return errDiffers
	}
	return nil
}

func throughBytes(s *sim.Sim) (*save.File, error) {
	file, err := s.Save()
	if err != nil {
		return nil, err
	}
	var data bytes.Buffer
	if err := file.Write(&data); err != nil {
		return nil, err
	}
	return save.Read(&data)
}

// query asks about the present and a past tick, around a body picked at random.
func (r *run) query(context.Context) error {
	now := r.sim.Tick()
	random := r.checker.options.rand(now, forQueries)
	for _, tick := range []cadence.Tick{now, max(0, now-cadence.Tick(random.IntN(leg)))} {
		view, err := r.sim.PinAt(tick)
		if err != nil {
			return &failure{now, err}
		}
		space, seen, reach := view.Physics(), 0, fixed.Int(8)
		var from fixed.Vec
		for body := range space.Bodies() {
			if seen++; random.IntN(seen) == 0 && body.Position.Len() < physics.MaxCoordinate-2*reach {
				from = body.Position
			}
		}
		to, all := from.Add(random.Direction().Scale(reach)), physics.Filter{Sensors: true}
		space.CastAll(nil, from, to, random.Q32(), all)
		space.Sweep(physics.Box(fixed.One, fixed.One), random.Q32(), to, from, all)
		space.Overlap(nil, physics.Circle(reach), from, 0, all)
		space.Nearest(to, reach, all)
		view.Release()
	}
	return nil
}
