package physics_test

import (
	"testing"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/peek"
	"github.com/shadowtick/shadowtick/internal/standard"
	"github.com/shadowtick/shadowtick/physics"
)

// BenchmarkStep times the step with its commit and hash.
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
	s, found := peek.Space(r.pin(rate)), make([]entity.ID, 0, 64)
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
	run("circle", func(from, to fixed.Vec) { s.Cast(from, to, one/2, all) })
	run("overlap", func(from, _ fixed.Vec) { s.Overlap(found, physics.Circle(3*one), from, 0, all) })
	run("nearest", func(from, _ fixed.Vec) { s.Nearest(from, 30*one, all) })
}
