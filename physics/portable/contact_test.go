package portable

import (
	"fmt"
	"math"
	"testing"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/geom"
	"github.com/shadowtick/shadowtick/internal/scaled"
)

func TestElasticCollision(t *testing.T) {
	for _, speed := range []float64{0.1, 3, 9000} {
		for _, mass := range []float64{0.0001, 1, 3, 1e6} {
			for name, hull := range map[string]geom.Hull{"balls": ball(0.5), "boxes": box(1, 1)} {
				t.Run(fmt.Sprint(name, "/", speed, "/", mass), func(t *testing.T) {
					r := newRig(t, 120)
					r.gravity, r.restitution = fixed.Vec{}, 1
					a, b := r.add(hull, 0, 0, 1), r.add(hull, 1.01, 0, mass)
					r.Bodies[a].Velocity, r.Bodies[b].Velocity = v(speed/2, 0), v(-speed/2/max(mass, 1), 0)
					u, w := speed/2, r.Bodies[b].Velocity.X.Float64()
					r.run(0.5)
					center := (u + mass*w) / (1 + mass)
					r.near("A", r.Bodies[a].Velocity.X.Float64(), 2*center-u, speed/1e4)
					r.near("B", r.Bodies[b].Velocity.X.Float64(), min(2*center-w, 10_000), speed/1e4)
					r.near("spin", r.Bodies[a].Spin.Float64(), 0, speed/1e4)
				})
			}
		}
	}
}

func TestBounceHeight(t *testing.T) {
	for _, restitution := range []float64{0.5, 1} {
		r := newRig(t, 120)
		r.restitution = restitution
		r.floor()
		b := r.add(ball(0.5), 0, 5.5, 1)
		r.run(1.1)
		var peak float64
		r.run(1.5, func() { peak = max(peak, r.y(b)-0.5) })
		r.near("first peak", peak, 5*restitution*restitution, 0.05)
		r.run(40)
		peak = 0
		r.run(2.5, func() { peak = max(peak, r.y(b)-0.5) })
		r.near("late peak", peak, 5*math.Floor(restitution), 0.3*math.Floor(restitution)+0.001)
	}
}

func TestBounceInACornerAddsNoEnergy(t *testing.T) {
	r := newRig(t, 120)
	r.gravity, r.friction, r.restitution = fixed.Vec{}, 0, 1
	r.add(ball(0.5), -0.5, 0, 0)
	r.add(ball(0.5), 0.5, 0, 0)
	b := r.add(ball(0.5), 0, 1, 1)
	r.Bodies[b].Velocity = v(0, -2)
	r.run(0.2)
	r.near("speed", r.Bodies[b].Velocity.Len().Float64(), 2, 0.02)
}

func TestSlidingStartsAtTheAngleOfFriction(t *testing.T) {
	for _, friction := range []float64{0.1, 0.6, 1.5} {
		for _, excess := range []float64{-0.005, 0.005, 0.1} {
			r, angle := newRig(t, 120), math.Atan(friction)+excess
			r.friction, r.gravity = friction, v(gravity*math.Sin(angle), -gravity*math.Cos(angle))
			r.floor()
			b := r.add(box(2, 0.5), 0, 0.25, 1)
			r.run(2)
			want := 2 * gravity * max(math.Sin(angle)-friction*math.Cos(angle), 0)
			r.near(fmt.Sprint("speed at ", friction, excess), r.Bodies[b].Velocity.X.Float64(), want, 0.002)
		}
	}
}

func TestASlidingDiscEndsUpRolling(t *testing.T) {
	r := newRig(t, 120)
	r.floor()
	b := r.add(ball(0.3), 0, 0.3, 1)
	r.Bodies[b].Velocity = v(3, 0)
	r.run(2)
	r.near("speed", r.Bodies[b].Velocity.X.Float64(), 2, 0.002)
	r.near("spin", r.Bodies[b].Spin.Float64(), -2/0.3, 0.01)
}

func TestRestsAtEverySizeAndMass(t *testing.T) {
	for _, size := range []float64{0.002, 0.02, 1, 100} {
		for _, mass := range []float64{1e-6, 0.0001, 1, 1e6, 1e9} {
			t.Run(fmt.Sprint(size, "/", mass), func(t *testing.T) {
				r := newRig(t, 120)
				r.add(box(10_000, 2), 0, -1, 0)
				b := r.add(box(size, size), 4000, size/2+0.01, mass)
				r.run(1)
				r.near("height", r.y(b), size/2, 0.0002)
				r.near("x", r.x(b), 4000, 1e-5)
				r.near("speed", r.fastest(), 0, 1e-5)
			})
		}
	}
}

func TestMixedMasses(t *testing.T) {
	for name, masses := range map[string][]float64{"light on heavy": {1e6, 1000, 1, 0.0001}, "heavy on light": {1, 100}} {
		r := newRig(t, 120)
		top := r.floor()
		for i, mass := range masses {
			top = r.add(box(1, 1), 0.1*float64(i), 0.5+float64(i), mass)
		}
		r.run(5)
		r.near(name+": height", r.y(top), float64(len(masses))-0.5, 0.03)
		r.near(name+": speed", r.fastest(), 0, 0.005)
	}
}

func TestACrushedBodyIsNotShotOut(t *testing.T) {
	r := newRig(t, 120)
	r.floor()
	r.add(box(1, 1), 0, 0.5, 0.0001)
	heavy := r.add(box(4, 2), 0, 2, 1e6)
	var fastest float64
	r.run(3, func() { fastest = max(fastest, r.fastest()) })
	r.near("top speed", fastest, 0, 10)
	r.near("height", r.y(heavy), 1.5, 0.51)
}

func TestCoincidentBodiesPartCalmly(t *testing.T) {
	for name, hull := range map[string]geom.Hull{"balls": ball(0.5), "boxes": box(1, 1), "capsules": geom.Capsule(v(0, -0.5), v(0, 0.5), q(0.3))} {
		r := newRig(t, 120)
		r.gravity = fixed.Vec{}
		r.add(hull, 0, 0, 1)
		r.add(hull, 0, 0, 1)
		r.run(2, func() {
			if shift := r.Bodies[0].Shift.Len().Float64(); shift > 1.51/120 || r.fastest() > 0.01 {
				t.Fatalf("%s moved %v in a step, and keep a speed of %v", name, shift, r.fastest())
			}
		})
		r.near(name+": overlap", r.deepest(), 0, 0.001)
	}
}

func TestLockedRotationHoldsOnALedge(t *testing.T) {
	r := newRig(t, 120)
	r.floor()
	b := r.add(box(1, 1), 100.3, 0.6, 1)
	r.Bodies[b].InvInertia = scaled.Number{}
	r.run(2)
	r.near("height", r.y(b), 0.5, 0.001)
	r.near("angle", r.angles[b].Float64(), 0, 0)
}

func TestAKinematicBodyCarries(t *testing.T) {
	r := newRig(t, 120)
	lift, b := r.floor(), r.add(box(1, 1), 0, 0.5, 1)
	r.Bodies[lift].Velocity = v(2, 0.5)
	r.run(2)
	r.near("lift", r.x(lift), 4, 1e-6)
	r.near("speed", r.Bodies[b].Velocity.X.Float64(), 2, 1e-4)
	r.near("height", r.y(b), 1.5, 0.001)
}

func TestTouch(t *testing.T) {
	r := newRig(t, 120)
	r.gravity, r.restitution = fixed.Vec{}, 1
	r.floor()
	b := r.add(ball(0.5), 7, 0.515, 3)
	r.step()
	if c := r.Pairs[0].Contact; c.Points != 1 || c.Touching != 0 {
		t.Fatalf("across a gap, contact = %+v", c)
	}
	r.Bodies[b].Velocity = v(0, -5)
	r.step()
	p := r.Pairs[0]
	if p.Contact.Touching != 1 || p.Touch.Normal != v(0, 1) {
		t.Fatalf("after a bounce, pair = %+v", p)
	}
	r.near("impulse", p.Touch.Impulse.Float64(), 30, 0.001)
	r.near("point", p.Touch.Point.Dist(v(7, 0)).Float64(), 0, 0.01)
}

func TestRestingContactsDoNotFlicker(t *testing.T) {
	r := newRig(t, 120)
	r.pyramid(6, 0)
	r.run(0.5)
	touching := func() (pairs []bool) {
		for _, p := range r.Pairs {
			pairs = append(pairs, p.Contact.Touching > 0)
		}
		return pairs
	}
	want := fmt.Sprint(touching())
	r.run(2, func() {
		if got := fmt.Sprint(touching()); got != want {
			t.Fatalf("touching went from %s to %s", want, got)
		}
	})
}
