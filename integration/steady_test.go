package integration_test

import (
	"context"
	"testing"

	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/internal/rig"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

var (
	heat    = attributes.Define[fixed.Q32]("heat", attributes.Lookback(2))
	sparks  = ticklite.Define[spark]("spark")
	heaters = ticklite.Define[heater]("heater")
	stoke   = ticklite.DefineCommand[fixed.Q32]("stoke")
)

// heater uses one of everything that a ticklite can.
type heater struct {
	Body entity.ID
	gain fixed.Q32
}

func (h *heater) Calculate(v *ticklite.View) {
	space := v.Physics()
	hit, _ := space.Nearest(space.Position(h.Body), fixed.Int(9), physics.Filter{Ignore: []entity.ID{h.Body}})
	h.gain = v.Rand().Q32() + v.Held(0).Sticks[0].X - heat.At(v, hit.Body, v.Tick()-2)/1000
	for _, amount := range stoke.All(v) {
		h.gain += amount
	}
	for range heat.All(v) {
		h.gain++
	}
	for range space.Events() {
		h.gain++
	}
}

func (h *heater) Apply(w *ticklite.Writer) {
	attributes.Add(w, heat, h.Body, h.gain)
	physics.ApplyForce(w, h.Body, fixed.Vec{X: (fixed.Int(39) - w.Physics().Position(h.Body).X) / 100})
	ember := w.Spawn()
	heat.Set(w, ember, h.gain)
	sparks.Add(w, spark{}, ticklite.Owner(ember), ticklite.For(2))
}

type spark struct{}

func (*spark) Apply(*ticklite.Writer)                       {}
func (*spark) Expire(w *ticklite.Writer, _ ticklite.Ending) { w.Despawn(w.Owner()) }

// The bodies are pushed together and go nowhere, since a faster drift through the
// broad phase would be growth.
func TestASteadyTickAllocatesNothing(t *testing.T) {
	for _, workers := range []int{1, 4} {
		thought := make(chan struct{})
		think := func(_ context.Context, w *harvester.Window) error {
			if w.Tick() == 900 {
				close(thought)
			}
			return nil
		}
		s := rig.New(t, sim.Config{
			Workers:     workers,
			Definitions: []sim.Definition{heat, sparks, heaters, stoke},
			Systems:     []harvester.System{{Name: "slow", Width: 150, Run: think}},
			Setup: func(w *ticklite.Writer) {
				for i := range 40 {
					id := w.Spawn()
					physics.AddBody(w, id, physics.BodyDef{Position: fixed.V(2*i, 0), NoSleep: true, AngularDamping: fixed.One}, physics.Circle(fixed.One))
					heaters.Add(w, heater{Body: id})
				}
			},
		})
		inputs := []ticklite.Input{{Held: ticklite.Held{Buttons: 1}, Orders: []ticklite.Order{stoke.Order(fixed.One)}}}
		rig.Steps(t, s, 910, inputs...)
		<-thought // opening a window allocates, also on the system's goroutine
		allocations := testing.AllocsPerRun(1, func() {
			for range 50 {
				if err := s.Step(inputs...); err != nil {
					t.Fatal(err)
				}
			}
		})
		if allocations != 0 {
			t.Errorf("with %d workers, 50 steady ticks allocate %v times", workers, allocations)
		}
	}
}
