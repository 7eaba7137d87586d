package physics_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/physics"
)

func wantError(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Errorf("error = %v, want one with %q", err, part)
	}
}

func TestBadDefinitionsNameTheField(t *testing.T) {
	for part, def := range map[string]physics.BodyDef{
		"type is 3: use":               {Type: 3},
		"make it kinematic":            {Type: physics.Static, Spin: one},
		"rotation is locked":           {LockRotation: true, Spin: one},
		"with no gravity":              {NoGravity: true, GravityScale: one},
		"position is (0, -100001)":     {Position: v(0, -100_001)},
		"velocity is (8000, 8000)":     {Velocity: v(8000, 8000)},
		"spin is 10001":                {Spin: 10_001 * one},
		"damping is -1: use 0 to":      {Damping: -one},
		"angular damping is -1":        {AngularDamping: -one},
		"gravity scale is 2000: use -": {GravityScale: 2000 * one},
	} {
		wantError(t, def.Check(), part)
	}
	edited := func(edit func(*physics.ShapeDef)) physics.ShapeDef {
		shape := crate
		edit(&shape)
		return shape
	}
	for part, def := range map[string]physics.ShapeDef{
		"make the shape with Circle":     {},
		"radius is 0: use 0.001 to":      physics.Circle(0),
		"radius is -1":                   physics.Capsule(v(0, 0), v(1, 0), -one),
		"center reaches":                 ball.At(v(20_000, 0), 0),
		"size is too small":              physics.Box(one, -one),
		"size reaches":                   physics.Box(fixed.Max, one),
		"a and b are 0 apart":            physics.Segment(v(1, 1), v(1, 1)),
		"points has 0 entries":           physics.Polygon(),
		"points has 9 entries":           physics.Polygon(make([]fixed.Vec, 9)...).At(v(1, 1), one),
		"points: ":                       physics.Polygon(v(0, 0), v(4, 0), v(1, 1), v(0, 4)),
		"points":                         physics.Polygon(v(0, 0), v(1, 1), v(2, 2)),
		"or use a segment":               physics.Polygon(v(0, 0), v(1, 0), v(0.5, 0.0001)),
		"friction is -1":                 material(crate, -1, 0),
		"restitution is 1.5: use 0 to 1": material(crate, 0, 1.5),
		"density is -1":                  edited(func(d *physics.ShapeDef) { d.Density = -one }),
		"gives a mass outside":           edited(func(d *physics.ShapeDef) { d.Density = 1 }),
		"count is 200":                   edited(func(d *physics.ShapeDef) { d.Count = 200 }),
		"radius is 1 for a box":          edited(func(d *physics.ShapeDef) { d.Radius = one }),
	} {
		wantError(t, def.Check(), part)
	}
	for _, def := range []physics.ShapeDef{
		physics.Circle(physics.MinSize), physics.Box(physics.MinSize, one).At(v(3, 3), one), physics.Circle(physics.MaxExtent),
	} {
		if err := def.Check(); err != nil {
			t.Errorf("a %v at a limit: %v", def.Kind, err)
		}
	}
}

func TestBadConfigNamesTheField(t *testing.T) {
	for part, c := range map[string]physics.Config{
		"Solver is <nil>": {},
		"gravity is":      {Solver: solvers[0], Gravity: v(0, -1e5)},
		"lookback is -1":  {Solver: solvers[0], Lookback: -1},
	} {
		shared, _ := state.NewWorld(0, rate)
		_, err := physics.NewWorld(shared, c)
		wantError(t, err, part)
	}
}

func TestBadWriteChangesNothing(t *testing.T) {
	r := newRig(t, physics.Config{NoSleep: true}) // or its wait for sleep would change the hash
	id := r.add(at(1, 2), ball)
	r.step(1)
	before := r.hash()
	wantPanic(t, "AddBody: shape 1: radius", func() { physics.AddBody(r, id, at(0, 0), crate, physics.Circle(0)) })
	wantPanic(t, "AddBody: position", func() { physics.AddBody(r, id, at(1e6, 0), crate) })
	wantPanic(t, "at most 1024", func() { physics.AddBody(r, id, at(0, 0), make([]physics.ShapeDef, 1025)...) })
	wantPanic(t, "AddShape: kind", func() { physics.AddShape(r, id, physics.ShapeDef{}) })
	wantPanic(t, "shape number is 1024", func() { physics.SetShape(r, id, 1024, crate) })
	wantPanic(t, "gravity scale", func() { physics.SetGravityScale(r, id, fixed.Max) })
	wantPanic(t, "point is", func() { physics.ApplyImpulseAt(r, id, v(1, 0), v(1e9, 0)) })
	if r.step(1); r.hash() != before {
		t.Error("the hash changed")
	}
}

func TestShapeNumbers(t *testing.T) {
	r := newRig(t, physics.Config{})
	id := r.add(at(0, 0), crate, crate, crate)
	physics.SetShape(r, id, 7, ball)
	physics.RemoveShape(r, id, 1)
	physics.RemoveShape(r, id, 5)
	physics.AddShape(r, id, ball)
	physics.AddShape(r, id, crate)
	shapes := maps.Collect(r.space().Shapes(id))
	if got := slices.Sorted(maps.Keys(shapes)); !slices.Equal(got, []physics.ShapeNumber{0, 1, 2, 3, 7}) || shapes[1] != ball || shapes[7] != ball {
		t.Errorf("shapes = %v", shapes)
	}
	removed := 0
	for number := range r.space().Shapes(id) {
		physics.RemoveShape(r, id, number)
		removed++
	}
	if body := r.body(id); removed != 5 || body.Mass != one || body.Inertia != 0 {
		t.Errorf("after removing %d shapes in a loop, body = %+v", removed, body)
	}

	full := r.add(fixedAt(0, 0), slices.Repeat([]physics.ShapeDef{ball}, physics.MaxBodyShapes)...)
	physics.AddShape(r, full, crate)
	if got := len(maps.Collect(r.space().Shapes(full))); got != physics.MaxBodyShapes {
		t.Errorf("a full body has %d shapes", got)
	}
}

func TestShapeRowsAreReused(t *testing.T) {
	r := newRig(t, physics.Config{})
	for range 50 {
		r.live.Despawn(r.add(at(0, 0), ball, crate))
		r.step(1)
	}
	if got := r.world.ShapeRows(); got != 2 {
		t.Errorf("%d rows, want 2", got)
	}
}

func TestBatchEqualsDirectWrites(t *testing.T) {
	script := func(a *state.Access) {
		w, id := a.Writes(), a.Spawn()
		physics.ApplyTorque(w, id, one)
		physics.AddBody(w, id, at(1, 2), crate, ball)
		physics.AddShape(w, id, physics.Polygon(v(0, 0), v(0, 2), v(2, 0)))
		physics.SetShape(w, id, 1, sensor(ball))
		physics.RemoveShape(w, id, 0)
		physics.ApplyImpulseAt(w, id, v(1, 0), v(0, 0))
	}
	direct, batched := newRig(t, physics.Config{}), newRig(t, physics.Config{})
	script(direct.live)
	batch := &state.Access{World: batched.shared, Batch: new(state.Batch)}
	script(batch)
	if _, err := batched.shared.Check(batch.Batch); err != nil {
		t.Fatal(err)
	}
	var outcome state.Outcome
	batched.live.Issue(batch.Batch, &outcome)
	direct.step(3)
	batched.step(3)
	if direct.hash() != batched.hash() || len(outcome.Skipped) != 1 {
		t.Errorf("hashes %x and %x, outcome %+v", direct.hash(), batched.hash(), outcome)
	}

	physics.AddBody(batch.Writes(), 1, at(0, 0), physics.Circle(0))
	_, err := batched.shared.Check(batch.Batch)
	wantError(t, err, "shape 0: radius")
}
