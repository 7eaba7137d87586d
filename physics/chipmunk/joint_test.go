package chipmunk_test

import (
	"math"
	"slices"
	"testing"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/geom"
	"github.com/shadowtick/shadowtick/internal/scaled"
	"github.com/shadowtick/shadowtick/internal/solve"
)

var (
	origin fixed.Vec
	bob    = geom.Circle(origin, one/20)
)

// period is the mean time between the rises of a value through 0, over 10 s.
func (s *scene) period(value func() fixed.Q32) fixed.Q32 {
	var rises []int64
	for tick := range int64(10 * rate) {
		before := value()
		if s.step(1); before < 0 && value() >= 0 {
			rises = append(rises, tick)
		}
	}
	if len(rises) < 2 {
		s.Fatal("it does not swing")
	}
	return fixed.Ratio(rises[len(rises)-1]-rises[0], int64(len(rises)-1)*rate)
}

func TestPendulums(t *testing.T) {
	start := v(math.Sin(0.1), -math.Cos(0.1))
	for kind, anchor := range map[solve.JointKind]fixed.Vec{solve.Distance: start, solve.Revolute: origin} {
		s := newScene(t, 10)
		b := s.add(start, bob)
		s.join(solve.Joint{Kind: kind, B: b, Length: one}, origin, anchor)
		s.near("period", s.period(func() fixed.Q32 { return s.Bodies[b].Center.X }), 2*math.Pi/math.Sqrt(10), 0.006)
		s.near("length", s.Bodies[b].Center.Len(), 1, 0.0001)
	}
}

func TestWhirlingKeepsItsSpeed(t *testing.T) {
	for _, spin := range []float64{5, 20, 100, 1000} {
		for kind, anchor := range map[solve.JointKind]fixed.Vec{solve.Distance: v(1, 0), solve.Revolute: origin} {
			s := newScene(t, 0)
			b := s.add(v(1, 0), bob)
			s.Bodies[b].Velocity, s.Bodies[b].Spin = v(0, spin), q(spin)
			s.join(solve.Joint{Kind: kind, B: b, Length: one}, origin, anchor)
			s.step(5 * rate)
			// Past a few degrees a step it may slow down, but it must never speed up.
			if speed := s.Bodies[b].Velocity.Len().Float64(); speed > 1.01*spin || spin == 5 && speed < 0.99*spin {
				t.Errorf("kind %d: a speed of %v became %v", kind, spin, speed)
			}
		}
	}
}

func TestSpringKeepsItsPeriodAndSwing(t *testing.T) {
	s := newScene(t, 0)
	b := s.add(v(2.5, 0), bob)
	s.join(solve.Joint{Kind: solve.Spring, B: b, Length: 2 * one, Hertz: one}, origin, v(2.5, 0))
	s.near("period", s.period(func() fixed.Q32 { return s.Bodies[b].Center.X - 2*one }), 1, 0.003)
	s.near("x after ten swings", s.Bodies[b].Center.X, 2.5, 0.05)
}

func TestSpringSagsRightlyUpToAQuarterOfTheRate(t *testing.T) {
	for _, hertz := range []float64{1, 5, 30, 60, 1000, 1e9} {
		s := newScene(t, 10)
		s.join(solve.Joint{Kind: solve.Spring, B: s.add(v(0, -2), bob), Length: one, Hertz: q(hertz), DampingRatio: one}, origin, v(0, -2))
		s.step(4 * rate)
		s.near("length", s.apart(0).Len(), 1+10/math.Pow(2*math.Pi*min(hertz, rate/4), 2), 1e-6)
	}
}

func TestRopesStayCalm(t *testing.T) {
	const links = 30
	for _, j := range []solve.Joint{
		{Kind: solve.Revolute}, {Kind: solve.Distance}, {Kind: solve.Weld},
		{Kind: solve.Spring, Hertz: 20 * one}, {Kind: solve.Spring, Hertz: 60 * one}, {Kind: solve.Spring, Hertz: 1e6 * one},
	} {
		s := newScene(t, 10)
		for i := range links {
			j.A, j.B, j.Length = int32(i), s.add(fixed.V(i+1, 0), box(0.5, 0.25)), one/2
			half := origin
			if j.Kind <= solve.Spring {
				half = v(0.25, 0)
			}
			middle := v(float64(i)+0.5, 0)
			s.join(j, middle.Sub(half), middle.Add(half))
		}
		for range 10 * rate {
			s.step(1)
			var energy fixed.Q32
			for _, b := range s.Bodies {
				energy += b.Velocity.Dot(b.Velocity)/2 + 10*b.Center.Y
			}
			if energy > 5*one {
				t.Fatalf("a rope of kind %d at %v Hz gained %v J/kg", j.Kind, j.Hertz, energy)
			}
		}
		s.near("reach", s.Bodies[links].Center.Len(), links/2, links/2+1)
	}
}

func TestMotorAndLimitOnALongArm(t *testing.T) {
	for _, sign := range []float64{1, -1} {
		s := newScene(t, 10)
		b := s.add(v(2, 0), bob)
		s.join(solve.Joint{Kind: solve.Revolute, B: b, MotorSpeed: q(2 * sign), MaxTorque: 100 * one, Limited: true, Lower: -one, Upper: one}, origin, origin)
		s.step(10)
		s.near("spin", s.Bodies[b].Spin, 2*sign, 0.001)
		for range rate {
			s.step(1)
			s.near("angle", s.Joints[0].Angle, 0, 1.001)
		}
		s.near("last angle", s.Joints[0].Angle, sign, 0.0001)
		s.near("last spin", s.Bodies[b].Spin, 0, 0.0001)
	}
}

func TestMotorKeepsToItsTorque(t *testing.T) {
	s := newScene(t, 0)
	b := s.add(v(1, 0), box(1, 1))
	s.join(solve.Joint{Kind: solve.Revolute, B: b, MotorSpeed: 100 * one, MaxTorque: one}, origin, origin)
	s.step(rate)
	s.near("spin", s.Bodies[b].Spin, 1/(1+1.0/6), 0.005)
}

func TestPrismaticHasNoEndsAndNoDrift(t *testing.T) {
	s := newScene(t, 10)
	b := s.add(v(1, 2), box(1, 1))
	s.join(solve.Joint{Kind: solve.Prismatic, B: b, Axis: v(0.6, -0.8)}, origin, origin)
	s.step(60 * rate)
	s.near("travel", s.apart(0).Dot(v(0.6, -0.8)), 8*60*60/2, 3)
	s.near("drift", s.apart(0).Cross(v(0.6, -0.8)), 0, 0.0001)
	s.near("angle", s.Joints[0].Angle, 0, 1e-6)
}

func TestPrismaticBetweenFreeBodies(t *testing.T) {
	for _, speed := range []float64{20, -20} {
		s := newScene(t, 0)
		a, b := s.add(origin, box(1, 1)), s.add(v(0, 0.5), box(2, 1))
		s.Bodies[b].Velocity = v(speed, 0)
		s.join(solve.Joint{Kind: solve.Prismatic, A: a, B: b, Axis: v(1, 0), Limited: true, Lower: -one, Upper: one}, origin, origin)
		for range rate {
			s.step(1)
			s.near("travel", s.apart(0).Dot(s.Joints[0].Axis), 0, 1.02)
			s.near("drift", s.apart(0).Cross(s.Joints[0].Axis), 0, 0.02)
		}
		s.near("travel", s.apart(0).Len(), 1, 0.02)
		s.near("momentum", s.Bodies[a].Velocity.X+2*s.Bodies[b].Velocity.X, 2*speed, 1e-6)
	}
}

func TestWeldHoldsALongArmAndMendsItself(t *testing.T) {
	s := newScene(t, 10)
	b := s.add(v(5, 0), bob)
	s.join(solve.Joint{Kind: solve.Weld, B: b}, origin, origin)
	s.step(5)
	s.near("sag", s.Bodies[b].Center.Y, 0, 1e-6)
	s.angles[b] = 2 * one
	s.step(rate)
	s.near("angle", s.Joints[0].Angle, 0, 1e-6)
	s.near("gap", s.apart(0).Len(), 0, 1e-6)
}

func TestImpulsesCarryOver(t *testing.T) {
	for kind := solve.Distance; kind <= solve.Weld; kind++ {
		// A light body holds a heavy one, which ten iterations from cold cannot.
		s := newScene(t, 10)
		j := solve.Joint{Kind: kind, Length: one, Hertz: 30 * one, Axis: v(1, 0)}
		for i, size := range []float64{0.2, 1} {
			j.A, j.B = int32(i), s.add(fixed.V(0, -i-1), box(size, size))
			top, anchor := fixed.V(0, -i), fixed.V(0, -i)
			if kind <= solve.Spring {
				anchor.Y -= one
			}
			s.join(j, top, anchor)
		}
		s.step(3 * rate)
		s.near("speed", s.Bodies[2].Velocity.Y, 0, 0.0001)
		s.near("height", s.Bodies[2].Center.Y, -2, 0.02)
	}
}

func TestDegenerateRowsAreSkipped(t *testing.T) {
	for kind := solve.Distance; kind <= solve.Weld; kind++ {
		for _, massless := range []bool{false, true} {
			s := newScene(t, 0)
			b := s.add(origin, bob)
			s.Bodies[b].InvInertia, s.Bodies[b].Spin = scaled.Number{}, one
			if massless {
				s.Bodies[b].InvMass = scaled.Number{}
			}
			s.join(solve.Joint{Kind: kind, B: b, Length: one, Hertz: one, Limited: true, MaxTorque: one}, origin, origin)
			s.step(3)
			// NaN would come back as a spin of 0.
			if got := s.Bodies[b]; got.Spin != one || got.Center != origin || s.Joints[0].Impulses != [6]fixed.Q32{} {
				t.Errorf("kind %d: spin %v at %v with impulses %v", kind, got.Spin, got.Center, s.Joints[0].Impulses)
			}
		}
	}
}

func TestNothingIsKeptBetweenSteps(t *testing.T) {
	kept, fresh := lively(t), lively(t)
	for range 3 * rate {
		fresh.renew()
		kept.step(1)
		fresh.step(1)
	}
	if kept.hash() != fresh.hash() {
		t.Error("a new stepper for each step gave another result")
	}
}

func TestASteadyStepDoesNotAllocate(t *testing.T) {
	s := lively(t)
	// cp's own search for the depth of an overlap with a polygon allocates.
	s.Pairs = slices.DeleteFunc(s.Pairs, func(p solve.Pair) bool {
		a, b := s.Shapes[p.A].Hull.Count, s.Shapes[p.B].Hull.Count
		return max(a, b) > 2 && min(a, b) != 2
	})
	s.step(3 * rate)
	if n := testing.AllocsPerRun(50, func() { s.step(1) }); n != 0 {
		t.Errorf("%v allocations a step", n)
	}
}
