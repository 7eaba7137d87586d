package physics_test

import (
	"math"
	"slices"
	"testing"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/standard"
	"github.com/shadowtick/shadowtick/physics"
)

// TestClosedForms measures each quantity on both solvers. Each must be within the
// tolerance of the closed form, and of the other. docs/solvers.md has the table.
func TestClosedForms(t *testing.T) {
	const length, swing = 2.0, 0.2
	for _, c := range []struct {
		name            string
		gravity         fixed.Vec
		want, tolerance float64
		measure         func(r *rig) float64
	}{
		// Semi-implicit Euler falls g*t*dt/2 too far, which is 0.083 here.
		{"metres fallen in 2 s", earth, 20, 0.09, func(r *rig) float64 {
			id := r.add(at(0, 0), ball)
			r.step(2 * rate)
			return -r.body(id).Position.Y.Float64()
		}},
		{"speed of a ball hit at 4 m/s by one a third its mass", fixed.Vec{}, 2, 0.001, func(r *rig) float64 {
			light, heavy := material(ball, 0, 1), material(ball, 0, 1)
			heavy.Density *= 3
			r.add(physics.BodyDef{Velocity: v(4, 0)}, light)
			id := r.add(at(3, 0), heavy)
			r.step(rate)
			return r.body(id).Velocity.X.Float64()
		}},
		{"a pendulum's period", earth, 2 * math.Pi * math.Sqrt(length/10) * (1 + swing*swing/16), 0.005, func(r *rig) float64 {
			return r.period(length, swing)
		}},
		{"the slope on which a box starts to slide", earth, math.Atan(0.6), 0.005, (*rig).slidingAngle},
	} {
		t.Run(c.name, func(t *testing.T) {
			var got []float64
			conform(t, c.gravity, func(r *rig) { got = append(got, c.measure(r)) })
			t.Logf("closed form %.5f, solvers %.5f", c.want, got)
			if low, high := slices.Min(got), slices.Max(got); max(high, c.want)-min(low, c.want) > c.tolerance {
				t.Errorf("the solvers give %v, want %v ± %v", got, c.want, c.tolerance)
			}
		})
	}
}

// period times three swings of a bob, between crossings of the vertical.
func (r *rig) period(length, swing float64) float64 {
	bob := r.add(at(length*math.Sin(swing), -length*math.Cos(swing)), physics.Circle(one/10))
	physics.AddJoint(r, r.live.Spawn(), physics.JointDef{Kind: physics.DistanceJoint, B: bob})
	var crossings []float64
	for tick := 0; len(crossings) < 4; tick++ {
		if tick > 20*rate {
			r.Fatal("the pendulum does not swing")
		}
		before := r.body(bob).Position.X.Float64()
		r.step(1)
		if after := r.body(bob).Position.X.Float64(); before > 0 && after <= 0 {
			crossings = append(crossings, (float64(tick)+before/(before-after))/rate)
		}
	}
	return (crossings[3] - crossings[0]) / 3
}

// slidingAngle puts a box on each of many slopes, and finds the least that it
// is still moving on after three seconds.
func (r *rig) slidingAngle() float64 {
	const least, apart = 0.5, 0.001
	var boxes []physics.Body
	for i := range 80 {
		angle, y := least+apart*float64(i), 30*float64(i)
		slope, box := fixedAt(0, y), at(-0.75*math.Sin(angle), y+0.75*math.Cos(angle))
		slope.Angle, box.Angle = q(angle), q(angle)
		r.add(slope, physics.Box(20*one, one))
		boxes = append(boxes, r.body(r.add(box, physics.Box(2*one, one/2))))
	}
	r.step(3 * rate)
	return least + apart*float64(slices.IndexFunc(boxes, func(b physics.Body) bool { return r.body(b.ID).Velocity.Len() > one/100 }))
}

func TestAPyramidStandsAndSleeps(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes minutes under the race detector or an emulator")
	}
	for _, solver := range solvers {
		for _, sleep := range []bool{false, true} {
			t.Run(solver.Name()+map[bool]string{true: "/sleep"}[sleep], func(t *testing.T) {
				t.Parallel()
				scene := standard.Pyramid(40)
				r := newRig(t, physics.Config{Gravity: scene.Gravity, Solver: solver, NoSleep: !sleep})
				boxes := scene.Build(r)
				top := r.body(boxes[len(boxes)-1])
				var sideways, down fixed.Q32
				for range 10 * rate {
					r.step(1)
					moved := top.Position.Sub(r.body(top.ID).Position)
					sideways, down = max(sideways, moved.X.Abs()), max(down, moved.Y)
				}
				t.Logf("the top moved at most %.4f sideways and %.4f down", sideways.Float64(), down.Float64())
				if sideways >= q(0.05) || down >= q(0.15) {
					t.Errorf("the top moved %v sideways and %v down", sideways, down)
				}
				for _, id := range boxes {
					if r.body(id).Asleep != sleep {
						t.Fatalf("box %v: Asleep is %v", id, !sleep)
					}
				}
			})
		}
	}
}

func TestABulletDoesNotPassASegment(t *testing.T) {
	conform(t, fixed.Vec{}, func(r *rig) {
		r.add(fixedAt(0, 0), physics.Segment(v(20, -1000), v(20, 1000)))
		for i := range 40 { // a step is 4.17 m, so these start at every phase of it
			def := at(0.11*float64(i), 20*float64(i)-400)
			def.Velocity, def.Bullet = fixed.Rotation(q(0.002*float64(i))).Apply(v(500, 0)), true
			r.add(def, material(physics.Circle(one/20), 0.6, float64(i%2)))
		}
		for tick := range rate {
			r.step(1)
			for b := range r.space().Bodies() {
				if b.Bullet && b.Position.X >= 20*one && b.Position.Y.Abs() < 999*one {
					r.Fatalf("tick %d: bullet %v is at %v", tick, b.ID, b.Position)
				}
			}
		}
	})
}

func TestThrownBodiesStayMirroredAndStop(t *testing.T) {
	conform(t, fixed.Vec{}, func(r *rig) {
		right := r.add(physics.BodyDef{Position: v(2, 0), Velocity: v(3, 0), Damping: 2 * one}, ball)
		left := r.add(physics.BodyDef{Position: v(-2, 0), Velocity: v(-3, 0), Damping: 2 * one}, ball)
		for range 15 * rate {
			r.step(1)
			if a, b := r.body(right), r.body(left); a.Position != b.Position.Neg() || a.Velocity != b.Velocity.Neg() {
				r.Fatalf("%v at %v against %v at %v", a.Position, a.Velocity, b.Position, b.Velocity)
			}
		}
		r.nearVec("velocity", r.body(right).Velocity, 0, 0, 0)
		r.near("distance", r.body(right).Position.X, 3.5, 0.05)
	})
}

func TestTheLargestAndSmallestBodies(t *testing.T) {
	conform(t, earth, func(r *rig) {
		r.add(fixedAt(0, -0.5), physics.Box(10_000*one, one))
		spinning := r.add(physics.BodyDef{Position: v(0, 500), NoGravity: true}, physics.Box(100*one, 100*one))
		physics.ApplyAngularImpulse(r, spinning, 16_666_667*one)
		grain, dense := physics.Box(q(0.02), q(0.02)), physics.Box(100*one, 100*one)
		grain.Density, dense.Density = one/4, 100*one // 0.0001 kg and 1,000,000 kg
		small, large, rider := r.add(at(4000, 0.1), grain), r.add(at(-4000, 50.1), dense), r.add(at(-4000, 100.2), grain)
		r.step(3 * rate)
		r.near("spin", r.body(spinning).Spin, 1, 0.01)
		r.nearVec("the small box", r.body(small).Position, 4000, 0.01, 0.006)
		r.nearVec("the large box", r.body(large).Position, -4000, 50, 0.006)
		r.nearVec("the small on the large", r.body(rider).Position, -4000, 100.01, 0.012)
	})
}

func TestAStackFarAwayBehavesAsAtTheOrigin(t *testing.T) {
	for _, solver := range solvers {
		topple := func(x float64) (bodies []physics.Body) {
			r := newRig(t, physics.Config{Gravity: earth, Solver: solver})
			r.add(fixedAt(x, -0.5), physics.Box(100*one, one))
			for i := range 10 {
				r.add(physics.BodyDef{Position: v(x, 0.5+float64(i)), Velocity: v(0.25*float64(i), 0)}, crate)
			}
			r.step(4 * rate)
			for b := range r.space().Bodies() {
				b.Position.X, b.Center.X = b.Position.X-q(x), b.Center.X-q(x)
				bodies = append(bodies, b)
			}
			return bodies
		}
		alike := func(a, b physics.Body) bool { // in every bit, unless the solver has floats
			return a == b || solver.Name() == "chipmunk" && a.Position.Dist(b.Position) < q(1e-5)
		}
		if near, far := topple(0), topple(90_000); !slices.EqualFunc(near, far, alike) || near[10].Position.Y > 5*one {
			t.Errorf("%s: the top box ends at %v at the origin and at %v far away", solver.Name(), near[10].Position, far[10].Position)
		}
	}
}

func TestAFastBatHitsABulletAtRest(t *testing.T) {
	conform(t, earth, func(r *rig) {
		r.floor()
		ball := r.add(physics.BodyDef{Position: v(0, 0.1), Bullet: true}, physics.Circle(one/10))
		bat := r.add(physics.BodyDef{Type: physics.Kinematic, Position: v(-2.25, 0.5)}, physics.Box(one/10, one))
		r.step(rate)
		physics.SetVelocity(r, bat, v(60, 0))
		r.step(15)
		r.near("the ball's speed", r.body(ball).Velocity.X, 60, 1)
	})
}

func TestABoxPlacedExactlyOnItsFloorBeginsOnce(t *testing.T) {
	conform(t, earth, func(r *rig) {
		r.add(fixedAt(0, 0), physics.Box(10*one, one))
		r.add(at(0, 1), crate)
		r.wantKinds(r.watch(rate), physics.ContactBegin)
	})
}

func TestAJointThatWouldBeTooLongIsSkipped(t *testing.T) {
	conform(t, earth, func(r *rig) {
		id := r.live.Spawn()
		physics.AddJoint(r, id, physics.JointDef{Kind: physics.DistanceJoint, B: r.add(at(90_000, 0), crate)})
		if j, ok := r.space().Joint(id); ok {
			r.Errorf("its length is %v", j.Def.Length)
		}
	})
}
