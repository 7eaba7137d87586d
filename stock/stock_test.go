package stock_test

import (
	"context"
	"fmt"
	"maps"
	"math"
	"strings"
	"testing"

	"github.com/shadowtick/shadowtick/access"
	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/sim/simtest"
	"github.com/shadowtick/shadowtick/stock"
	"github.com/shadowtick/shadowtick/ticklite"
)

// startAll starts one of every ticklite, through a writer or a batch.
func startAll(w access.Writer, row int) {
	y := fixed.Int(10 * row)
	hero := addBall(w, physics.BodyDef{Position: fixed.Vec{X: fixed.Int(4), Y: y}})
	own := ticklite.Owner(hero)
	stock.Health.Set(w, hero, fixed.Int(12))
	stock.Shield.Set(w, hero, fixed.Int(2))
	stock.Weapons.Set(w, hero, stock.Weapon{Cooldown: 2, Magazine: 2, ReloadTicks: 3, Spent: 1})
	stock.Reload(w, hero)
	stock.Hurt(w, hero, stock.Damage{Amount: fixed.One})
	stock.Timers.Add(w, stock.Timer{Then: stock.Action{Event: "timer", Tag: open}}, own, stock.After(3))
	stock.Repeats.Add(w, stock.Repeat{Do: stock.Action{Event: "trigger"}}, own)
	stock.Waits.Add(w, stock.Wait{Tag: stock.Dead, Then: stock.Action{Event: "wait", Despawn: true}}, own)
	stock.Pushes.Add(w, stock.Push{Impulse: fixed.V(0, 1), Portions: 7}, own)
	stock.Burns.Add(w, stock.Burn{Amount: fixed.One}, own, ticklite.Every(2))
	stock.Regenerations.Add(w, stock.Regeneration{Attribute: "stamina", Amount: fixed.One, Limit: fixed.Int(9)}, own)
	stock.Modifiers.Add(w, stock.Modifier{Attribute: "stamina", Boost: fixed.One}, own, ticklite.For(9))

	from := physics.BodyDef{Position: fixed.Vec{Y: y}, Velocity: fixed.V(60, 5)}
	missile := stock.Launch(w, from, stock.Projectile{Damage: stock.Damage{Amount: fixed.Int(3)}})
	stock.Homings.Add(w, stock.Homing{Target: hero}, ticklite.Owner(missile))
	shell := stock.Launch(w, from, stock.Projectile{}, ticklite.For(12))
	stock.Arcs.Add(w, stock.Arc{To: fixed.Vec{X: -fixed.Int(5), Y: y}, Height: fixed.One, Ticks: 8, Then: stock.Action{Event: "arc"}}, ticklite.Owner(shell))
}

func everything() sim.Config {
	return sim.Config{
		Definitions: stock.Definitions(marks, stamina, stock.On("trigger", func(w *ticklite.Writer, e stock.Event) {
			if stock.Fire(w, e.Subject) {
				stock.Hurt(w, e.Subject, stock.Damage{Amount: stock.Modified(w, stamina, e.Subject) / 64})
			}
		})),
		Setup: func(w *ticklite.Writer) {
			for row := range 8 {
				startAll(w, -1-row)
			}
		},
		Systems: []harvester.System{{Name: "director", Run: func(_ context.Context, w *harvester.Window) error {
			return w.Batch(0, func(b *harvester.Batch) { startAll(b, int(w.Tick())) })
		}}},
	}
}

func TestEveryTickliteIsDeterministic(t *testing.T) {
	simtest.Check(t, everything, simtest.Options{Ticks: 32, Seed: 1})
}

func TestABatchStartsWhatSetupDoes(t *testing.T) {
	direct, batched := &world{t: t}, &world{t: t}
	config := everything()
	config.Setup, config.Systems = func(w *ticklite.Writer) { startAll(w, 0) }, nil
	direct.start(config)
	direct.runTo(40)

	var inWindows []string
	config.Setup, config.Systems = nil, []harvester.System{{Name: "once", Run: func(_ context.Context, w *harvester.Window) error {
		for tick := range w.Ticks() {
			for e := range stock.EventsAt(w, tick) {
				inWindows = append(inWindows, fmt.Sprint(tick, " ", e.Name))
			}
		}
		return w.Batch(0, func(b *harvester.Batch) {
			if w.Tick() == 0 {
				startAll(b, 0)
			}
		})
	}}}
	batched.start(config)
	batched.runTo(56)
	equal(t, "the tick that a batch's damage settles", batched.log[0], "8 stock.damaged")
	count := func(x *world) map[string]int {
		names := map[string]int{}
		for _, e := range x.events {
			names[e.Name]++
		}
		return names
	}
	// All names: five of package stock's and four of the actions'.
	if got, want := count(batched), count(direct); !maps.Equal(got, want) || len(got) != 9 {
		t.Errorf("events from a batch: %v, from setup: %v", got, want)
	}
	if err := batched.Close(); err != nil {
		t.Fatal(err)
	}
	batched.wantLog(inWindows...)
}

func TestFireGuardsItsBatch(t *testing.T) {
	x := &world{t: t}
	x.start(sim.Config{
		Definitions: stock.Definitions(stamina),
		Setup: func(w *ticklite.Writer) {
			x.hero = w.Spawn()
			stock.Weapons.Set(w, x.hero, stock.Weapon{Cooldown: 16})
		},
		Systems: []harvester.System{{Name: "gunner", Run: func(_ context.Context, w *harvester.Window) error {
			return w.Batch(x.hero, func(b *harvester.Batch) {
				stock.Fire(b, x.hero)
				attributes.Add(b, stamina, x.hero, fixed.One)
			})
		}}},
	})
	x.runTo(40)
	equal(t, "shots in five windows", x.number(stamina, x.hero), fixed.Int(3))
}

func TestAStepInPiecesSettlesDamageAlike(t *testing.T) {
	config := everything()
	config.Systems = nil
	whole, pieces := &world{t: t}, &world{t: t}
	whole.start(config)
	pieces.start(config)
	for tick := range cadence.Tick(30) {
		whole.runTo(tick + 1)
		err := pieces.Begin()
		for done := false; !done && err == nil; {
			done, err = pieces.Continue(sim.Budget{Parts: 1 + int(tick)*3})
		}
		if err != nil || pieces.Hash() != whole.Hash() {
			t.Fatalf("tick %d: %v, hashes %x and %x", tick+1, err, pieces.Hash(), whole.Hash())
		}
	}
}

func TestAddRefusesMisuseWithARemedy(t *testing.T) {
	type owner = ticklite.Option
	for want, add := range map[string]func(w *ticklite.Writer, own owner){
		"pass ticklite.Owner":   func(w *ticklite.Writer, _ owner) { stock.Burns.Add(w, stock.Burn{}) },
		"heal by adding":        func(w *ticklite.Writer, o owner) { stock.Burns.Add(w, stock.Burn{Amount: -1}, o) },
		"set Wait.Tag":          func(w *ticklite.Writer, o owner) { stock.Waits.Add(w, stock.Wait{}, o) },
		`no tag "marks/open"`:   func(w *ticklite.Writer, _ owner) { stock.Timers.Add(w, stock.Timer{Then: stock.Action{Tag: open}}) },
		"Push.Portions":         func(w *ticklite.Writer, o owner) { stock.Pushes.Add(w, stock.Push{Portions: math.MaxUint32}, o) },
		"Homing.Gain":           func(w *ticklite.Writer, o owner) { stock.Homings.Add(w, stock.Homing{Gain: -1}, o) },
		`no attribute "stamna"`: func(w *ticklite.Writer, o owner) { stock.Modifiers.Add(w, stock.Modifier{Attribute: "stamna"}, o) },
		`"stock.weapon" of type`: func(w *ticklite.Writer, o owner) {
			stock.Regenerations.Add(w, stock.Regeneration{Attribute: "stock.weapon"}, o)
		},
	} {
		_, err := sim.New(sim.Config{Definitions: stock.Definitions(), Setup: func(w *ticklite.Writer) { add(w, ticklite.Owner(w.Spawn())) }})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q: %v", want, err)
		}
	}
}

func TestASteadyTickAllocatesNothing(t *testing.T) {
	x := newWorld(t, func(w *ticklite.Writer, hero entity.ID) {
		own := ticklite.Owner(hero)
		physics.AddBody(w, hero, physics.BodyDef{}, physics.Circle(fixed.One))
		stock.Health.Set(w, hero, fixed.Int(1000))
		stock.Weapons.Set(w, hero, stock.Weapon{Cooldown: 2, Magazine: 2, ReloadTicks: 3})
		stock.Repeats.Add(w, stock.Repeat{Do: stock.Action{Event: "trigger", Tag: open}}, own)
		stock.Waits.Add(w, stock.Wait{Tag: seen}, own)
		stock.Pushes.Add(w, stock.Push{Impulse: fixed.V(0, 1), Portions: 9000}, own)
		stock.Burns.Add(w, stock.Burn{Amount: fixed.One}, own)
		stock.Regenerations.Add(w, stock.Regeneration{Amount: fixed.One, Limit: fixed.Max}, own)
		stock.Modifiers.Add(w, stock.Modifier{Attribute: "stamina", Add: fixed.One}, own)
		missile := stock.Launch(w, physics.BodyDef{Position: fixed.V(900, 0), Velocity: fixed.V(0, 1)}, stock.Projectile{})
		stock.Homings.Add(w, stock.Homing{Target: hero}, ticklite.Owner(missile))
		stock.Arcs.Add(w, stock.Arc{Ticks: 9000}, ticklite.Owner(addBall(w, physics.BodyDef{Position: fixed.V(-900, 0)})))
	}, stock.On("trigger", func(w *ticklite.Writer, e stock.Event) {
		stock.Fire(w, e.Subject)
		stock.Shield.Set(w, e.Subject, stock.Modified(w, stamina, e.Subject)/2)
	}))
	x.runTo(300)
	equal(t, "allocations", testing.AllocsPerRun(100, func() {
		if err := x.Step(); err != nil {
			t.Fatal(err)
		}
	}), 0)
}
