package simtest

import (
	"cmp"
	"fmt"
	"time"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

// The default and limit of Options.Ticks.
const (
	DefaultTicks = 300
	MaxTicks     = 1 << 40
)

// Options adjusts a check. The zero value is a good start.
type Options struct {
	// Ticks is the steps that each trial takes. Memory does not grow with it.
	Ticks int64
	// Seed keys the inputs, the depths of rollbacks, and the ticks that systems are
	// held back for. Zero picks one. The game keeps its own Config.Seed.
	Seed uint64
	// Inputs returns the players' inputs for the step from a tick. It is asked many
	// times and must answer alike, so take random numbers only from r, which is
	// keyed by Seed and the tick. By default two players hold random buttons and
	// sticks, and give no orders.
	Inputs func(from cadence.Tick, r *fixed.Rand) []ticklite.Input
	// LoadEvery is the ticks between two loads in the trial "save and load", 1 by
	// default. Raise it for a large state, to a prime so that loads still fall on every
	// tick of a window.
	LoadEvery int
	// Jitter adds real sleeps to the trial of delays, as sim.Config.Jitter does.
	Jitter time.Duration
	// Progress, if set, is told every few ticks how far a trial has come.
	Progress func(trial string, tick cadence.Tick)
}

func (o Options) check() error {
	switch {
	case o.Ticks < 0 || o.Ticks > MaxTicks:
		return fmt.Errorf("Options.Ticks is %d: use up to %d, or 0 for %d", o.Ticks, int64(MaxTicks), DefaultTicks)
	case o.LoadEvery < 0 || int64(o.LoadEvery) > cmp.Or(o.Ticks, DefaultTicks):
		return fmt.Errorf("Options.LoadEvery is %d: use up to the %d of Ticks, or 0 for every tick", o.LoadEvery, cmp.Or(o.Ticks, DefaultTicks))
	case o.Jitter < 0 || o.Jitter > sim.MaxJitter:
		return fmt.Errorf("Options.Jitter is %v: use up to %v, or 0 for none", o.Jitter, sim.MaxJitter)
	}
	return nil
}

func (o Options) withDefaults() Options {
	o.Ticks, o.Seed = cmp.Or(o.Ticks, DefaultTicks), cmp.Or(o.Seed, pickSeed())
	o.LoadEvery = cmp.Or(o.LoadEvery, 1)
	if o.Progress == nil {
		o.Progress = func(string, cadence.Tick) {}
	}
	return o
}

// The streams of random numbers. A system's is forDelays plus its index.
const (
	forInputs = iota
	forRollbacks
	forQueries
	forDelays
)

func (o Options) rand(tick cadence.Tick, stream int) *fixed.Rand {
	r := fixed.NewRand(o.Seed, uint64(tick), uint64(stream))
	return &r
}

// holdTicks is how long a default player keeps the same buttons and sticks. It is
// prime, so that changes fall on every tick of a window.
const holdTicks = 5

func (o Options) inputs(from cadence.Tick) []ticklite.Input {
	if o.Inputs != nil {
		return o.Inputs(from, o.rand(from, forInputs))
	}
	r, inputs := o.rand(from/holdTicks, forInputs), make([]ticklite.Input, 2)
	for i := range inputs {
		held := &inputs[i].Held
		held.Buttons = r.Uint64()
		for j := range held.Sticks {
			held.Sticks[j] = r.Direction().Scale(r.Q32())
		}
	}
	return inputs
}
