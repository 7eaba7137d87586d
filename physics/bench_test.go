package physics_test

import (
	"math"
	"testing"

	"github.com/jakecoffman/cp/v2"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/standard"
	"github.com/shadowtick/shadowtick/physics"
)

// twin copies a world into a cp.Space.
func twin(s physics.Space, gravity fixed.Vec) *cp.Space {
	vector := func(v fixed.Vec) cp.Vector { return cp.Vector{X: v.X.Float64(), Y: v.Y.Float64()} }
	space := cp.NewSpace()
	space.Iterations = 10
	space.SetCollisionSlop(0.005)
	space.SetGravity(vector(gravity))
	for b := range s.Bodies() {
		body := cp.NewStaticBody()
		if b.Type == physics.Dynamic {
			body = cp.NewBody(b.Mass.Float64(), b.Inertia.Float64())
		}
		body.SetPosition(vector(b.Position))
		body.SetVelocityVector(vector(b.Velocity))
		space.AddBody(body)
		for _, d := range s.Shapes(b.ID) {
			var points []cp.Vector
			for _, p := range d.Points[:d.Count] {
				points = append(points, vector(p))
			}
			var shape *cp.Shape
			switch d.Count {
			case 1:
				shape = cp.NewCircle(body, d.Radius.Float64(), points[0])
			case 2:
				shape = cp.NewSegment(body, points[0], points[1], d.Radius.Float64())
			default:
				shape = cp.NewPolyShapeRaw(body, len(points), points, 0)
			}
			// cp multiplies the two sides, and in each scene all shapes are alike.
			shape.SetFriction(math.Sqrt(d.Friction.Float64()))
			shape.SetElasticity(math.Sqrt(d.Restitution.Float64()))
			space.AddShape(shape)
		}
	}
	return space
}

// BenchmarkStep times the step with its commit and hash, beside a bare cp.Space.
func BenchmarkStep(b *testing.B) {
	for _, scene := range []struct {
		name   string
		warmUp int
		standard.Scene
	}{
		{"pile", 4 * rate, standard.Pile(1000)},
		{"pyramid", rate, standard.Pyramid(40)},
		{"swarm", rate, standard.Swarm(10_000)},
	} {
		run := func(name string, solver physics.Solver, stepper func(*rig) func()) {
			b.Run(scene.name+"/"+name, func(b *testing.B) {
				r := newRig(b, physics.Config{Gravity: scene.Gravity, Solver: solver, NoSleep: true})
				scene.Build(r)
				step := stepper(r)
				for range scene.warmUp {
					step()
				}
				b.ReportAllocs()
				for b.Loop() {
					step()
				}
			})
		}
		for _, solver := range solvers {
			run(solver.Name(), solver, func(r *rig) func() { return func() { r.step(1) } })
		}
		run("two-workers", nil, func(r *rig) func() { return func() { r.hire(2).step(1) } })
		run("cp.Space", nil, func(r *rig) func() {
			space := twin(r.space(), scene.Gravity)
			return func() { space.Step(1.0 / rate) }
		})
	}
}

// BenchmarkStepAmongIdle moves 100 bodies beside 100,000 that rest. The sleepers
// touch in twos, and each two has a joint.
func BenchmarkStepAmongIdle(b *testing.B) {
	for _, c := range []struct {
		name  string
		count int
		kind  physics.BodyType
	}{{"alone", 0, 0}, {"static", 100_000, physics.Static}, {"kinematic", 100_000, physics.Kinematic}, {"asleep", 100_000, physics.Dynamic}} {
		b.Run(c.name, func(b *testing.B) {
			r := newRig(b, physics.Config{})
			standard.Swarm(100).Build(r)
			for i := range c.count / 2 {
				def := physics.BodyDef{Type: c.kind, Position: v(20+3*float64(i%250), 2*float64(i/250))}
				first := r.add(def, ball)
				def.Position.X += q(0.999)
				r.join(physics.JointDef{Kind: physics.DistanceJoint, A: first, B: r.add(def, ball), Collide: true})
			}
			r.step(rate)
			for b.Loop() {
				r.step(1)
			}
		})
	}
}

// BenchmarkQuery asks in a swarm of 10,000. Casts are 30 m long.
func BenchmarkQuery(b *testing.B) {
	r := newRig(b, physics.Config{})
	standard.Swarm(10_000).Build(r)
	r.step(rate)
	s, space, found := physics.SpaceOf(r.pin(rate)), twin(r.space(), fixed.Vec{}), make([]entity.ID, 0, 64)
	cpCast := func(from, to fixed.Vec, radius float64) {
		space.SegmentQueryFirst(cp.Vector{X: from.X.Float64(), Y: from.Y.Float64()}, cp.Vector{X: to.X.Float64(), Y: to.Y.Float64()}, radius, cp.SHAPE_FILTER_ALL)
	}
	var casts [4096][2]fixed.Vec
	random := fixed.NewRand(2, 0, 0)
	for i := range casts {
		from := randomPoint(&random, 120)
		casts[i] = [2]fixed.Vec{from, from.Add(random.Direction().Scale(30 * one))}
	}
	run := func(name string, ask func(from, to fixed.Vec)) {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				ask(casts[i%len(casts)][0], casts[i%len(casts)][1])
			}
		})
	}
	run("ray", func(from, to fixed.Vec) { s.Cast(from, to, 0, all) })
	run("ray/cp.Space", func(from, to fixed.Vec) { cpCast(from, to, 0) })
	run("circle", func(from, to fixed.Vec) { s.Cast(from, to, one/2, all) })
	run("circle/cp.Space", func(from, to fixed.Vec) { cpCast(from, to, 0.5) })
	run("overlap", func(from, _ fixed.Vec) { s.Overlap(found, physics.Circle(3*one), from, 0, all) })
	run("nearest", func(from, _ fixed.Vec) { s.Nearest(from, 30*one, all) })
}
