package physics_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/crew"
	"github.com/shadowtick/shadowtick/internal/peek"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/physics/chipmunk"
	"github.com/shadowtick/shadowtick/physics/portable"
)

const (
	rate     = 120
	retained = 12
	one      = fixed.One
)

var (
	solvers = []physics.Solver{portable.Solver(), chipmunk.Solver()}
	earth   = fixed.V(0, -10)
)

// rig is the least runtime that physics needs. It is a Writer on the live state.
type rig struct {
	state.Writes
	testing.TB
	shared *state.World
	live   *state.Access
	world  *physics.World
}

func newRig(tb testing.TB, c physics.Config) *rig {
	tb.Helper()
	shared, err := state.NewWorld(1, rate)
	if err != nil {
		tb.Fatal(err)
	}
	if c.Solver == nil {
		c.Solver = solvers[0]
	}
	world, err := physics.NewWorld(shared, c)
	if err != nil {
		tb.Fatal(err)
	}
	shared.Store.Retain(retained)
	live := &state.Access{World: shared}
	return &rig{live.Writes(), tb, shared, live, world}
}

// hire gives the rig a crew, unless it has one.
func (r *rig) hire(workers int) *rig {
	if r.shared.Crew == nil {
		r.shared.Crew = crew.New(workers)
		r.Cleanup(r.shared.Crew.Close)
	}
	return r
}

// conform runs a test once on each solver.
func conform(t *testing.T, gravity fixed.Vec, test func(r *rig)) {
	for _, solver := range solvers {
		t.Run(solver.Name(), func(t *testing.T) { test(newRig(t, physics.Config{Gravity: gravity, Solver: solver})) })
	}
}

func (r *rig) add(def physics.BodyDef, shapes ...physics.ShapeDef) entity.ID {
	id := r.live.Spawn()
	physics.AddBody(r, id, def, shapes...)
	return id
}

// floor adds a static box whose top is at y = 0.
func (r *rig) floor() entity.ID {
	return r.add(physics.BodyDef{Type: physics.Static, Position: v(0, -0.5)}, physics.Box(100*one, one))
}

// step commits state 0 if need be, and then takes n steps.
func (r *rig) step(n int) {
	if r.shared.Store.Newest() == nil {
		r.world.Settle()
		r.shared.Store.Commit()
	}
	for range n {
		r.world.Step()
		r.live.Tick = r.shared.Store.Commit().Tick
	}
}

// watch takes n steps and returns their events.
func (r *rig) watch(n int) (events []physics.Event) {
	for range n {
		r.step(1)
		events = slices.AppendSeq(events, r.space().Events())
	}
	return events
}

func (r *rig) restore(tick cadence.Tick) {
	r.shared.Store.Restore(tick)
	r.live.Tick = tick
}

func (r *rig) hash() uint64         { return r.shared.Store.Newest().Hash }
func (r *rig) space() physics.Space { return peek.Space(r.live) }

func (r *rig) pin(tick cadence.Tick) *state.Access {
	pin, err := r.shared.Store.Pin(r.shared.Lookback(), func(_, _ cadence.Tick) (cadence.Tick, error) { return tick, nil })
	if err != nil {
		r.Fatal(err)
	}
	return &state.Access{World: r.shared, At: pin.Newest(), Tick: tick, Pin: pin, WhyClosed: errors.New("released")}
}

func (r *rig) body(id entity.ID) physics.Body {
	r.Helper()
	body, ok := r.space().Body(id)
	if !ok {
		r.Fatalf("%v has no body", id)
	}
	return body
}

func (r *rig) near(what string, got fixed.Q32, want, tolerance float64) {
	r.Helper()
	if math.Abs(got.Float64()-want) > tolerance {
		r.Errorf("%s = %v, want %v ± %v", what, got, want, tolerance)
	}
}

func (r *rig) nearVec(what string, got fixed.Vec, x, y, tolerance float64) {
	r.Helper()
	r.near(what+".X", got.X, x, tolerance)
	r.near(what+".Y", got.Y, y, tolerance)
}

func (r *rig) wantKinds(events []physics.Event, want ...physics.EventKind) {
	r.Helper()
	if !slices.EqualFunc(events, want, func(e physics.Event, k physics.EventKind) bool { return e.Kind == k }) {
		r.Fatalf("events = %v, want %v", events, want)
	}
}

func wantPanic(tb testing.TB, part string, f func()) {
	tb.Helper()
	defer func() {
		tb.Helper()
		if got := fmt.Sprint(recover()); !strings.Contains(got, part) {
			tb.Errorf("panic = %s, want one with %q", got, part)
		}
	}()
	f()
}

func q(x float64) fixed.Q32    { return fixed.FromFloat64(x) }
func v(x, y float64) fixed.Vec { return fixed.Vec{X: q(x), Y: q(y)} }

func at(x, y float64) physics.BodyDef { return physics.BodyDef{Position: v(x, y)} }

func fixedAt(x, y float64) physics.BodyDef {
	return physics.BodyDef{Type: physics.Static, Position: v(x, y)}
}

func material(shape physics.ShapeDef, friction, restitution float64) physics.ShapeDef {
	shape.Friction, shape.Restitution = q(friction), q(restitution)
	return shape
}

func sensor(shape physics.ShapeDef) physics.ShapeDef {
	shape.Sensor = true
	return shape
}

func layered(shape physics.ShapeDef, layer, mask physics.Layers) physics.ShapeDef {
	shape.Layer, shape.Mask = layer, mask
	return shape
}
