package main

import (
	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/hook"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

const manyTicklites = 100_000

var (
	health   = attributes.Define[fixed.Q32]("health")
	counting = ticklite.Define[counter]("counter")
	healing  = ticklite.Define[healer]("healer")
)

// counter is a small ticklite.
type counter struct{ total, rate, next fixed.Q32 }

func (c *counter) Calculate(*ticklite.View) { c.next = c.total + c.rate }
func (c *counter) Apply(*ticklite.Writer)   { c.total = c.next }

// healer is a counter whose total is an attribute.
type healer struct {
	target     entity.ID
	rate, next fixed.Q32
}

func (h *healer) Calculate(*ticklite.View) { h.next += h.rate }
func (h *healer) Apply(w *ticklite.Writer) { attributes.Add(w, health, h.target, h.next) }

func healers(n int) sim.Config {
	return sim.Config{Definitions: []sim.Definition{health, healing}, Setup: func(w *ticklite.Writer) {
		for range n {
			healing.Add(w, healer{target: w.Spawn(), rate: fixed.Q32(1)})
		}
	}}
}

// plainLoop calls the methods of n counters through a slice of interface values.
func plainLoop(n int) side {
	all := make([]interface {
		Calculate(*ticklite.View)
		Apply(*ticklite.Writer)
	}, n)
	for i := range all {
		all[i] = &counter{rate: fixed.Q32(1)}
	}
	return repeat(turnTicks, func() {
		for _, one := range all {
			one.Calculate(nil)
		}
		for _, one := range all {
			one.Apply(nil)
		}
	})
}

// bareScheduler runs n counters and never commits, so it keeps no history or hash.
func bareScheduler(n int) side {
	world := must(state.NewWorld(0, rate))
	scheduler := must(hook.NewScheduler(world, 0)).(interface {
		Setup(cadence.Tick, func(*ticklite.Writer)) error
		Calculate(cadence.Tick, []ticklite.Input) error
		Apply() error
	})
	check(world.Install([]state.Definition{counting}))
	check(scheduler.Setup(0, func(w *ticklite.Writer) {
		for range n {
			counting.Add(w, counter{rate: fixed.Q32(1)})
		}
	}))
	world.Store.Commit()
	var tick cadence.Tick
	return repeat(turnTicks, func() {
		check(scheduler.Calculate(tick, nil))
		check(scheduler.Apply())
		tick++
	})
}

func tickliteRows() []row {
	return []row{
		{"Scheduling 100,000 ticklites, over a loop of interface calls", atMost(1, 0.8), func(t *trial) result {
			return t.compare(bareScheduler(t.of(manyTicklites)), plainLoop(t.of(manyTicklites)))
		}},
		{"Tick of 100,000 ticklites that each change an attribute, over that loop", atMost(4, 2), func(t *trial) result {
			return t.compare(ticking(t.start(healers(t.of(manyTicklites)), rate)), plainLoop(t.of(manyTicklites)))
		}},
	}
}
