package simtest_test

import (
	"context"
	"errors"
	"strconv"
	"sync/atomic"
	"testing"
	"time"

	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/internal/rig"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/sim/simtest"
	"github.com/shadowtick/shadowtick/ticklite"
)

// loot ranges over a map, and keeps nothing in its own fields.
type loot struct{}

func (*loot) Calculate(*ticklite.View) {}
func (*loot) Apply(w *ticklite.Writer) {
	for prize := range map[int64]bool{1: true, 2: true, 3: true, 4: true, 5: true, 6: true, 7: true, 8: true} {
		score.Set(w, prize)
		break
	}
}

// stamp reads the clock.
type stamp struct{ At int64 }

func (s *stamp) Calculate(*ticklite.View) {
	for began := time.Now().UnixNano(); s.At <= began; { // some clocks are coarser than a step
		s.At = time.Now().UnixNano()
	}
}
func (*stamp) Apply(*ticklite.Writer) {}

// serial counts in a package variable.
type serial struct{ Number int64 }

var serials int64

func (s *serial) Calculate(*ticklite.View) { serials++; s.Number = serials }
func (*serial) Apply(*ticklite.Writer)     {}

// combo remembers the last tick in a package variable, on which straight runs agree.
// It skips the ticks where the checker turns from one run to another.
type combo struct{}

var comboTick cadence.Tick

func (*combo) Calculate(*ticklite.View) {}
func (*combo) Apply(w *ticklite.Writer) {
	if w.Tick()%16 != 0 && comboTick == w.Tick()-1 {
		attributes.AddGlobal(w, score, 7)
	}
	comboTick = w.Tick()
}

// queue takes places from a package variable that Apply resets, so only the order
// of the Calculates matters.
type queue struct{ Place int32 }

var queued int32

func (q *queue) Calculate(*ticklite.View) { queued++; q.Place = queued }
func (*queue) Apply(*ticklite.Writer)     { queued = 0 }

// brittle panics if it is not the first to calculate.
type brittle struct{ First bool }

func (b *brittle) Calculate(*ticklite.View) {
	if queued++; b.First && queued > 1 {
		queued = 0
		panic("out of turn")
	}
}
func (*brittle) Apply(*ticklite.Writer) { queued = 0 }

// broken always panics at tick 18.
type broken struct{}

func (*broken) Calculate(*ticklite.View) {}
func (*broken) Apply(w *ticklite.Writer) {
	if w.Tick() == 18 {
		panic("oops")
	}
}

func withSystem(config sim.Config, run func(w *harvester.Window, b *harvester.Batch)) sim.Config {
	config.Systems = append(config.Systems, harvester.System{Name: "planner", Width: 4, Run: func(_ context.Context, w *harvester.Window) error {
		return w.Batch(0, func(b *harvester.Batch) { run(w, b) })
	}})
	return config
}

// fault is a flaw that is added to the clean game, and the finding that it must give.
type fault struct {
	name             string
	plant            func(sim.Config) sim.Config
	inputs           func(cadence.Tick, *fixed.Rand) []ticklite.Input
	trial            string       // empty if chance decides
	tick             cadence.Tick // -1 if chance decides
	ticklite, system string
	phrases          []string
}

func (f fault) test(t *testing.T) {
	for _, solver := range solvers() {
		t.Run(f.name+"/"+solver.Name(), func(t *testing.T) {
			report, err := simtest.Run(t.Context(), func() sim.Config { return f.plant(clean(solver)) }, simtest.Options{Ticks: 40, Inputs: f.inputs})
			t.Logf("seed %d\n%v", report.Seed, report)
			got := report.Finding
			if err != nil || got == nil {
				t.Fatalf("no finding; the error is %v", err)
			}
			if got.Ticklite != f.ticklite || got.System != f.system || f.trial != "" && got.Trial != f.trial || f.tick >= 0 && got.Tick != f.tick {
				t.Errorf("want trial %q, tick %d, ticklite %q and system %q", f.trial, f.tick, f.ticklite, f.system)
			}
			rig.Mentions(t, errors.New(got.String()), f.phrases...)
		})
	}
}

func TestFaultyTicklitesAreNamed(t *testing.T) {
	for _, f := range []fault{
		{
			name: "map", plant: func(c sim.Config) sim.Config { return plant(c, "loot", loot{}) },
			trial: "second run", tick: -1, ticklite: "loot", phrases: []string{"write 0: set score: ", "attributes/score", "a range over a map"},
		},
		{
			name: "clock", plant: func(c sim.Config) sim.Config { return plant(c, "stamp", stamp{}) },
			trial: "second run", tick: 1, ticklite: "stamp", phrases: []string{", At: ", "a clock"},
		},
		{
			name: "package counter", plant: func(c sim.Config) sim.Config { return plant(c, "serial", serial{}) },
			trial: "second run", tick: 1, ticklite: "serial", phrases: []string{", Number: ", "a counter in a package variable"},
		},
		{
			name: "package memory", plant: func(c sim.Config) sim.Config { return plant(c, "combo", combo{}) },
			trial: "rollback", tick: -1, ticklite: "combo", phrases: []string{"add score: 7 | none", "such as a package variable"},
		},
		{
			name: "order", plant: func(c sim.Config) sim.Config { return plant(c, "queue", queue{}, queue{}) },
			trial: "reverse order", tick: 1, ticklite: "queue", phrases: []string{"Place: 1 | 2", "order of the Calculates"},
		},
		{
			name: "panic in one trial", plant: func(c sim.Config) sim.Config { return plant(c, "brittle", brittle{First: true}, brittle{}) },
			trial: "reverse order", tick: 1, ticklite: "brittle", phrases: []string{"out of turn (blame_test.go:", "the reference took this step"},
		},
		{
			name: "panic in all", plant: func(c sim.Config) sim.Config { return plant(c, "broken", broken{}) },
			trial: "second run", tick: 19, ticklite: "broken", phrases: []string{"oops", "an ordinary bug"},
		},
	} {
		f.test(t)
	}
}

var plans int64

func TestFaultySystemsAreNamed(t *testing.T) {
	for _, f := range []fault{
		{
			name: "private memory", tick: -1, system: "planner", phrases: []string{"request 0: add score: ", "private memory"},
			plant: func(c sim.Config) sim.Config {
				calls := int64(0)
				return withSystem(c, func(_ *harvester.Window, b *harvester.Batch) { calls++; attributes.AddGlobal(b, score, calls) })
			},
		},
		{
			name: "package memory", trial: "second run", tick: 4, system: "planner", phrases: []string{"package variable"},
			plant: func(c sim.Config) sim.Config {
				return withSystem(c, func(_ *harvester.Window, b *harvester.Batch) { plans++; score.Set(b, plans) })
			},
		},
		{
			name: "memory of Setup", trial: "save and load", tick: 4, system: "planner", phrases: []string{"set score: 5 | set score: 0", "private memory"},
			plant: func(c sim.Config) sim.Config {
				bonus, setup := int64(0), c.Setup
				c.Setup = func(w *ticklite.Writer) { setup(w); bonus = 5 }
				return withSystem(c, func(_ *harvester.Window, b *harvester.Batch) { score.Set(b, bonus) })
			},
		},
		{
			name: "order of agents", trial: "delays", tick: -1, system: "planner", phrases: []string{"order of FanOut"},
			plant: func(c sim.Config) sim.Config {
				c.Systems = append(c.Systems, harvester.System{Name: "planner", Width: 4, Run: func(_ context.Context, w *harvester.Window) error {
					place := int64(0)
					return w.FanOut(1, crates(w), func(agent entity.ID, b *harvester.Batch) { place++; wear.Set(b, agent, place) })
				}})
				return c
			},
		},
	} {
		f.test(t)
	}
}

func TestFaultsOutsideTheStepAreNamed(t *testing.T) {
	var calls atomic.Int64
	for _, f := range []fault{
		{
			name: "setup", trial: "second run", phrases: []string{"attributes/score", "Setup does not"},
			plant: func(c sim.Config) sim.Config {
				c.Setup = func(w *ticklite.Writer) { score.Set(w, calls.Add(1)) }
				return c
			},
		},
		{
			name: "rules", trial: "second run", phrases: []string{"version was", "the same rules"},
			plant: func(c sim.Config) sim.Config { c.Version = strconv.FormatInt(calls.Add(1), 10); return c },
		},
		{
			name: "inputs", trial: "second run", tick: 1, phrases: []string{"Buttons", "Options.Inputs"},
			plant: func(c sim.Config) sim.Config { return c },
			inputs: func(cadence.Tick, *fixed.Rand) []ticklite.Input {
				return []ticklite.Input{{Held: ticklite.Held{Buttons: uint64(calls.Add(1))}}}
			},
		},
	} {
		f.test(t)
	}
}
