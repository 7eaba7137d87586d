package portable

import (
	"fmt"
	"math"
	"testing"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/scaled"
	"github.com/shadowtick/shadowtick/internal/solve"
)

// newJointRig has no collisions, and body 0 is fixed at the origin.
func newJointRig(tb testing.TB, rate int) *rig {
	r := newRig(tb, rate)
	r.ghostly = true
	r.add(ball(0.1), 0, 0, 0)
	return r
}

// swing runs for a time, and returns the period of a value and its last peak.
func (r *rig) swing(seconds float64, value func() float64) (period, peak float64) {
	var crossings []float64
	var now, high float64
	last := value()
	r.run(seconds, func() {
		x := value()
		if now++; last > 0 && x <= 0 {
			crossings, peak, high = append(crossings, (now+x/(last-x))/float64(r.Rate)), high, 0
		}
		last, high = x, max(high, x)
	})
	if len(crossings) < 2 {
		r.Fatal("it does not swing")
	}
	return (crossings[len(crossings)-1] - crossings[0]) / float64(len(crossings)-1), peak
}

// strain returns the widest gap between the anchors of a joint.
func (r *rig) strain() (gap float64) {
	r.gather()
	for _, j := range r.Joints {
		gap = max(gap, r.Bodies[j.A].Center.Add(j.ArmA).Dist(r.Bodies[j.B].Center.Add(j.ArmB)).Float64())
	}
	return gap
}

func TestPendulum(t *testing.T) {
	for _, kind := range []solve.JointKind{solve.Distance, solve.Revolute} {
		for _, c := range []struct{ angle, slowing, mass float64 }{{0.1, 1.000625, 1}, {0.1, 1.000625, 1e-6}, {1, 1.06633, 1e9}} {
			t.Run(fmt.Sprint(kind, c), func(t *testing.T) {
				r := newJointRig(t, 120)
				bob := r.add(ball(0.02), 2*math.Sin(c.angle), -2*math.Cos(c.angle), c.mass)
				anchor := fixed.Vec{}
				if kind == solve.Distance {
					anchor = r.Bodies[bob].Center
				}
				r.tie(solve.Joint{Kind: kind, B: bob, Length: q(2)}, fixed.Vec{}, anchor)
				period, peak := r.swing(20, func() float64 { return math.Atan2(r.x(bob), -r.y(bob)) })
				r.near("period", period/(2*math.Pi*math.Sqrt(2.0/gravity)*c.slowing), 1, 0.003)
				r.near("amplitude", peak/c.angle, 1, 0.03)
			})
		}
	}
}

func TestSpring(t *testing.T) {
	for _, ratio := range []float64{0, 0.05} {
		r := newJointRig(t, 120)
		r.gravity = fixed.Vec{}
		b := r.add(ball(0.5), 3, 0, 7)
		r.tie(solve.Joint{Kind: solve.Spring, B: b, Length: q(2), Hertz: q(1), DampingRatio: q(ratio)}, fixed.Vec{}, v(3, 0))
		period, peak := r.swing(3.5, func() float64 { return r.x(b) - 2 })
		r.near("period", period, 1/math.Sqrt(1-ratio*ratio), 0.005)
		r.near("third peak", peak, math.Exp(-6*math.Pi*ratio), 0.01)
	}
	for _, hertz := range []float64{2, 100, 1e6} {
		r := newJointRig(t, 120)
		b := r.add(ball(0.5), 0, -3, 7)
		r.tie(solve.Joint{Kind: solve.Spring, B: b, Length: q(2), Hertz: q(hertz), DampingRatio: fixed.One}, fixed.Vec{}, v(0, -3))
		r.run(3)
		r.near(fmt.Sprint("sag at ", hertz), -2-r.y(b), gravity/(4*math.Pi*math.Pi*hertz*hertz), 1e-4)
	}
}

func (r *rig) chain(links int, endMass float64) {
	for i := range links {
		x, mass := float64(i), 1.0
		if i == links-1 {
			mass = endMass
		}
		link := r.add(box(1, 0.2), x+0.5, 0, mass)
		r.tie(solve.Joint{Kind: solve.Revolute, A: link - 1, B: link}, v(x, 0), v(x, 0))
	}
}

// The strain peaks as the end of the chain whips round.
func TestAChainHolds(t *testing.T) {
	for _, c := range []struct {
		rate         int
		mass, strain float64
	}{{120, 1, 0.08}, {120, 10, 0.08}, {30, 10, 0.08}, {120, 100, 0.15}} {
		r := newJointRig(t, c.rate)
		r.chain(20, c.mass)
		var strain float64
		r.run(8, func() { strain = max(strain, r.strain()) })
		r.near(fmt.Sprint("strain of ", c), strain, 0, c.strain)
	}
}

func TestMotor(t *testing.T) {
	for _, radius := range []float64{0.01, 1, 50} {
		r := newJointRig(t, 120)
		wheel := r.add(ball(radius), 0, 0, 4)
		inertia := 4 * radius * radius / 2
		r.tie(solve.Joint{Kind: solve.Revolute, B: wheel, MotorSpeed: q(-30), MaxTorque: q(20 * inertia)}, fixed.Vec{}, fixed.Vec{})
		r.run(1)
		r.near("spin at full torque", r.Bodies[wheel].Spin.Float64(), -20, 0.01)
		r.run(1)
		r.near("final spin", r.Bodies[wheel].Spin.Float64(), -30, 0.001)
		r.Joints[0].MaxTorque = 0
		r.run(1)
		r.near("coasting spin", r.Bodies[wheel].Spin.Float64(), -30, 0.001)
	}
}

func TestABrakeDoesNotCreep(t *testing.T) {
	r := newJointRig(t, 120)
	r.chain(3, 5)
	for i := range r.Joints {
		r.Joints[i].MaxTorque = q(1000)
	}
	r.run(3)
	sag := r.y(3)
	r.run(3)
	r.near("sag", sag, 0, 0.15)
	r.near("creep", r.y(3), sag, 0.0001)
}

func TestRevoluteLimits(t *testing.T) {
	for _, c := range []struct{ torque, want float64 }{{0, -0.5}, {1000, 0.25}} {
		r := newJointRig(t, 120)
		b := r.add(ball(0.1), 5, 0, 2)
		r.tie(solve.Joint{Kind: solve.Revolute, B: b, Limited: true, Lower: q(-0.5), Upper: q(0.25), MotorSpeed: q(1), MaxTorque: q(c.torque)}, fixed.Vec{}, fixed.Vec{})
		r.run(3, func() {
			if angle := r.angles[b].Float64(); angle < -0.505 || angle > 0.255 {
				t.Fatalf("angle = %v", angle)
			}
		})
		r.near("angle", r.angles[b].Float64(), c.want, 0.001)
		r.near("strain", r.strain(), 0, 0.001)
	}
}

func TestAStrongMotorStopsAtALimit(t *testing.T) {
	for _, speed := range []float64{-30, 2, 30} {
		r := newJointRig(t, 120)
		b := r.add(box(2, 0.2), 1, 0, 1)
		r.tie(solve.Joint{Kind: solve.Revolute, B: b, Limited: true, Lower: q(-0.5), Upper: q(0.5), MotorSpeed: q(speed), MaxTorque: q(1e6)}, fixed.Vec{}, fixed.Vec{})
		var furthest float64
		r.run(1, func() { furthest = max(furthest, r.angles[b].Abs().Float64()) })
		r.near("furthest angle", furthest, 0.5, 0.005)
		r.near("speed", r.fastest(), 0, 0.001)
	}
}

func TestPrismatic(t *testing.T) {
	r := newJointRig(t, 120)
	b := r.add(box(1, 1), 2, 0, 3)
	r.tie(solve.Joint{Kind: solve.Prismatic, B: b, Axis: v(0.8, 0.6), Limited: true, Lower: q(-5), Upper: q(1)}, fixed.Vec{}, fixed.Vec{})
	r.run(1)
	r.near("speed", r.Bodies[b].Velocity.Dot(v(0.8, 0.6)).Float64(), -6, 0.001)
	r.run(2)
	r.near("x", r.x(b), 2-4, 0.001)
	r.near("y", r.y(b), -3, 0.001)
	r.near("angle", r.angles[b].Float64(), 0, 0.001)
}

func TestAPrismaticAxisTurnsWithA(t *testing.T) {
	r := newJointRig(t, 120)
	r.gravity, r.Bodies[0].Spin = fixed.Vec{}, fixed.One
	b := r.add(ball(0.1), 1, 0, 1)
	r.tie(solve.Joint{Kind: solve.Prismatic, B: b, Axis: v(1, 0)}, v(1, 0), v(1, 0))
	r.run(2)
	r.near("radius", math.Hypot(r.x(b), r.y(b)), math.Cosh(2), 0.02)
	r.near("bearing", math.Atan2(r.y(b), r.x(b)), 2, 0.001)
	r.near("angle", r.angles[b].Float64(), 2, 0.001)
}

func TestAWeldedBeamHolds(t *testing.T) {
	r := newJointRig(t, 120)
	r.chain(5, 1)
	for i := range r.Joints {
		r.Joints[i].Kind = solve.Weld
	}
	r.run(5)
	r.near("sag", r.y(5), 0, 0.25)
	r.near("speed", r.fastest(), 0, 0.01)
}

func TestAWeldKeepsMomentum(t *testing.T) {
	r := newJointRig(t, 120)
	r.gravity = fixed.Vec{}
	a, b := r.add(ball(0.5), -1, 0, 1), r.add(ball(0.5), 1, 0, 1)
	r.Bodies[b].Velocity = v(0, 4)
	r.tie(solve.Joint{Kind: solve.Weld, A: a, B: b}, v(1, 0), v(1, 0))
	r.run(3)
	r.near("momentum", r.Bodies[a].Velocity.Add(r.Bodies[b].Velocity).Dist(v(0, 4)).Float64(), 0, 1e-4)
	r.near("spin", r.Bodies[a].Spin.Float64(), 4/2.25, 0.01)
}

func TestRowsThatCannotMoveAreSkipped(t *testing.T) {
	for kind := solve.Distance; kind <= solve.Weld; kind++ {
		r := newJointRig(t, 120)
		r.gravity = fixed.Vec{}
		b := r.add(ball(0.5), 0, 0, 1)
		r.Bodies[b].InvInertia = scaled.Number{}
		r.tie(solve.Joint{Kind: kind, B: b, Axis: v(1, 0), Hertz: fixed.One, MotorSpeed: fixed.One, MaxTorque: fixed.Max}, fixed.Vec{}, fixed.Vec{})
		r.run(0.1)
		if body := r.Bodies[b]; body.Center != (fixed.Vec{}) || r.angles[b] != 0 {
			t.Errorf("kind %d moved the body to %v, %v", kind, body.Center, r.angles[b])
		}
	}
}

func TestATornJointClosesCalmly(t *testing.T) {
	for _, kind := range []solve.JointKind{solve.Distance, solve.Revolute, solve.Prismatic, solve.Weld} {
		for _, distance := range []float64{10, 5000} {
			r := newJointRig(t, 120)
			r.gravity = fixed.Vec{}
			b := r.add(box(1, 1), 0, distance, 1)
			r.tie(solve.Joint{Kind: kind, B: b, Axis: v(1, 0)}, fixed.Vec{}, v(0, distance))
			r.run(2)
			r.near(fmt.Sprint("strain ", kind, distance), r.strain(), 0, 0.01)
			r.near(fmt.Sprint("speed ", kind, distance), r.fastest(), 0, 0.01)
		}
	}
}
