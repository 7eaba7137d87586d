package physics_test

import (
	"math"
	"testing"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/standard"
	"github.com/shadowtick/shadowtick/physics"
)

var (
	crate = physics.Box(one, one)
	ball  = physics.Circle(one / 2)
)

func TestFreeFall(t *testing.T) {
	conform(t, earth, func(r *rig) {
		plain, floating := r.add(at(0, 0), ball), r.add(physics.BodyDef{Position: v(5, 0), NoGravity: true}, ball)
		heavy := r.add(physics.BodyDef{Position: v(10, 0), GravityScale: 2 * one})
		r.step(rate)
		r.near("speed", r.body(plain).Velocity.Y, -10, 1e-6)
		r.near("height", r.body(plain).Position.Y, -5, 0.05)
		r.near("floating height", r.body(floating).Position.Y, 0, 0)
		r.near("doubled speed", r.body(heavy).Velocity.Y, -20, 1e-6)
	})
}

func TestEveryShapeRestsOnEveryFloor(t *testing.T) {
	floors := []physics.ShapeDef{
		physics.Box(20*one, one).At(v(0, -0.5), 0),
		physics.Segment(v(-10, 0), v(10, 0)),
		physics.Capsule(v(-10, -1), v(10, -1), one),
		physics.Box(10_000*one, 100*one).At(v(1234, -50), 0),
	}
	shapes := []struct {
		physics.ShapeDef
		height float64
	}{
		{ball, 0.5}, {crate, 0.5}, {physics.Capsule(v(-1, 0), v(1, 0), one/4), 0.25},
		{physics.Polygon(v(-1, 0), v(0, 1), v(1, 0)), 0}, {physics.Box(q(0.02), q(0.02)), 0.01}, {crate.At(v(2, -3), 0), 3.5},
	}
	for _, floor := range floors {
		for _, shape := range shapes {
			conform(t, earth, func(r *rig) {
				r.add(fixedAt(0, 0), floor)
				id := r.add(at(0, shape.height+0.02), shape.ShapeDef)
				r.step(rate)
				what := shape.Kind.String() + " on " + floor.Kind.String()
				r.nearVec(what, r.body(id).Position, 0, shape.height, 0.006)
				r.nearVec(what+" velocity", r.body(id).Velocity, 0, 0, 1e-3)
			})
		}
	}
}

func TestStackStandsAnywhere(t *testing.T) {
	for _, x := range []float64{0, 90_000} {
		conform(t, earth, func(r *rig) {
			r.add(fixedAt(x, -0.5), physics.Box(20*one, one))
			var top entity.ID
			for i := range 8 {
				top = r.add(at(x, 0.5+float64(i)), crate)
			}
			r.step(4 * rate)
			r.nearVec("top", r.body(top).Position, x, 7.5, 0.06)
			r.nearVec("velocity", r.body(top).Velocity, 0, 0, 0.02)
		})
	}
}

func TestUprightCapsulesStack(t *testing.T) {
	conform(t, earth, func(r *rig) {
		capsule := physics.Capsule(v(0, -0.5), v(0, 0.5), one/2)
		r.add(fixedAt(0, 0), capsule)
		top := r.add(at(0, 2.01), capsule)
		r.step(rate)
		r.nearVec("top", r.body(top).Position, 0, 2, 0.006)
	})
}

func TestCoincidentShapesPart(t *testing.T) {
	shapes := []physics.ShapeDef{ball, crate, physics.Capsule(v(-0.5, 0), v(0.5, 0), one/2)}
	for _, a := range shapes {
		for _, b := range shapes {
			conform(t, fixed.Vec{}, func(r *rig) {
				first, second := r.add(at(3, 3), a), r.add(at(3, 3), b)
				r.step(2 * rate)
				r.near(a.Kind.String()+" from "+b.Kind.String(), r.body(first).Position.Dist(r.body(second).Position), 1, 0.02)
			})
		}
	}
}

func TestElasticCollisionTakesTheLargerRestitution(t *testing.T) {
	conform(t, fixed.Vec{}, func(r *rig) {
		heavy := material(ball, 0, 0)
		heavy.Density = 3 * one
		a := r.add(physics.BodyDef{Position: v(-2, 0), Velocity: v(4, 0)}, material(ball, 0, 1))
		b := r.add(at(0, 0), heavy)
		r.step(rate)
		r.nearVec("light", r.body(a).Velocity, -2, 0, 1e-3)
		r.nearVec("heavy", r.body(b).Velocity, 2, 0, 1e-3)
	})
}

func TestBounceHeight(t *testing.T) {
	conform(t, earth, func(r *rig) {
		r.floor()
		id := r.add(at(0, 5.5), material(ball, 0, 0.5))
		r.step(rate * 3 / 2)
		r.near("apex", r.body(id).Position.Y, 0.5+1.25, 0.1)
	})
}

func TestFrictionIsTheGeometricMean(t *testing.T) {
	for _, c := range []struct{ floor, box float64 }{{0.9, 0.1}, {0.3, 0.3}, {0, 1}} {
		conform(t, earth, func(r *rig) {
			r.add(fixedAt(0, -0.5), material(physics.Box(100*one, one), c.floor, 0))
			id := r.add(physics.BodyDef{Position: v(0, 0.499), Velocity: v(6, 0)}, material(crate, c.box, 0))
			r.step(rate)
			r.near("speed", r.body(id).Velocity.X, 6-10*math.Sqrt(c.floor*c.box), 0.02)
		})
	}
}

func TestDampingIsMirroredAndStops(t *testing.T) {
	conform(t, fixed.Vec{}, func(r *rig) {
		def := physics.BodyDef{Position: v(1, 0), Velocity: v(3, 0), Spin: one, Damping: 6 * one, AngularDamping: 6 * one}
		right := r.add(def, ball)
		def.Position, def.Velocity, def.Spin = def.Position.Neg(), def.Velocity.Neg(), -def.Spin
		left := r.add(def, ball)
		r.step(10)
		r.near("speed", r.body(right).Velocity.X, 3/math.Pow(1.05, 10), 1e-6)
		r.near("spin", r.body(right).Spin, 1/math.Pow(1.05, 10), 1e-6)
		r.step(5 * rate)
		if a, b := r.body(right), r.body(left); a.Position != b.Position.Neg() || a.Angle != -b.Angle || a.Velocity.X != 0 || b.Spin != 0 {
			r.Errorf("not mirrored and at rest:\n%+v\n%+v", a, b)
		}
	})
}

func TestKinematicPushesAndIsNotPushed(t *testing.T) {
	conform(t, earth, func(r *rig) {
		lift := r.add(physics.BodyDef{Type: physics.Kinematic, Velocity: v(0, 1), Damping: one}, physics.Box(4*one, one))
		r.add(fixedAt(2, 1), crate)
		rider := r.add(at(0, 0.999), crate)
		physics.ApplyImpulse(r, lift, v(100, 0))
		r.wantKinds(r.watch(2*rate), physics.ContactBegin)
		r.nearVec("lift", r.body(lift).Position, 0, 2, 1e-6)
		r.nearVec("rider", r.body(rider).Position, 0, 3, 0.01)
	})
}

func TestLockedRotation(t *testing.T) {
	conform(t, earth, func(r *rig) {
		r.floor()
		id := r.add(physics.BodyDef{Position: v(0, 1), Angle: q(0.3), LockRotation: true}, crate)
		physics.SetSpin(r, id, one)
		physics.ApplyImpulseAt(r, id, v(1, 0), v(0, 2))
		r.step(rate)
		r.near("angle", r.body(id).Angle, 0.3, 1e-9)
	})
}

func TestLayersNeedBothSides(t *testing.T) {
	for _, c := range []struct {
		layer, mask physics.Layers
		held        bool
	}{{2, 1, true}, {4, 1, false}, {2, 2, false}, {0, 1, false}} {
		conform(t, earth, func(r *rig) {
			r.add(fixedAt(0, -0.5), layered(crate, 1, 2))
			id := r.add(at(0, 0.5), layered(crate, c.layer, c.mask))
			r.step(rate)
			if held := r.body(id).Position.Y > 0; held != c.held {
				r.Errorf("layer %d, mask %d: held = %v", c.layer, c.mask, held)
			}
		})
	}
}

func TestBodyTurnsAboutItsCenterOfMass(t *testing.T) {
	conform(t, fixed.Vec{}, func(r *rig) {
		id := r.add(physics.BodyDef{Spin: 3 * fixed.HalfPi}, crate.At(v(1, 0), 0), crate.At(v(3, 0), 0), sensor(physics.Circle(9*one)))
		r.step(rate)
		body := r.body(id)
		r.near("mass", body.Mass, 2, 1e-8)
		r.near("inertia", body.Inertia, 2+2.0/6, 1e-8)
		r.near("angle", body.Angle, -math.Pi/2, 1e-6)
		r.nearVec("center", body.Center, 2, 0, 1e-8)
		r.nearVec("origin", body.Position, 2, 2, 1e-6)
	})
}

func TestLimitsClampAndReport(t *testing.T) {
	conform(t, fixed.Vec{}, func(r *rig) {
		runner := r.add(physics.BodyDef{Position: v(99_999, 0), Velocity: v(600, 1)}, ball)
		r.wantKinds(r.watch(3), physics.LeftWorld)
		r.nearVec("position", r.body(runner).Position, 100_000, 3.0/rate, 1e-6)
		r.nearVec("velocity", r.body(runner).Velocity, 0, 1, 0)

		speck := r.add(at(0, 0), physics.Circle(q(0.01)))
		physics.ApplyImpulse(r, speck, fixed.Vec{X: fixed.Min})
		physics.ApplyForce(r, speck, fixed.Vec{X: fixed.Min})
		physics.ApplyAngularImpulse(r, speck, fixed.Max)
		r.wantKinds(r.watch(3), physics.TooFast)
		r.nearVec("velocity", r.body(speck).Velocity, -10_000, 0, 1e-3)
		r.near("spin", r.body(speck).Spin, 10_000, 0)

		physics.SetPosition(r, speck, fixed.Vec{X: fixed.Min, Y: fixed.Max})
		r.wantKinds(r.watch(1), physics.LeftWorld)
		r.nearVec("position", r.body(speck).Position, -100_000, 100_000, 0)
	})
}

func TestTooManyPairsFailsTheStep(t *testing.T) {
	if testing.Short() {
		t.Skip("a million pairs")
	}
	r := newRig(t, physics.Config{})
	r.step(0)
	for range 1450 {
		r.add(at(0, 0), ball)
	}
	wantPanic(t, "the limit is 1048576 pairs", r.world.Step)
	r.restore(0)
	r.add(at(0, 0), ball)
	r.wantKinds(r.watch(1))
}

func TestStaticBodiesStayOutOfTheStep(t *testing.T) {
	r := newRig(t, physics.Config{Gravity: earth})
	for i := range 1000 {
		r.add(fixedAt(float64(i), -0.5), crate)
	}
	r.add(at(500, 0.5), ball)
	r.step(10)
	if got := r.world.Gathered(); got > 4 {
		t.Errorf("the step gathered %d bodies, want the ball and those under it", got)
	}
}

func TestSteadyStepAllocatesNothing(t *testing.T) {
	// cp allocates when polygons overlap, so this scene has circles and segments.
	conform(t, fixed.Vec{}, func(r *rig) {
		ids := standard.Swarm(100).Build(r)
		r.add(fixedAt(0, 0), sensor(physics.Circle(5*one)))
		// Pools grow to the most that was ever needed. A crowd that comes and goes,
		// with a slow body in it, takes them past what the swarm will need.
		crowd := []entity.ID{r.add(at(50, 0), ball)}
		for i := range 100 {
			crowd = append(crowd, r.add(at(2.9*float64(i%10)-13, 2.9*float64(i/10)-13), material(ball, 0, 1)))
		}
		r.step(4 * rate)
		for _, id := range crowd {
			r.live.Despawn(id)
		}
		steps := func() {
			for range 100 {
				physics.ApplyTorque(r, ids[0], one/100)
				r.step(1)
			}
		}
		r.step(2 * rate)
		if allocs := testing.AllocsPerRun(5, steps); allocs > 0 {
			r.Errorf("%v allocations in 100 steps", allocs)
		}
	})
}

// Each round repeats the last, so that no pool of pages has cause to grow.
func TestSleepJointsAndBulletsAllocateNothing(t *testing.T) {
	conform(t, earth, func(r *rig) {
		r.add(fixedAt(0, 0), sheet, sensor(sheet).At(v(-3, 0), 0))
		bullet, bob := r.add(shot(-9, 0, 0, 0), material(pellet, 0, 1)), r.add(at(50, 0), ball)
		r.add(fixedAt(50, -0.999), ball, sensor(ball))
		r.join(physics.JointDef{Kind: physics.DistanceJoint, B: bob, AnchorA: v(52, 0)})
		round := func() {
			physics.Wake(r, bob)
			physics.SetPosition(r, bullet, v(-9, 0))
			physics.SetVelocity(r, bullet, v(500, 0))
			r.step(rate)
		}
		for range 10 {
			round()
		}
		if allocs := testing.AllocsPerRun(5, round); allocs > 0 {
			r.Errorf("%v allocations in a round", allocs)
		}
		if r.wantAsleep(true, bob); r.body(bullet).Velocity.X > -400*one {
			r.Errorf("the bullet did not bounce: %+v", r.body(bullet))
		}
	})
}
