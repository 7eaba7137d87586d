package simtest_test

import (
	"context"
	"slices"

	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/physics/chipmunk"
	"github.com/shadowtick/shadowtick/physics/portable"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

var (
	score   = attributes.DefineGlobal[int64]("score")
	wear    = attributes.Define[int64]("wear", attributes.Lookback(2))
	shoving = ticklite.Define[shove]("shove")
)

func solvers() []physics.Solver { return []physics.Solver{portable.Solver(), chipmunk.Solver()} }

// shove passes the score on to its crate, so that a fault has effects which must
// not get the blame.
type shove struct{ Push fixed.Vec }

func (s *shove) Calculate(v *ticklite.View) {
	s.Push = v.Held(0).Sticks[0].Add(v.Rand().Direction()).Scale(fixed.One / 100)
}

func (s *shove) Apply(w *ticklite.Writer) {
	physics.ApplyImpulse(w, w.Owner(), s.Push)
	attributes.Add(w, wear, w.Owner(), score.Get(w)%10)
}

func crates(w *harvester.Window) []entity.ID { return slices.Collect(w.Entities())[1:] }

func mend(_ context.Context, w *harvester.Window) error {
	return w.FanOut(2, crates(w), func(crate entity.ID, b *harvester.Batch) {
		attributes.Add(b, wear, crate, int64(w.Rand(crate).IntN(5))-wear.At(w, crate, w.Tick()-2)/2)
	})
}

// clean is a stack of crates, with enough ticklites to spread over workers.
func clean(solver physics.Solver) sim.Config {
	return sim.Config{
		Definitions: []sim.Definition{score, wear, shoving},
		Systems:     []harvester.System{{Name: "mend", Lag: 2, Offset: 1, Run: mend}},
		Physics:     physics.Config{Solver: solver, Gravity: fixed.V(0, -10)},
		Setup: func(w *ticklite.Writer) {
			physics.AddBody(w, w.Spawn(), physics.BodyDef{Type: physics.Static}, physics.Box(fixed.Int(20), fixed.One))
			for i := range 5 {
				crate := w.Spawn()
				physics.AddBody(w, crate, physics.BodyDef{Position: fixed.Vec{Y: fixed.One * fixed.Q32(1+i)}}, physics.Box(fixed.One, fixed.One))
				for range 8 {
					shoving.Add(w, shove{}, ticklite.Owner(crate))
				}
			}
		},
	}
}

// plant adds a kind to a game, and starts some.
func plant[T any, P interface {
	*T
	ticklite.Ticklite
}](config sim.Config, name string, values ...T) sim.Config {
	kind, setup := ticklite.Define[T, P](name), config.Setup
	config.Definitions = append(config.Definitions, kind)
	config.Setup = func(w *ticklite.Writer) {
		setup(w)
		for _, value := range values {
			kind.Add(w, value)
		}
	}
	return config
}
