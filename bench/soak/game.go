package main

import (
	"context"
	"log/slog"
	"math/rand/v2"

	"github.com/shadowtick/shadowtick/access"
	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/scene/arena"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

const (
	agents  = 40
	history = sim.DefaultHistory

	longestLife = 90 // ticks, of a crate
	longestJob  = 40
	reach       = 4 * fixed.One // metres: crates land this near the centre, on each axis
)

var (
	// These two are part of the state, so they leave out what a rollback undid.
	spawned   = attributes.DefineGlobal[int64]("crates spawned")
	despawned = attributes.DefineGlobal[int64]("crates despawned")

	weight   = attributes.Define[int64]("weight")
	deliver  = ticklite.DefineCommand[fixed.Vec]("deliver")
	depots   = ticklite.Define[depot]("depot")
	decaying = ticklite.Define[decay]("decay", ticklite.Every(4))

	// shove pushes a crate away from the nearest body. The crate may end first, which cancels it.
	shove = harvester.DefineJob("shove", harvester.JobConfig{Longest: longestJob},
		func(_ context.Context, w *harvester.Window, crate entity.ID) error {
			space := w.Physics()
			near, _ := space.Nearest(space.Position(crate), reach, physics.Filter{Ignore: []entity.ID{crate}})
			return w.Batch(crate, func(b *harvester.Batch) { physics.SetVelocity(b, crate, near.Normal.Scale(reach)) })
		})
)

// depot drops a crate wherever a player orders one, so other inputs make another world.
type depot struct{}

func (*depot) Calculate(*ticklite.View) {}

func (*depot) Apply(w *ticklite.Writer) {
	for _, at := range deliver.All(w) {
		crate := w.Spawn()
		furnish(w, crate, at, 1+w.Rand().IntN(longestLife))
		if w.Rand().Chance(fixed.One / 4) {
			shove.Start(w, crate, 1+w.Rand().IntN(longestJob), ticklite.Owner(crate))
		}
	}
}

// furnish makes a crate of a new entity.
func furnish(w access.Writer, crate entity.ID, at fixed.Vec, life int) {
	physics.AddBody(w, crate, physics.BodyDef{Position: at}, physics.Box(fixed.Half, fixed.Half))
	weight.Set(w, crate, int64(life))
	decaying.Add(w, decay{}, ticklite.Owner(crate), ticklite.For(life))
	attributes.AddGlobal(w, spawned, 1)
}

// decay wears a crate down, and takes it away at the end.
type decay struct{}

func (*decay) Calculate(*ticklite.View) {}

func (*decay) Apply(w *ticklite.Writer) { attributes.Add(w, weight, w.Owner(), -1) }

func (*decay) Expire(w *ticklite.Writer, _ ticklite.Ending) {
	w.Despawn(w.Owner())
	attributes.AddGlobal(w, despawned, 1)
}

func place(r *fixed.Rand) fixed.Vec {
	return fixed.Vec{X: r.Between(-reach, reach), Y: r.Between(-reach, reach)}
}

// inputs draws one step's. No draw is repeated, so a step taken again has other inputs.
func inputs(r *fixed.Rand) []ticklite.Input {
	var captain, porter ticklite.Input
	captain.Held.Sticks[0] = r.Direction()
	if r.IntN(200) == 0 {
		captain.Orders = append(captain.Orders, arena.Rally.Order(place(r)))
	}
	if r.IntN(4) == 0 {
		porter.Orders = append(porter.Orders, deliver.Order(place(r)))
	}
	return []ticklite.Input{captain, porter}
}

// supplier returns a system that drops a crate in each window, and is late with one window in four.
// An owned one is truly random, so only its recorded blocks can repeat it.
func supplier(s harvester.System, late *lateness) harvester.System {
	s.Run = func(ctx context.Context, w *harvester.Window) error {
		r := w.Rand(0)
		if s.Mode == harvester.Owned {
			*r = fixed.NewRand(rand.Uint64(), 0, 0)
		}
		if r.IntN(4) == 0 {
			if err := late.hold(ctx, s, w); err != nil {
				return err
			}
		}
		return w.Batch(0, func(b *harvester.Batch) { furnish(b, b.Spawn(), place(r), 1+r.IntN(longestLife)) })
	}
	return s
}

// The names of the late systems.
const (
	waiting   = "waiting"
	dropping  = "dropping"
	deferring = "deferring"
)

// game returns the arena with crates and late systems. With a nil lateness they are all on time.
func game(seed uint64, late *lateness) (sim.Config, error) {
	config, err := arena.Config(arena.Options{Agents: agents})
	if err != nil {
		return config, err
	}
	config.Seed, config.History = seed, history
	config.Logger = slog.New(slog.DiscardHandler) // it would warn of the drops
	config.Definitions = append(config.Definitions, spawned, despawned, weight, deliver, depots, decaying, shove)
	config.Systems = append(config.Systems,
		supplier(harvester.System{Name: waiting, Width: 16, Offset: 3}, late),
		supplier(harvester.System{Name: dropping, Width: 24, Offset: 5, Mode: harvester.Owned, Late: harvester.Drop}, late),
		supplier(harvester.System{Name: deferring, Width: 20, Lag: 2, Mode: harvester.Owned, Late: harvester.Defer}, late),
	)
	setup := config.Setup
	config.Setup = func(w *ticklite.Writer) {
		setup(w)
		depots.Add(w, depot{})
	}
	return config, nil
}
